"""Recorded movement on any rig, and how it plays on any figure."""

from character_data.motion.recording import Clip, Motion, play
from character_data.motion.retargeting import retarget

__all__ = ["Clip", "Motion", "play", "retarget"]
