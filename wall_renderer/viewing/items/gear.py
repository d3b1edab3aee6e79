"""The ball game's bats and gloves in their players' hands, and its ball in the air."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial

import numpy as np

from avatars_hanim.posing.anatomy import anatomy_of
from avatars_hanim.sports_gear import BALL, gear_figure
from character_data.rotations import Floats
from network_layer import WorldObject
from network_layer.kinds.acts import BAT, FLIGHTS, GLOVE, HOLDS, ball_of
from wall_renderer.drawing.figures.bodies import Bodies, Matrices, PosedModel, Troupe
from wall_renderer.drawing.figures.models import Model, prepare_model
from wall_renderer.viewing.items.pieces import ARMS_REACH_M

_WRISTS = {BAT: "r_radiocarpal", GLOVE: "l_radiocarpal"}
_PALM_M = 0.08  # from the wrist
_MOST_BALLS = 8
_GROWS_BEYOND_M = 16.0  # from the pitcher, so that a ball still shows in the outfield


def with_gear(
    bodies: Bodies, members: Sequence[WorldObject], things: Iterable[WorldObject], time_s: float
) -> Bodies:
    """A ball may be in the picture while the one of the `things` that flies it is not."""
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, thing in enumerate(members):
        if (sort := thing.properties.get(HOLDS)) in (BAT, GLOVE):
            troupe = bodies.members[number][0]
            if _WRISTS[sort] in troupe.models[0].figure.skeleton.index:
                holders[sort, troupe.locale].append(number)
    troupes = [_held(bodies, *group, numbers) for group, numbers in holders.items()]
    for thing in [each for each in things if FLIGHTS in each.properties][:_MOST_BALLS]:
        if centre := ball_of(thing, time_s):
            scale = math.dist(centre, thing.motion.position) / _GROWS_BEYOND_M
            troupes.append(_ball(centre, min(max(scale, 1.0), 2.2), thing.motion.parent.name))
    return bodies.joined(troupes)


@cache
def _model(sort: str) -> Model:
    return prepare_model(gear_figure(sort))


def _ball(centre: Sequence[float], scale: float, locale: str) -> Troupe:
    placements = np.diag([scale, scale, scale, 1.0])[None]
    placements[0, :3, 3] = centre
    matrices = (np.ascontiguousarray(placements[None, :, :3], np.float32),)
    return Troupe((_model(BALL),), placements, lambda: matrices, 0.0, locale)


def _held(bodies: Bodies, sort: str, locale: str, numbers: list[int]) -> Troupe:
    placements = np.array([t.placements[row] for t, row in (bodies.members[n] for n in numbers)])
    matrices = cache(partial(_matrices, bodies, _WRISTS[sort], numbers))
    return Troupe((_model(sort),), placements, matrices, ARMS_REACH_M, locale, False)


def _matrices(bodies: Bodies, wrist: str, numbers: list[int]) -> tuple[Matrices]:
    return (np.array([[_palm(bodies.posed(n), wrist) for n in numbers]], np.float32),)


def _palm(posed: PosedModel, wrist: str) -> Floats:
    anatomy, at_rest = anatomy_of(posed.model.figure), np.eye(4)
    if arm := anatomy.limbs.get(wrist):
        at_rest[:3, :3] = arm.straighten.T
    at_rest[:3, 3] = anatomy.centres[anatomy.index[wrist]] - _PALM_M * at_rest[:3, 1]
    return np.asarray(posed.matrices[anatomy.index[wrist]] @ at_rest)
