"""The table-top model, made from the park itself."""

import numpy as np
from PIL import Image

from character_data.rotations import Floats
from park_world.land import BEACH_HEIGHT_M, WATER_LEVEL_M
from park_world.park import Park
from park_world.plans.places.orientation_center import (
    FLOOR_M,
    TABLE_RIM_M,
    TABLE_SIDE_M,
    on_table,
    tilted,
)
from park_world.sites import Site
from park_world.things import Plant
from wall_renderer.palette import Colour
from wall_renderer.scenery.emblems import emblem, emblem_colour
from wall_renderer.scenery.exhibit import Exhibit, Piece
from wall_renderer.scenery.parts.building.masonry import oblong, pier, repeated
from wall_renderer.scenery.parts.modelling.mounting import from_above, painted, panel
from wall_renderer.scenery.shapes import UP, Look, Shape, blend, faces, join, lathe, quilt, tube
from wall_renderer.scenery.sketch import Picture, Sketch

CELLS = 28  # along each side of the relief
MAP_PX = 900
SEEN_M = 45.0
BADGE_M = 0.2
_TREES_EACH = 36
_TREES = {
    Plant.PINE: Colour.LEAF_DARK,
    Plant.OAK: Colour.LEAF,
    Plant.BIRCH: Colour.LEAF_LIGHT,
    Plant.MAPLE: Colour.RUST,
    Plant.CHERRY: Colour.BLOSSOM,
}


def model(park: Park) -> Exhibit:
    half_m = park.land.heights.side_m / 2
    x, z = np.meshgrid(*[np.linspace(-half_m, half_m, CELLS + 1)] * 2, indexing="ij")
    relief = _on_model(park, x, z)
    normals = np.cross(*np.gradient(relief, axis=(1, 0)))
    land = faces(quilt(relief), Colour.GRASS, quilt(normals))
    rim = np.concatenate([relief[:-1, -1], relief[-1, :0:-1], relief[:0:-1, 0], relief[0]])
    cut = faces(quilt(np.stack([tilted(rim * (1, 0, 1)), rim])), Colour.WOOD)
    table = _table()
    places = [site for site in park.sites if site.is_place and not site.plan.shared]
    things = [table, cut, *_woods(park), *(_building(park, site) for site in park.sites)]
    badges = []
    for row, site in enumerate(places):
        # Neighbours stand at different heights, so that none hides another.
        foot, up_m = _site_on_model(park, site), 0.16 + 0.06 * (row % 3)
        paint, x_m = emblem_colour(site.plan.kind), BADGE_M / 2
        cube = pier(BADGE_M, BADGE_M, [(0, 0), (0, BADGE_M)], paint).glowing(0.6).at(y=up_m)
        things.append(join([cube, tube([0 * UP, up_m * UP], 0.008, Colour.IRON, 3)]).at(*foot))
        badges.append(
            panel(BADGE_M, BADGE_M, row, len(places)).at(0, up_m, x_m).around(4).at(*foot)
        )
    legend = [
        panel(0.55, 0.55, row, len(places)).at(0.62 * (row - 5.5), FLOOR_M + 0.6)
        for row in range(min(len(places), 12))
    ]
    badges += [each.at(z=TABLE_SIDE_M / 2 + TABLE_RIM_M - 0.09).turned(np.pi) for each in legend]
    chart = from_above(land, (-TABLE_SIDE_M / 2,) * 2, (TABLE_SIDE_M / 2,) * 2)
    paintings = [painted(_map(park), chart, 0.55, SEEN_M)]
    if places:
        emblems = np.vstack([emblem(site.plan.kind) for site in places])
        paintings.append(painted(emblems, join(badges), 0.9, SEEN_M))
    far = join([table, faces(_corners(0)[:-1], Colour.GRASS)])
    looks = (Look(join(things), within_m=SEEN_M), Look(far, within_m=150))
    return Exhibit((Piece(looks),), tuple(paintings))


def _corners(margin_m: float) -> Floats:
    """Round the table's top."""
    side_m = TABLE_SIDE_M + 2 * margin_m
    return tilted(np.insert(oblong(side_m, side_m), 1, 0.0, axis=1))


