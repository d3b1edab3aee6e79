"""Draws all that is natural in the park: ground, water, plants and sky, and the sun's shadows."""

from wall_renderer.outdoors.country import prepare_outdoors
from wall_renderer.outdoors.painter import Outdoors

__all__ = ["Outdoors", "prepare_outdoors"]
