"""Which of the doors that a pane sees are drawn live, and which from kept pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from character_data.rotations import Floats, normalised
from park_world import Door, Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.sights import doors_in_view, opening_of

DEEPEST = 3  # doors within doors
LIVE_FROM_RAD = 0.2
ALWAYS_LIVE_RAD = 1.1
STILL_LIVE_FROM_RAD = 0.012
LOYALTY = 1.12  # a live door counts this much larger, so that two do not keep changing places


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
    """Each locale shows `most_live` doors live, or more if they are very near. With none, all."""

    def planned(vista: Vista, depth: int) -> Vista:
        sizes_rad = doors_in_view(park, vista.view)
        least_rad = STILL_LIVE_FROM_RAD if most_live is None else LIVE_FROM_RAD
        large = [door for door, size in sizes_rad.items() if size > least_rad and depth < DEEPEST]
        large.sort(key=lambda door: -sizes_rad[door] * _heed(vista.view, door, door in were_live))
        vista.kept.update(sizes_rad)
        for door in large:
            if (
                most_live is None
                or len(vista.live) < most_live
                or sizes_rad[door] > ALWAYS_LIVE_RAD
            ):
                del vista.kept[door]
                if opening := opening_of(door, vista.view):
                    vista.live.append(
                        planned(Vista(opening.view, door, opening.outline), depth + 1)
                    )
        furthest_first = list(sizes_rad)
        vista.live.sort(key=lambda each: furthest_first.index(each.door) if each.door else 0)
        return vista

    return planned(Vista(pane), 0)


def _heed(view: Pane, door: Door, was_live: bool) -> float:
    """A rider heads for the door in the middle."""
    ahead = -float(normalised(door.corners.mean(axis=0) - view.camera.eye) @ view.axes[2])
    return ((1 + ahead) / 2) ** 16 * (LOYALTY if was_live else 1.0)
