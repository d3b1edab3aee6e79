"""Heads, in their own space: metres, with the origin in the middle at the height of the eyes."""
