"""What is built, from its plan: floors, walls, and a roof where there is an inside."""

import numpy as np

from character_data.rotations import Floats
from handheld_app.maps.sheet import Sheet, line, widened
from handheld_app.palette import PAPER, TEAL, rgba
from park_world import Site, Spot, Surface
from park_world.plans.plan import BODY_HEIGHT_M, Layout

SHADE = rgba("#27452e")
ROOF, EAVES = rgba("#e39a74"), rgba("#b8613f")
_LOW_WALL = rgba("#c7a47c")
_FLOORS = {
    Surface.PATH: rgba("#f6e3bb"),
    Surface.PAVING: rgba("#f7edd8"),
    Surface.GRASS: rgba("#a4cf74"),
    Surface.SAND: rgba("#efd49c"),
    Surface.WATER: rgba("#84cfdc"),
    Surface.BOARDS: rgba("#e6c08e"),
}
_TALL_M = 2.4


def paint_layout(sheet: Sheet, layout: Layout, spot: Spot) -> None:
    for floor in sorted(layout.floors, key=lambda each: each.triangles[..., 1].max()):
        cover = sheet.cover_of(spot.outward(floor.triangles)[..., ::2])
        sheet.lay(cover, _FLOORS[floor.surface])
        sheet.lay(cover, EAVES, min(max(0.07 * float(floor.triangles[..., 1].mean()), 0.0), 0.3))
        if sheet.pixel_m < 0.15:  # Flagstones, against which a walk can be seen.
            off_m = np.minimum(*(np.abs(each % 2.0 - 1.0) for each in (sheet.x, sheet.z)))
            sheet.lay(cover.clip(0, 1) * (1.0 - off_m / sheet.pixel_m), EAVES, 0.1)
    for tall, colour in ((False, _LOW_WALL), (True, EAVES)):
        if len(walls := _walls(layout, spot, tall)):
            outside_m = sheet.distance_m(widened(walls, 0.35 * sheet.pixel_m))
            sheet.fill(outside_m, colour)
            sheet.fill(
                outside_m + max(0.3, sheet.pixel_m), ROOF if tall else PAPER, 1.0 if tall else 0.5
            )
    for doorway in layout.doorways:
        ends = spot.carry(doorway.spot).outward(np.outer((-0.4, 0.4), (doorway.width_m, 0, 0)))
        sheet.fill(sheet.distance_m(line(ends[:, ::2], max(0.2, sheet.pixel_m))), TEAL)


def paint_site(sheet: Sheet, site: Site) -> None:
    paint_layout(sheet, site.plan.outside, site.spot)
    if len(huts := _huts(site)):
        sheet.lay(sheet.cover_of(huts), ROOF, 0.85)
    if len(outline := roof_of(site)):
        rim = line(np.vstack([outline, outline[:1]]), max(0.25, 0.6 * sheet.pixel_m))
        sheet.lay(sheet.cover_of(outline[None] + 1.0), SHADE, 0.2)
        sheet.lay(sheet.cover_of(outline[None]), ROOF)
        ridge = outline.mean(axis=0) + 0.6 * (outline - outline.mean(axis=0))
        sheet.lay(sheet.cover_of(ridge[None]), PAPER, 0.22)
        sheet.fill(sheet.distance_m(rim), EAVES)


def roof_of(site: Site) -> Floats:
    """`(corners, 2)`: the hull of its tall walls, if it has an inside."""
    walls = _walls(site.plan.outside, site.spot, True)
    walls = walls[(walls[:, :2] != walls[:, 2:4]).any(axis=1)]
    if site.plan.inside is None or len(walls) < 2:
        return np.zeros((0, 2))
    ends = walls[:, :4].reshape(-1, 2)
    turns = np.linspace(0, 2 * np.pi, 64, endpoint=False) + 0.01
    furthest = (ends @ np.array([np.cos(turns), np.sin(turns)])).round(6).argmax(axis=0)
    return np.asarray(ends[furthest[furthest != np.roll(furthest, 1)]])


def _huts(site: Site) -> Floats:
    """`(huts, 4, 2)`: wherever four tall walls in a row close on themselves, as a shop's do."""
    walls = _walls(site.plan.outside, site.spot, True)
    fours = np.reshape([walls[n : n + 4] for n in range(len(walls) - 3)], (-1, 4, 5))
    closed = np.isclose(fours[..., 2:4], np.roll(fours[..., :2], -1, axis=1)).all(axis=(1, 2))
    return np.asarray(fours[closed, :, :2])


def _walls(layout: Layout, spot: Spot, tall: bool) -> Floats:
    """Lintels are left out."""
    walls = [w for w in layout.walls if w.bottom_m < BODY_HEIGHT_M and (w.top_m > _TALL_M) == tall]
    ends = np.reshape([[(x, 0.0, z) for x, z in (w.start, w.end)] for w in walls], (-1, 2, 3))
    placed = spot.outward(ends)[..., ::2].reshape(-1, 4)
    return np.column_stack([placed, [wall.radius_m for wall in walls]])
