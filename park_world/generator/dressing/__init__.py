"""What grows and stands about, once the ground is settled."""
