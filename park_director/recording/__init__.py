"""Guides. `taking` records a `take`, `playing` performs it, and `guides` decides when."""

from park_director.recording.guides import Guides

__all__ = ["Guides"]
