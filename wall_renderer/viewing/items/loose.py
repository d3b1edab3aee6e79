"""Loose bodies, as troupes: all of one look in one locale are drawn at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from avatars_hanim.playthings import body_figure, colour_of, stand_figure
from character_data.rotations import to_matrix
from network_layer import Station
from network_layer.client.body_watch import BodyWatch
from network_layer.client.planks import Plank
from network_layer.kinds.bodies import SEE_SAW, SORTS, BodyState, heading
from park_world import Park
from wall_renderer.drawing.figures.bodies import Bodies, Troupe
from wall_renderer.drawing.figures.models import Model, prepare_model

_STAND = -1  # in place of a colour


class Shown(NamedTuple):
    sort: str
    colour: int
    state: BodyState
    heading_rad: float  # of its stand


class Loose:
    def __init__(self, station: Station, park: Park) -> None:
        self._watch = BodyWatch(station, park)
        self.close = self._watch.close
        self.planks: list[Plank] = []
        self._groups: dict[tuple[str, int, str], tuple[list[BodyState], Troupe]] = {}
        self._is_still = True

    def observe(self, time_s: float) -> None:
        if not self._watch.update(time_s) and self._is_still:
            return
        trails = self._watch.trails.values()
        shown = [Shown(t.sort, t.colour, t.at(time_s), t.thing.motion.heading_rad) for t in trails]
        self._is_still = all(s.state is t.told for s, t in zip(shown, trails, strict=True))
        self.planks = [Plank(each.state) for each in shown if each.sort == SEE_SAW]
        before, self._groups = self._groups, {}
        for look, states in _by_look(shown).items():
            is_same = look in before and before[look][0] == states
            self._groups[look] = before[look] if is_same else (states, _troupe(*look, states))

    def among(self, bodies: Bodies) -> Bodies:
        return bodies.joined(troupe for _, troupe in self._groups.values())


def _by_look(shown: Iterable[Shown]) -> dict[tuple[str, int, str], list[BodyState]]:
    groups: dict[tuple[str, int, str], list[BodyState]] = defaultdict(list)
    for sort, colour, state, heading_rad in shown:
        groups[sort, colour_of(sort, colour), state.locale].append(state)
        if SORTS[sort].is_hinged:
            groups[sort, _STAND, state.locale].append(
                BodyState(state.position, heading(heading_rad))
            )
    return groups


@cache
def _model(sort: str, colour: int) -> Model:
    return prepare_model(stand_figure(sort) if colour == _STAND else body_figure(sort, colour))


def _troupe(sort: str, colour: int, locale: str, states: Sequence[BodyState]) -> Troupe:
    turns, centres = to_matrix([s.attitude for s in states]), np.array([s.position for s in states])
    world = np.concatenate([turns, (centres - SORTS[sort].centre_m * turns[..., 1])[..., None]], 2)
    matrices = (np.ascontiguousarray(world[None], dtype=np.float32),)
    # Shadows take a placement for something upright, at its feet.
    placements = np.tile(np.eye(4), (len(states), 1, 1))
    placements[:, :3, 3] = centres - (0.0, SORTS[sort].centre_m, 0.0)
    wander_m = 0.0 if sort == SEE_SAW else SORTS[sort].centre_m - SORTS[sort].least_m
    if SORTS[sort].is_hinged:
        placements[:, :3] = world
    return Troupe((_model(sort, colour),), placements, lambda: matrices, wander_m, locale)
