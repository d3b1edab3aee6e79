"""The walls, floors and doorways of the museum's rooms, and the skylights of the front three."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from character_data.rotations import Floats, normalised
from park_world.plans.kit import rectangle
from park_world.plans.places.museum import (
    ARCHES,
    ENTRANCE,
    FOYER,
    HALL,
    ORRERY,
    ROOMS,
    WALL_M,
    WINGS,
    Room,
)
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Air, Exhibit, Piece
from wall_renderer.scenery.parts.building.masonry import (
    cornice,
    gable,
    lid,
    moulded,
    stood,
    surround,
)
from wall_renderer.scenery.parts.materials.urban import chequer, courses
from wall_renderer.scenery.parts.modelling.lighting import lights
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted, tiled
from wall_renderer.scenery.shapes import Look, Paint, Shape, blend, circle, join, shaded
from wall_renderer.scenery.sketch import Picture, Sketch, bow, star

AIR = Air((0.44, 0.43, 0.44), (0.4, 0.35, 0.32), (0.26, 0.22, 0.15), backdrop=(0.9, 0.85, 0.75))
DAYLIGHT = (0.95, 0.92, 0.85)
DADO_M = 1.1
_PAINTS: dict[Room, Paint] = {
    FOYER: blend(Colour.GOLD, Colour.CREAM, 0.45),
    WINGS[0]: shaded(Colour.TEAL, 0.35),
    WINGS[1]: shaded(Colour.CORAL, 0.35) * (1, 0.75, 0.7),
    HALL: blend(Colour.MOUNTAIN, Colour.DEEP_WATER, 0.35),
}


def galleries() -> Exhibit:
    front = (FOYER, *WINGS)
    pieces = [Piece((Look(_walls(room)),)) for room in ROOMS]
    doors = [
        stood(_doorcase(each.width_m, each.height_m, WALL_M).around(2), each.spot)
        for each in ARCHES
    ]
    doors.append(
        stood(_doorcase(ENTRANCE.width_m - 0.08, ENTRANCE.height_m - 0.04, 0), ENTRANCE.spot)
    )
    pieces.append(Piece((Look(join([*doors, *map(_cove, front)])),)))
    skylights = join(lid(inner(room, 2.6), room.height_m + 1.6, Colour.CLOUD) for room in front)
    carpets = [
        from_above(lid(circle(24)[:, ::2] * 3.6, 0, Colour.CORAL), (-3.6, -3.6), (3.6, 3.6)).at(
            x, 0, z
        )
        for x, z in ((0, -8), (-14.5, -8), (14.5, -8), ORRERY.xz)
    ]
    suns = [(*np.add(room.least, room.most) / 2, room.height_m) for room in front]
    return Exhibit(
        tuple(pieces),
        (
            painted(
                courses(blend(Colour.WOOD, Colour.GRAVEL, 0.3), 2, 12), tiled(_floors(*WINGS), 3.2)
            ),
            painted(chequer(Colour.STONE, Colour.TERRACOTTA), tiled(_floors(FOYER, HALL), 3.0)),
            painted(_carpet(), join(carpets)),
            painted(glazing(), tiled(skylights, 1.35), 1.0),
        ),
        lights([(x, y, z) for x, z, y in suns], 13, 1.7, DAYLIGHT),
        air=AIR,
    )


def inner(room: Room, inset_m: float = 0.0) -> Floats:
    """The outline of a room's walls, facing in."""
    margin_m = WALL_M + inset_m
    corners = np.array(rectangle(room.least, room.most))
    inside: Floats = corners + margin_m * np.sign(corners[:-1].mean(axis=0) - corners)
    return inside


def glazing() -> Picture:
    sketch = Sketch((0, 0), (1, 1), 64, Colour.STONE)
    sketch.box((0.05, 0.05), (0.95, 0.95), blend(Colour.SKY_LOW, Colour.CLOUD, 0.55))
    return sketch.picture()


def _carpet() -> Picture:
    red, green = shaded(Colour.RUST, 0.3), shaded(Colour.TEAL, 0.45)
    sketch = Sketch((-1, -1), (1, 1), 256, Colour.GOLD)
    for radius, paint in ((0.96, green), (0.76, Colour.GRAVEL), (0.73, red)):
        sketch.disc((0, 0), radius, paint)
    for n, at in enumerate(bow((0, 0), 0.86, points=33)):
        sketch.polygon(star(at, 0.07, 8, 0.6), (Colour.GRAVEL, Colour.TERRACOTTA)[n % 2])
    for radius, paint in ((0.68, Colour.GOLD), (0.62, green), (0.42, Colour.GRAVEL), (0.34, red)):
        sketch.disc((0, 0), 0.85 * radius, paint)
        for petal in bow((0, 0), 0.82 * radius, points=17):
            sketch.disc(petal, 0.18 * radius, paint)
    return sketch.picture()


def _floors(*rooms: Room) -> Shape:
    return join(lid(inner(room, -WALL_M)[::-1], 0, Colour.STONE) for room in rooms)


def _stretches(room: Room) -> Iterator[tuple[Floats, float]]:
    """The ends of each stretch of wall, and the height at which it begins."""
    for start, end in pairwise(inner(room)):
        ahead, length_m = normalised(end - start), float(np.linalg.norm(end - start))
        gaps = []
        for opening in (ENTRANCE, *ARCHES):
            to = opening.spot.xz - start
            if abs(to @ (ahead[1], -ahead[0])) < 2 * WALL_M and 0 < to @ ahead < length_m:
                gaps.append((float(to @ ahead), opening.width_m / 2, opening.height_m))
        from_m = 0.0
        for middle_m, half_m, height_m in sorted(gaps):
            yield start + np.outer((from_m, middle_m - half_m), ahead), 0.0
            from_m = middle_m + half_m
            yield start + np.outer((middle_m - half_m, from_m), ahead), height_m
        yield start + np.outer((from_m, length_m), ahead), 0.0


def _walls(room: Room) -> Shape:
    dado = [(0.08, 0), (0.08, 0.2), (0.04, 0.25), (0.04, DADO_M - 0.12), (0.1, DADO_M), (0, DADO_M)]
    parts = [cornice(inner(room), room.height_m, 0.5)]
    for ends, bottom_m in _stretches(room):
        parts.append(moulded(ends, [(0, bottom_m or DADO_M), (0, room.height_m)], _PAINTS[room]))
        if not bottom_m:
            parts.append(moulded(ends, dado, Colour.CREAM))
    return join(parts)


def _doorcase(width_m: float, height_m: float, wall_m: float) -> Shape:
    case = surround(width_m - 0.02, height_m - 0.01, 0.4, wall_m + 0.14, Colour.CREAM)
    crest = gable([(0.5, 0), (0.7, 0.7)], 0.1, Colour.GOLD, Colour.GOLD)
    return join([case, crest.at(0, height_m - 0.05, wall_m + 0.24)])


def _cove(room: Room) -> Shape:
    curve = [(0, 0), (0.3, 0.7), (1.1, 1.2), (2.3, 1.35)]
    lip = [(2.3, 1.35), (2.3, 1.2), (2.6, 1.2), (2.6, 1.6)]
    parts = [moulded(inner(room), curve, Colour.CREAM), moulded(inner(room), lip, Colour.GOLD)]
    return join(parts).at(y=room.height_m)
