"""A venue's hub. `server` holds the sockets and `store` the disk; the rest is pure logic."""
