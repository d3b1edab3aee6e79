"""The engine, joined to a station: who simulates which body, and the obstacle course."""

from park_director.physics.live.physics import Physics

__all__ = ["Physics"]
