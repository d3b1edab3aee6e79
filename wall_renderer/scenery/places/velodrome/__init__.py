"""The velodrome: a timber bowl under a saddle roof, and the track and its crowd inside."""

from wall_renderer.scenery.places.velodrome.building import outside
from wall_renderer.scenery.places.velodrome.hall import inside

__all__ = ["inside", "outside"]
