"""Posing any H-Anim figure: drags, mirrors, hand shapes, and sketches of key poses.

`solving` turns a drag into joint rotations, and `repertoire` holds what is built in. All of it is
pure, names joints, and works in the figure's own space.
"""

from avatars_hanim.posing.mirror import copied_across, mirrored
from avatars_hanim.posing.packing import pack_sketch, unpack_sketch
from avatars_hanim.posing.playing import (
    key_of,
    performance_s,
    performed,
    sketch_clip,
    sketch_pose,
)
from avatars_hanim.posing.repertoire.gestures import GESTURES
from avatars_hanim.posing.repertoire.hand_shapes import HAND_SHAPES, hand_shape
from avatars_hanim.posing.repertoire.poses import POSES
from avatars_hanim.posing.sketch import (
    MAX_KEYS,
    MAX_SKETCH_S,
    SAME_KEY_S,
    Key,
    Posed,
    Sketch,
    SketchError,
)
from avatars_hanim.posing.solving.drag import SHOULDERS, Aids
from avatars_hanim.posing.solving.pull import Pull, handles, pinnable, prepare
from avatars_hanim.posing.solving.turn import Turn

__all__ = [
    "GESTURES",
    "HAND_SHAPES",
    "MAX_KEYS",
    "MAX_SKETCH_S",
    "POSES",
    "SAME_KEY_S",
    "SHOULDERS",
    "Aids",
    "Key",
    "Posed",
    "Pull",
    "Sketch",
    "SketchError",
    "Turn",
    "copied_across",
    "hand_shape",
    "handles",
    "key_of",
    "mirrored",
    "pack_sketch",
    "performance_s",
    "performed",
    "pinnable",
    "prepare",
    "sketch_clip",
    "sketch_pose",
    "unpack_sketch",
]
