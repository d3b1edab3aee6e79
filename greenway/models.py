"""A maker's glTF model, made ready to travel, and where in the park it goes."""

import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from character_data import FigureError, lighter, pack_figure
from character_data.formats import read_model
from greenway.errors import InputError
from greenway.parks import check_inside
from network_layer import MODEL, Model, Motion, Parent, WorldObject
from network_layer.client.furnishings import MAX_MODEL_SIDE_M, MAX_SOLID_TRIANGLES
from park_director.casting import ELBOW_ROOM_M
from park_world import PARK_LOCALE, Park, Place
from park_world.land import WATER_LEVEL_M
from park_world.room import room_near

SCALES = (0.001, 1000.0)
_RESTS_WITHIN_M = 0.3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PackedModel:
    looks: bytes
    solid: bytes  # a lighter copy, from which walls and floors are worked out; or nothing
    radius_m: float  # seen from above, round its origin
    foot_m: float  # the height of its lowest point


def packed_model(path: Path, scale: float, solid: bool) -> PackedModel:
    if type(scale) not in (int, float) or not SCALES[0] <= scale <= SCALES[1]:
        raise InputError(f"a scale is from {SCALES[0]:g} to {SCALES[1]:g}, not {scale!r}")
    try:
        opened = read_model(path)
    except FigureError as error:
        raise InputError(str(error)) from None
    for warning in opened.warnings:
        log.warning("%s", warning)
    bounds = np.array(opened.figure.bounds()) * scale
    if (reach_m := np.abs(bounds).max()) > MAX_MODEL_SIDE_M:
        raise InputError(
            f"{path} reaches {reach_m:.0f} m from its origin, and the limit is "
            f"{MAX_MODEL_SIDE_M:g} m. If it is not in metres, give it a scale."
        )
    try:
        looks = pack_figure(opened.figure)
        shape = pack_figure(lighter(opened.figure, MAX_SOLID_TRIANGLES)) if solid else b""
    except FigureError as error:
        raise InputError(f"{path}: {error}") from None
    radius_m = math.hypot(*np.abs(bounds[:, ::2]).max(axis=0))
    return PackedModel(looks, shape, radius_m, float(bounds[0, 1]))


def standing(model: PackedModel, park: Park, motion: Motion, *, on_ground: bool) -> Motion:
    """Where a maker asked for it. Its lowest point is what rests on the ground, or the water."""
    x, y, z = motion.position
    check_inside(park, x, z)
    if not on_ground:
        return motion
    if (name := motion.parent.name) == PARK_LOCALE:
        motion = raised(motion, max(WATER_LEVEL_M - y, 0.0))
    elif not park.locales[name].on_floor(motion.position):
        raise InputError(f"{name} has no floor at {x:g} {z:g}, in its own coordinates")
    return raised(motion, -model.foot_m)


def in_stead_of(model: PackedModel, park: Park, former: WorldObject) -> Motion:
    """If the former one rested on the ground, so does this one, whatever its size."""
    feet = raised(former.motion, foot_m(former))
    locale = park.locales.get(feet.parent.name)
    if locale and abs(feet.position[1] - locale.ground_m(feet.position)) < _RESTS_WITHIN_M:
        return raised(feet, -model.foot_m)
    return former.motion


def foot_m(thing: WorldObject) -> float:
    """The height of its lowest point over its origin. Only a model has any."""
    return Model.of(thing).foot_m if thing.kind == MODEL else 0.0


def raised(motion: Motion, by_m: float) -> Motion:
    x, y, z = motion.position
    return replace(motion, position=(x, y + by_m, z))


def room_for(
    model: PackedModel, park: Park, place: Place | None, others: Iterable[WorldObject]
) -> Motion:
    """In or near the place, or else the one nearest to the start, and clear of `others`."""
    outdoors = [each for each in park.places.values() if each.locale == PARK_LOCALE]
    place = place or min(
        outdoors, key=lambda each: math.dist(each.position, park.start.position), default=None
    )
    if place is None:
        raise InputError("this park has no place out of doors: give the model a position")
    taken = [
        (*other.motion.position[::2], max(Model.of(other).radius_m, ELBOW_ROOM_M))
        for other in others
        if other.kept and other.motion.parent.name == place.locale
    ]
    if (spot := room_near(park, place, model.radius_m, taken)) is None:
        raise InputError(
            f"{place.name} has no level ground {2 * model.radius_m:.0f} m wide that is free. "
            "Give the model a position, or a smaller scale."
        )
    motion = Motion(spot.position, spot.heading_rad, parent=Parent(place.locale))
    return standing(model, park, motion, on_ground=True)
