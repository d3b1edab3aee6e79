"""A left hand, hanging from a wrist at the origin with its palm towards -X."""

from dataclasses import replace

import numpy as np

from avatars_hanim.modelling.column import Column
from avatars_hanim.modelling.curves import bump, circle, through
from avatars_hanim.modelling.part import Colour, Part, darker
from avatars_hanim.modelling.shapes import loft, tube
from character_data.easing import ramp
from character_data.rotations import X_AXIS, Y_AXIS, Floats, normalised

# Digit -> its knuckle, its direction, its length and its radius.
_FINGERS = {
    2: ((0.0, -0.086, 0.0285), (0, -1, 0.09), 0.077, 0.0102),
    3: ((0.001, -0.089, 0.0092), (0, -1, 0.01), 0.084, 0.0105),
    4: ((0.0, -0.086, -0.0098), (0, -1, -0.07), 0.078, 0.0100),
    5: ((-0.002, -0.080, -0.0272), (0, -1, -0.17), 0.062, 0.0091),
}
_FINGER_JOINTS = {
    "metacarpophalangeal": 0.0,
    "carpal_proximal_interphalangeal": 0.44,
    "carpal_distal_interphalangeal": 0.73,
}
_THUMB = {
    "l_carpometacarpal_1": (-0.004, -0.020, 0.014),
    "l_metacarpophalangeal_1": (-0.011, -0.048, 0.041),
    "l_carpal_interphalangeal_1": (-0.015, -0.071, 0.056),
}
_THUMB_TIP = (-0.016, -0.097, 0.068)
_PALM = Column(
    [
        (-0.099, 0.0, 0.001, 0.027, -0.018),
        (-0.092, 0.0, 0.0115, 0.037, -0.033),
        (-0.075, -0.001, 0.0145, 0.040, -0.039),
        (-0.048, -0.002, 0.0175, 0.039, -0.039),
        (-0.022, -0.001, 0.0195, 0.033, -0.033),
        (0.0, 0.0, 0.0205, 0.0255, -0.0255),
        (0.02, 0.0, 0.018, 0.021, -0.023),
    ],
    squareness=2.3,
)


def finger_centres() -> dict[str, Floats]:
    centres = {name: np.array(centre) for name, centre in _THUMB.items()}
    for digit, (knuckle, direction, length, _) in _FINGERS.items():
        centres[f"l_carpometacarpal_{digit}"] = np.multiply(knuckle, (1.0, 0.25, 0.6))
        for joint, share in _FINGER_JOINTS.items():
            centres[f"l_{joint}_{digit}"] = knuckle + normalised(direction) * length * share
    return centres


def hand(colour: Colour) -> list[Part]:
    heights = np.array([-0.099, -0.093, -0.078, -0.05, -0.022, 0.0, 0.02])
    palm = loft(_PALM.at(heights[:, None], circle(12)), colour)
    forearm = ramp(palm.points[:, 1], -0.02, 0.035)
    # The end of the palm bends with the fingers, and so makes the knuckles.
    knuckles = 0.75 * ramp(palm.points[:, 1], -0.076, -0.098)
    weights = {"l_radiocarpal": 1 - forearm - knuckles, "l_elbow": forearm}
    places = [-knuckle[2] for knuckle, *_ in _FINGERS.values()]
    for digit, alone in zip(_FINGERS, np.eye(len(places)), strict=True):
        nearness = np.interp(-palm.points[:, 2], places, alone)
        weights[f"l_metacarpophalangeal_{digit}"] = knuckles * nearness
    # The palm's end and the wrist are lit as the fingers and forearm are, to hide the joins.
    ends = ramp(palm.points[:, 1], -0.07, -0.09) + ramp(palm.points[:, 1], -0.03, -0.01)
    normals = normalised(palm.normals * (1.0 - 0.9 * ends[:, None] * Y_AXIS))
    palm = replace(palm, normals=normals, weights=weights)
    return [palm, _thumb(colour), *(_finger(digit, colour) for digit in _FINGERS)]


def _finger(digit: int, colour: Colour) -> Part:
    knuckle, direction, length, radius = _FINGERS[digit]
    shares = np.array([-0.2, 0.1, 0.34, 0.52, 0.73, 0.91, 0.98, 1.0])
    radii = radius * np.array([0.8, 1.04, 1.0, 0.98, 0.92, 0.84, 0.5, 0.0])
    along = normalised(direction)
    finger = tube(knuckle + along * length * shares[:, None], radii, colour, 6, up=X_AXIS)
    share = (finger.points - knuckle) @ along / length
    joints = {f"l_{joint}_{digit}": at for joint, at in _FINGER_JOINTS.items()}
    return _jointed(finger.tinted(darker(colour, 0.1), 0.5 * bump(share, 1.0, 0.3)), share, joints)


def _thumb(colour: Colour) -> Part:
    knots = (0.0, 0.4, 0.72, 1.0)
    shares = np.array([0.0, 0.18, 0.4, 0.58, 0.76, 0.91, 0.98, 1.0])
    path = through(knots, [*_THUMB.values(), _THUMB_TIP], shares)
    path[0] = (-0.002, -0.006, 0.008)  # the ball of the thumb swells from the wrist
    radii = (0.012, 0.0155, 0.0142, 0.0122, 0.0118, 0.0102, 0.006, 0.0)
    thumb = tube(path, radii, colour, 7, up=X_AXIS)
    run = path[-1] - path[0]
    share = (thumb.points - path[0]) @ run / (run @ run)
    return _jointed(thumb, share, dict(zip(_THUMB, (0.12, *knots[1:3]), strict=True)))


def _jointed(digit: Part, share: Floats, joints: dict[str, float]) -> Part:
    past = [np.ones(len(share)), *(ramp(share, at - 0.14, at + 0.14) for at in joints.values())]
    weights = -np.diff([*past, np.zeros(len(share))], axis=0)
    # At its root a digit takes on the hand's own normals, which hides the join.
    flat = np.sign(digit.normals[:, :1].round(6)) * X_AXIS
    normals = normalised(digit.normals + 1.5 * flat * ramp(share, 0.25, -0.05)[:, None])
    names = ("l_radiocarpal", *joints)
    return replace(digit, normals=normals, weights=dict(zip(names, weights, strict=True)))
