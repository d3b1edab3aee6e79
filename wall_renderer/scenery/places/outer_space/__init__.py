"""Outer Space: a pavilion like a ringed globe, and the heavens inside it."""

from wall_renderer.scenery.places.outer_space.pavilion import outside
from wall_renderer.scenery.places.outer_space.voyage import inside

__all__ = ["inside", "outside"]
