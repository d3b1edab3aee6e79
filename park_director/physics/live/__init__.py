"""The engine, joined to a station: who simulates which body, and the obstacle course."""

from park_director.physics.live.physics import Physics
from park_director.physics.live.words import with_physics_words

__all__ = ["Physics", "with_physics_words"]
