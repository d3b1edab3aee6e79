"""Setting a venue up, letting devices in, and keeping it safe."""
