"""Show control by Open Sound Control: `docs/show-control.md`.

`addresses` is the one table, a `tree` whose branches are in `controls`, `characters`, `panels` and
`bikes`. `door` carries out what `packets` reads, `output` tells lights and fans, and `query`
describes the tree. Only `port` and `query_port` have sockets.
"""
