"""Checks each wall's keys against one another, and against the venue's bikes."""

from dataclasses import asdict

from greenway.venue.document import Document
from greenway.venue.settings import Venue, WallEntry
from wall_renderer import Projector
from wall_renderer.projection.projectors import uncovered


def projectors_of(wall: WallEntry) -> tuple[Projector, ...]:
    return tuple(Projector(**asdict(entry)) for entry in wall.projectors)


def check_walls(document: Document, venue: Venue) -> None:
    for number, wall in enumerate(venue.walls):
        if venue.bikes and (most := max(wall.bikes, default=0)) > len(venue.bikes):
            problem = f"names bike {most}, but the last of the [[bikes]] is {len(venue.bikes)}"
            raise document.error(("walls", number, "bikes"), problem)
        if wall.target_fps and wall.quality != "auto":
            raise document.error(("walls", number, "target_fps"), 'needs quality = "auto"')
        if wall.projectors:
            _check_projectors(document, wall, number)


def _check_projectors(document: Document, wall: WallEntry, number: int) -> None:
    keys, entries = ("walls", number, "projectors"), wall.projectors
    for later, entry in enumerate(entries):
        if (entry.display is None) != (entries[0].display is None):
            problem = "must be given for every projector of a wall, or for none"
            raise document.error((*keys, later, "display"), problem)
        if entry.display and wall.display:
            problem = "has no use when its projectors have displays of their own"
            raise document.error(("walls", number, "display"), problem)
        for earlier, other in enumerate(entries[:later]):
            a, b = entry.region, other.region
            overlap = all(a[axis] < b[axis + 2] and b[axis] < a[axis + 2] for axis in (0, 1))
            if overlap and entry.display == other.display:
                problem = f"would draw over projectors[{earlier}]: give each a display or a region"
                raise document.error((*keys, later), problem)
    if point := uncovered(projectors_of(wall)):
        problem = "leave a gap: no view covers the point [{:.3g}, {:.3g}]".format(*point)
        raise document.error(keys, problem)
