"""Which of the doors that a pane sees are drawn live, and which from kept pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from character_data.rotations import Floats
from park_world import Door, Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.sights import doors_in_view, opening_of

DEEPEST = 3  # doors within doors
LIVE_FROM_RAD = 0.2
ALWAYS_LIVE_RAD = 0.6
STILL_LIVE_FROM_RAD = 0.012
LOYALTY = 1.25  # a live door counts this much larger, so that two do not keep changing places


@dataclass(frozen=True, eq=False)
class Vista:
    """One locale, as a pane sees it."""

    view: Pane
    door: Door | None = None  # that it is seen through
    outline: Floats | None = None  # of that door, on the screen
    live: list["Vista"] = field(default_factory=list)  # the furthest first
    kept: dict[Door, float] = field(default_factory=dict)  # how large each looks, in radians

    def __iter__(self) -> Iterator["Vista"]:
        yield self
        for vista in self.live:
            yield from vista


def plan_vista(park: Park, pane: Pane, most_live: int | None, were_live: set[Door]) -> Vista:
    """Doors that are very near do not count against `most_live`. With none, all are live."""
    root = Vista(pane)
    waiting = [(root, door, 1) for door in _noted(park, root)]
    spent = 0

    def claim(entry: tuple[Vista, Door, int]) -> float:
        """A rider heads for the door in the middle."""
        vista, door, _ = entry
        to_door = door.spot.position - vista.view.camera.eye
        ahead = -float(to_door @ vista.view.axes[2]) / (float(np.linalg.norm(to_door)) + 1e-6)
        return vista.kept[door] * (1 + ahead) * (LOYALTY if door in were_live else 1.0)

    least_rad = STILL_LIVE_FROM_RAD if most_live is None else LIVE_FROM_RAD
    while waiting := [entry for entry in waiting if entry[0].kept[entry[1]] > least_rad]:
        waiting.sort(key=claim)
        parent, door, depth = waiting.pop()
        counts = parent.kept[door] < ALWAYS_LIVE_RAD
        if counts and most_live is not None and spent >= most_live:
            continue
        del parent.kept[door]
        if opening := opening_of(door, parent.view):
            spent += counts
            vista = Vista(opening.view, door, opening.outline)
            parent.live.append(vista)
            further = _noted(park, vista)
            waiting += [(vista, each, depth + 1) for each in further if depth < DEEPEST]
    for vista in root:
        vista.live.sort(key=lambda each: 0.0 if each.outline is None else -each.outline[:, 2].max())
    return root


def _noted(park: Park, vista: Vista) -> list[Door]:
    vista.kept.update(doors_in_view(park, vista.view))
    return list(vista.kept)
