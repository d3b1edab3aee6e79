"""What furnishes and decorates a building."""
