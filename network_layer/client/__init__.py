"""The station client. `link` holds the sockets and `figures` a cache; the rest is pure logic."""
