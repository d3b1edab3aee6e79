"""Show control by Open Sound Control: `docs/reference/show-control.md`.

`addresses` is the one table, a `tree` of `branches`. `door` carries out what `packets` reads,
`output` tells lights and fans, and `query` describes the tree. The two ports have the sockets.
"""