def _table() -> Shape:
    top = _corners(TABLE_RIM_M - 0.1)
    sides = faces(quilt(np.stack([top * (1, 0, 1) + FLOOR_M * UP, top])), Colour.TEAL)
    rim = [_corners(TABLE_RIM_M) - 0.14 * UP, _corners(TABLE_RIM_M) + 0.02 * UP, _corners(0)]
    return join([sides, faces(quilt(np.stack(rim)), Colour.GOLD)])


def _on_model(park: Park, x: Floats, z: Floats) -> Floats:
    heights = park.land.heights
    points = np.stack([x, np.maximum(heights.at(x, z), WATER_LEVEL_M), z], axis=-1)
    return on_table(points, heights.side_m)


def _site_on_model(park: Park, site: Site) -> Floats:
    return on_table(site.spot.position, park.land.heights.side_m)


def _woods(park: Park) -> list[Shape]:
    woods = []
    for kind, paint in _TREES.items():
        trees = park.plants[kind][:: len(park.plants[kind]) // _TREES_EACH + 1]
        if len(trees):
            crown = [(0.045, -0.01), (0, 0.15)]
            if kind is not Plant.PINE:
                crown = [(0.02, -0.01), (0.055, 0.05), (0, 0.11)]
            feet = _on_model(park, trees[:, 0], trees[:, 1]).tolist()
            woods.append(repeated(lathe(crown, paint, 3).glowing(0.4), feet))
    return woods


def _building(park: Park, site: Site) -> Shape:
    """Larger than life, or it could not be seen."""
    if site.plan.shared:
        shape = lathe([(0.016, -0.03), (0, 0.2)], Colour.GOLD, 3)
    else:
        scale = TABLE_SIDE_M / park.land.heights.side_m
        x_m, z_m = (max(half_m * scale, 0.035) for half_m in site.plan.clearing_m)
        high_m = min(x_m, z_m, 0.09)
        roof = emblem_colour(site.plan.kind) if site.is_place else Colour.TERRACOTTA
        parts = [
            lathe([(1, -0.5), (1, 1)], Colour.CREAM, 4, faceted=True),
            lathe([(1.2, 1), (0, 1.9)], roof, 4, faceted=True),
        ]
        shape = join(parts).stretched(x_m, high_m, z_m).turned(site.spot.heading_rad)
    return shape.glowing(0.6).at(*_site_on_model(park, site))


def _map(park: Park) -> Picture:
    heights = park.land.heights
    half_m = heights.side_m / 2
    x, z = np.meshgrid(*[np.linspace(-half_m, half_m, MAP_PX // 2)] * 2)
    up_m = heights.at(x, z)
    slope = sum(np.gradient(up_m, 4 * half_m / MAP_PX))
    grass = blend(Colour.GRASS, Colour.GRASS_DRY, 1.1 * up_m / max(float(up_m.max()), 1.0))
    grass *= np.clip(1 + 0.7 * slope, 0.75, 1.15)[..., None]
    shore = blend(Colour.SAND, grass, (up_m - BEACH_HEIGHT_M) * 3)
    water = blend(Colour.SHALLOWS, Colour.DEEP_WATER, (WATER_LEVEL_M - up_m) / 3)
    ground = np.where(up_m[..., None] < WATER_LEVEL_M, water, shore)
    sketch = Sketch((-half_m,) * 2, (half_m,) * 2, MAP_PX / heights.side_m)
    for kind, paint in _TREES.items():
        columns, rows = ((park.plants[kind][:, :2] / half_m + 1) * (len(x) - 1) / 2).astype(int).T
        ground[rows.clip(0, len(x) - 1), columns.clip(0, len(x) - 1)] = blend(
            paint, Colour.GRASS_LUSH, 0.4
        )
    pixels = Image.fromarray((255 * ground.clip(0, 1)).astype(np.uint8)).convert("RGBA")
    sketch.lay(np.asarray(pixels), (0, 0), heights.side_m)
    for share, paint in ((1 / 120, Colour.TERRACOTTA), (1 / 190, Colour.CLOUD)):
        for path in park.land.paths.paths:
            points = [*path.points[::4].tolist(), path.points[-1].tolist()]
            sketch.line(
                [(east, -south) for east, _, south in points], share * heights.side_m, paint
            )
    return sketch.picture()
