"""The staff's web console. It runs beside the supervisor, so it outlives every part.

`serving` is the Twisted shell, and `door` says who may ask for what. `overview` is what the page in
`page/` shows, and `actions` what its buttons do.
"""
