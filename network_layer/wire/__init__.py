"""What travels between a station and its hub, and how. See `docs/internals/protocol.md`."""
