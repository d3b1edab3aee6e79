"""The range of motion of a healthy human, for figures that bring no limits of their own.

Ranges follow the AAOS tables and the Merck Manual, widened where a cyclist's, a child's or a
squatting pose needs it. The spine's and neck's are shared among the vertebrae that there are.
"""

import re

import numpy as np

from character_data.limits import JointLimits
from character_data.rotations import identity
from character_data.skeleton import Skeleton

Degrees = tuple[tuple[float, float], tuple[float, float], tuple[float, float]]

# About X, Y and Z, for the left side. The first pattern that matches a joint's name applies.
_RANGES: tuple[tuple[str, Degrees], ...] = (
    ("sacroiliac", ((-20, 20), (-15, 15), (-15, 15))),
    ("hip", ((-125, 30), (-45, 45), (-30, 45))),
    ("knee", ((0, 140), (-15, 15), (0, 0))),
    ("talocrural", ((-45, 50), (-20, 20), (-35, 25))),
    (r"metatarsophalangeal_\d", ((-70, 40), (-10, 10), (-10, 10))),
    (r"tarsal_.*", ((-30, 50), (0, 0), (0, 0))),
    (r"talocalc.*|calcaneo.*|cuneo.*|transverse.*|tarsometa.*", ((-15, 15), (-10, 10), (-20, 20))),
    ("sternoclavicular", ((-10, 10), (-15, 15), (-5, 45))),
    ("acromioclavicular", ((-15, 15), (-15, 15), (-10, 30))),
    ("shoulder", ((-180, 60), (-90, 90), (-45, 180))),
    ("elbow", ((-150, 0), (-90, 90), (0, 0))),
    ("radiocarpal", ((-20, 30), (-80, 80), (-80, 70))),
    ("carpometacarpal_1", ((-45, 45), (-60, 45), (-60, 30))),
    ("metacarpophalangeal_1|carpal_interphalangeal_1", ((-20, 80), (-60, 20), (-60, 20))),
    (r"midcarpal_.*|carpometacarpal_\d", ((-10, 10), (-10, 10), (-20, 10))),
    (r"metacarpophalangeal_\d", ((-20, 20), (-10, 10), (-90, 30))),
    (r"carpal_proximal_.*", ((0, 0), (0, 0), (-120, 0))),
    (r"carpal_distal_.*", ((0, 0), (0, 0), (-80, 5))),
    ("eyeball_joint", ((-35, 45), (-45, 45), (0, 0))),
    ("eyelid_joint", ((-30, 90), (0, 0), (0, 0))),
    ("eyebrow_joint", ((-25, 25), (0, 0), (-20, 20))),
    ("temporomandibular", ((0, 30), (-8, 8), (-5, 5))),
)
_ANY_RANGE = re.compile("(?:[lr]_)?(?:" + "|".join(f"({one})" for one, _ in _RANGES) + ")")
_SHARED_RANGES: tuple[tuple[str, Degrees], ...] = (
    (r"v[lt]\d+", ((-30, 75), (-45, 45), (-35, 35))),
    (r"vc\d", ((-30, 30), (-35, 35), (-25, 25))),
    ("skullbase", ((-45, 45), (-70, 70), (-35, 35))),
)


def human_limits(skeleton: Skeleton) -> JointLimits:
    """The root, and any joint that H-Anim does not name, stays free."""
    degrees = np.tile([-180.0, 180.0], (len(skeleton), 3, 1))
    for joint, name in enumerate(skeleton.names):
        if found := _ANY_RANGE.fullmatch(name):
            degrees[joint] = _RANGES[(found.lastindex or 0) - 1][1]
            if name.startswith("r_"):
                degrees[joint, 1:] = -degrees[joint, 1:, ::-1]
    for pattern, span in _SHARED_RANGES:
        joints = [joint for name, joint in skeleton.index.items() if re.fullmatch(pattern, name)]
        if joints:
            # Twice an even share, so that a pose may bend one part of the back more than another.
            degrees[joints] = np.array(span) * min(1.0, 2.0 / len(joints))
    radians = np.radians(degrees)
    return JointLimits(radians[..., 0], radians[..., 1], identity(len(skeleton)))
