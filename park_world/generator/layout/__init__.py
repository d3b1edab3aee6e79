"""Where paths run and sites stand, seen from above."""
