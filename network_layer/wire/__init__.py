"""What travels between a station and its hub, and how. `docs/protocol.md` describes it."""
