"""The lodge: a log house with a porch and a stone chimney, and its firelit rooms."""

from wall_renderer.scenery.places.lodge.cabin import outside
from wall_renderer.scenery.places.lodge.rooms import inside

__all__ = ["inside", "outside"]
