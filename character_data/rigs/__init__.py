"""Other people's skeletons: which bone is which H-Anim joint, and how to stand them at rest."""

from character_data.rigs.adoption import adopt
from character_data.rigs.bones import Bones, map_bones, renamed, trunk_bones
from character_data.rigs.names import clean_name, hanim_name, unique_names

__all__ = [
    "Bones",
    "adopt",
    "clean_name",
    "hanim_name",
    "map_bones",
    "renamed",
    "trunk_bones",
    "unique_names",
]
