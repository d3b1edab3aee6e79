"""The account that the wall gives of each frame, for tests and benchmarks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from character_data import NamedPose
from park_world import Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.figures.bodies import Bodies, PosedModel
from wall_renderer.drawing.sights import sights

Sighting = tuple[PosedModel, Pane] | None


@dataclass(frozen=True, eq=False)
class DrawnObject:
    name: str
    kind: str
    locale: str
    position: tuple[float, float, float]
    joints: NamedPose  # those posed by someone, as they were drawn
    real_figure: bool  # and not the stand-in
    _find: Callable[[], Sighting] = field(repr=False)  # Few frames are asked where anyone is.

    @property
    def in_view(self) -> bool:
        return self._find() is not None

    @cached_property
    def joint_pixels(self) -> Mapping[str, tuple[float, float]]:
        """(x, y) from the picture's top left: in its own pane, or else the first to show it."""
        if (sighting := self._find()) is None:
            return {}
        posed, pane = sighting
        landed = zip(posed.model.figure.skeleton.names, pane.pixels(posed.joints), strict=True)
        return {name: (float(x), float(y)) for name, (x, y) in landed if np.isfinite(x)}


@dataclass(frozen=True)
class Frame:
    started_s: float  # time.monotonic, just before the world was read
    finished_s: float  # when its last pixel was drawn
    objects: Mapping[str, DrawnObject]  # every rider, character, model and item in the park, by id
    subjects: tuple[str, ...]  # the ids of the riders that panes follow, then of who is on stage
    quality: str
    hour: float
    panes: tuple[Pane, ...] = ()  # from left to right


def sighting_of(
    park: Park, bodies: Bodies, number: int, own: Pane | None, panes: Sequence[Pane]
) -> Sighting:
    """In its own pane, or else the first to show it."""
    troupe, row = bodies.members[number]
    sphere = troupe.spheres[row]
    for pane in (own, *panes) if own else panes:
        for view in (pane, *sights(park, pane)):
            if (
                view.camera.locale == troupe.locale
                and view.sees(sphere[None, :3], sphere[3] / 2)[0]
            ):
                return bodies.posed(number), view
    return None
