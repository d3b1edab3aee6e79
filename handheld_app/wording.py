"""Everything that the tablet says."""

import re
from collections.abc import Iterable

from network_layer import ROOT, Station

PICK_TITLE = "Who shall we pose?"
FREE = "Tap to pose"
NOBODY = "Nobody is in the park yet"
NOBODY_DETAIL = "Characters appear here as soon as they arrive."
SEARCHING = "Looking for the park…"
SEARCHING_DETAIL = "The characters appear here once the tablet is connected."
LOADING = "On the way…"
DAMAGED = "Cannot be shown"
TWIST, EVERY_JOINT, RESET, RESET_ALL = "Twist", "All joints", "Reset", "Reset all"
POSE_HINT = "Drag a box to pose it. Drag the sky to look around."
TWIST_HINT = "Slide across a box to twist it."
ZOOM_HINT = "Pinch or scroll to zoom in on small joints."
NOTHING_TO_RESET = "Move a box first. Reset puts it back."
OUTSIDE_THE_PARK = "The pad works only in the park."

# The box that a joint turns. The first pattern that matches the joint's name applies.
_PARTS = (
    ("humanoid_root", "whole body"),
    ("sacroiliac", "hips"),
    (r"vl\d", "waist"),
    (r"vt\d+", "chest"),
    (r"vc\d", "neck"),
    ("skullbase", "head"),
    ("temporomandibular", "jaw"),
    ("eyeball_joint", "eye"),
    ("eyelid_joint", "eyelid"),
    ("eyebrow_joint", "eyebrow"),
    ("sternoclavicular", "collarbone"),
    ("acromioclavicular", "shoulder"),
    ("shoulder", "upper arm"),
    ("elbow", "forearm"),
    ("radiocarpal", "hand"),
    (r"(midcarpal|carpometacarpal)_[2-5]+", "palm"),
    (r".*carp.*_1", "thumb"),
    (r".*carp.*_2", "index finger"),
    (r".*carp.*_3", "middle finger"),
    (r".*carp.*_4", "ring finger"),
    (r".*carp.*_5", "little finger"),
    ("hip", "thigh"),
    ("knee", "shin"),
    (r".*phalangeal.*", "toe"),
    (r"talo.*|calcaneo.*|cuneo.*|.*tarsal.*", "foot"),
)
_SIDES = {"l_": "left ", "r_": "right "}


def plain(name: str) -> str:
    """Someone's name as one line of printable characters."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split()) or "No name"


def part(joint: str) -> str:
    side = _SIDES.get(joint[:2], "")
    unsided = joint[2:] if side else joint
    known = (words for pattern, words in _PARTS if re.fullmatch(pattern, unsided))
    return side + next(known, plain(unsided.replace("_", " ")))


def holding(joint: str, twisting: bool) -> str:
    tip = "slide to twist" if twisting else "a second finger twists it"
    return f"{part(joint).capitalize()}: {tip}"


def taken(holder: str, held_part: str) -> str:
    if held_part == ROOT:
        return f"{plain(holder)} is steering. You can still pose!"
    return f"{plain(holder)} has the {part(held_part)}. Try another part!"


def refused(reason: str) -> str:
    return f"That did not work: {plain(reason)}."


def held_by(names: Iterable[str]) -> str:
    first, *others = map(plain, names)
    return f"{first} +{len(others)}" if others else first


def left_the_park(name: str) -> str:
    return f"{plain(name)} has left the park."


def damaged(reason: str) -> str:
    return f"Its figure is missing or damaged ({plain(reason)})."


def connection(station: Station) -> str:
    """Why the tablet is offline; nothing while it is online."""
    if station.online:
        return ""
    if station.rejected:
        return f"The park will not let this tablet in: {plain(station.problem)}."
    return f"Offline: {plain(station.problem)}. Trying again…"
