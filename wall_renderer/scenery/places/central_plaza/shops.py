"""The crescent of gabled houses, each with a shop below."""

from dataclasses import dataclass

import numpy as np

from character_data.rotations import Z_AXIS
from park_world.plans.places.central_plaza import HOUSE_M, HOUSES
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece, copies_at
from wall_renderer.scenery.furniture import posy
from wall_renderer.scenery.lettering import lettering
from wall_renderer.scenery.parts.building.masonry import (
    Profile,
    finial,
    gable,
    ledge,
    moulded,
    oblong,
    pier,
    plate,
    repeated,
    spaced,
    stood,
)
from wall_renderer.scenery.parts.fittings.festive import awning, bulbs
from wall_renderer.scenery.parts.materials.rustic import shingles
from wall_renderer.scenery.parts.materials.urban import panes
from wall_renderer.scenery.parts.modelling.lighting import lights
from wall_renderer.scenery.parts.modelling.mounting import painted, panel, tiled
from wall_renderer.scenery.places.central_plaza import wares
from wall_renderer.scenery.shapes import Look, Paint, Shape, blend, faces, join, shaded
from wall_renderer.scenery.sketch import Picture, Sketch
from wall_renderer.scenery.sprites import Sprite

SHOP_M, STOREY_M, RIDGE_M = 4.2, 2.5, 3.1
WINDOW_M = (0.9, 1.45)
_HALF_M, _DEPTH_M = HOUSE_M[0] / 2, HOUSE_M[1]
# The right edges of gables, as shares of the half width and metres above the eaves.
PLAIN: Profile = ((1, 0), (0, RIDGE_M))
STEPPED: Profile = tuple(
    (share, 0.95 * (step + up)) for step, share in enumerate((1, 0.76, 0.52, 0.26)) for up in (0, 1)
)
BELL: Profile = ((1, 0), (1, 0.6), (0.7, 1.2), (0.5, 2.1), (0.46, 3), (0.3, 3.6), (0, 3.9))


@dataclass(frozen=True)
class Shop:
    sign: str
    ware: wares.Ware
    plaster: Paint
    woodwork: Colour
    storeys: int  # above the shop
    gable: Profile  # under a plain one, the wall is half-timbered

    @property
    def eaves_m(self) -> float:
        return SHOP_M + self.storeys * STOREY_M


def _washed(colour: Colour, share: float) -> Paint:
    return blend(colour, Colour.CREAM, share)


SHOPS = (
    Shop("Cycles", wares.bicycle, _washed(Colour.GOLD, 0.25), Colour.TEAL, 1, BELL),
    Shop("Books", wares.books, Colour.CREAM, Colour.LEAF_DARK, 2, PLAIN),
    Shop("Sweets", wares.lollipop, _washed(Colour.BLOSSOM, 0.1), Colour.CORAL, 1, STEPPED),
    Shop("Hats", wares.hat, _washed(Colour.SKY_HIGH, 0.35), Colour.IRON, 2, BELL),
    Shop("Toys", wares.teddy, _washed(Colour.CORAL, 0.22), Colour.TEAL, 2, STEPPED),
    Shop("Bakery", wares.loaf, Colour.CREAM, Colour.RUST, 1, PLAIN),
    Shop("Flowers", wares.bouquet, _washed(Colour.TEAL, 0.45), Colour.CORAL, 2, BELL),
    Shop("Kites", wares.kite, _washed(Colour.AMBER, 0.3), Colour.DEEP_WATER, 1, STEPPED),
    Shop("Cakes", wares.cake, _washed(Colour.LAVENDER, 0.55), Colour.LEAF_DARK, 2, PLAIN),
)


def shops() -> Exhibit:
    pieces, windows, displays, signs, roofs = [], [], [], [], []
    for number, (shop, spot) in enumerate(zip(SHOPS, HOUSES, strict=True)):
        mass, sills = join([_walls(shop), _roof(shop)]), _sills(shop)
        blooms = np.array([(x + dx, y - 0.1, 0.2) for x, y, _ in sills for dx in (-0.25, 0.25)])
        flowers = posy(blooms, (Sprite.POPPY, Sprite.DAISY, Sprite.POPPY), 0.3)
        front = join([mass, _gable(shop), _shopfront(shop)])
        looks = (
            Look(join([front, _dressings(shop)]), flowers, 50),
            Look(front, within_m=90),
            Look(join([mass, _gable_face(shop)])),
        )
        pieces.append(Piece(looks, copies_at(spot.position, spot.heading_rad)))
        windows.append(stood(_windows(shop), spot))
        displays.append(
            stood(panel(*wares.WINDOW_M, number, len(SHOPS)).at(-0.75, 0.7, 0.17), spot)
        )
        signs.append(stood(panel(4.2, 0.7, number, len(SHOPS)).at(0, 3.25, 0.17), spot))
        roofs.append(stood(tiled(_roof(shop), 3.2), spot))
    lamps = [(0, 2.2, 1.9), (0, 6.2, 3.0)]
    return Exhibit(
        tuple(pieces),
        (
            painted(shingles(Colour.TERRACOTTA).pixels, join(roofs), within_m=45),
            painted(panes(2, 3, Colour.CORAL), join(windows), 1.0, 240),
            painted(
                np.vstack([wares.display(shop.ware) for shop in SHOPS]), join(displays), 1, 120
            ),
            painted(np.vstack([_sign(shop) for shop in SHOPS]), join(signs), 0.6, 75),
        ),
        tuple(light for spot in HOUSES for light in lights(lamps, 7, 1.5, on=spot)),
    )


def _walls(shop: Shop) -> Shape:
    walls = moulded(oblong(*HOUSE_M), [(0, 0), (0, shop.eaves_m)], shop.plaster)
    ends = [(_HALF_M, 0, -_DEPTH_M), (-_HALF_M, 0, -_DEPTH_M), (0, RIDGE_M, -_DEPTH_M)]
    return join([walls.at(z=-_DEPTH_M / 2), faces(ends, shop.plaster).at(y=shop.eaves_m)])


def _roof(shop: Shop) -> Shape:
    front_m, back_m = 0.5 if shop.gable is PLAIN else -0.2, -_DEPTH_M - 0.3
    x, y = _HALF_M + 0.2, -0.2 * RIDGE_M / _HALF_M
    half_m = (front_m - back_m) / 2
    slope = faces(
        [(x, y, half_m), (x, y, -half_m), (0, RIDGE_M, -half_m), (0, RIDGE_M, half_m)],
        Colour.TERRACOTTA,
    )
    return slope.around(2).at(0, shop.eaves_m + 0.05, front_m - half_m)


def _edge(shop: Shop) -> list[tuple[float, float]]:
    return [(share * _HALF_M, shop.eaves_m + up_m) for share, up_m in shop.gable]


def _gable_face(shop: Shop) -> Shape:
    top = [(-_HALF_M, 0, 0), (_HALF_M, 0, 0), (0, shop.gable[-1][1], 0)]
    return faces(top, shop.plaster).at(y=shop.eaves_m).two_sided()


def _gable(shop: Shop) -> Shape:
    edge = np.array([(x, y, 0.0) for x, y in _edge(shop)])
    outline = np.vstack([edge, edge[::-1][int(edge[-1, 0] == 0) :] * (-1, 1, 1)])
    plain = shop.gable is PLAIN
    out_m, trim = (0.52, shop.woodwork) if plain else (0.08, Colour.CREAM)
    inner = outline * (0.93, 1, 1) - (0, 0.24, 0)
    coping = faces(np.stack([inner[:-1], outline[:-1], outline[1:], inner[1:]], axis=1), trim)
    chimney = pier(0.7, 0.7, [(0, 0), (0, 2.4), (0.1, 2.4), (0.1, 2.65)], Colour.STONE)
    parts = [
        gable(_edge(shop), 0.3, shop.plaster, Colour.CREAM),
        coping.at(0, 0.06, out_m),
        bulbs(spaced(outline, 1.2) + np.array([0, 0.05, out_m + 0.06])),
        chimney.at(1.2, shop.eaves_m + 1.2, -3.6),
        finial(0.9).at(0, edge[-1, 1], -0.15),
    ]
    if plain:
        roof = _roof(shop)
        parts.append(faces(roof.positions.reshape(2, 4, 3)[:, ::-1], shaded(Colour.WOOD, 0.2)))
    return join(parts)


def _shopfront(shop: Shop) -> Shape:
    return join(
        [
            ledge(HOUSE_M[0] - 0.2, SHOP_M - 0.15, 0.12, shop.woodwork),
            ledge(HOUSE_M[0], 0.16, 0.3, Colour.CREAM).at(y=SHOP_M - 0.15),
            ledge(3.3, 0.1, 0.28, Colour.CREAM).at(-0.75, 0.6),
            plate(1.05, 0, 2.35, 2.7, Colour.CREAM).at(z=0.14),
            plate(1.15, 0, 2.25, 2.6, shaded(shop.woodwork, 0.4)).at(z=0.16),
            awning(HOUSE_M[0] - 0.5, 1.1, 0.45, (shop.woodwork, Colour.CREAM)).at(0, 3.2, 0.12),
        ]
    )


def _sills(shop: Shop) -> list[tuple[float, float, float]]:
    across = (-1.3, 1.3) if shop.storeys == 1 else (-1.6, 0.0, 1.6)
    return [(x, SHOP_M + 0.6 + n * STOREY_M, 0.0) for n in range(shop.storeys) for x in across]


def _dressings(shop: Shop) -> Shape:
    """Frames, window boxes, shutters and timbers."""
    x, top_m = WINDOW_M[0] / 2, WINDOW_M[1]
    frame = plate(-x - 0.12, -0.1, x + 0.12, top_m + 0.14, Colour.CLOUD).at(z=0.05)
    trough = [(-0.6, 0), (-0.6, 0.32), (0.6, 0.32), (0.6, 0)]
    window = [frame, moulded(trough, [(-0.1, -0.3), (0, 0)], shop.woodwork)]
    if shop.storeys == 1:
        window.append(plate(-0.22, 0, 0.22, top_m, shop.woodwork).at(z=0.06).pair(x + 0.34))
    parts = [repeated(join(window), _sills(shop)), frame.at(y=shop.eaves_m + 0.45)]
    rear = (oblong(*HOUSE_M) - (0, _DEPTH_M / 2))[1:]
    parts += [
        _behind(shop, frame),
        moulded(rear, [(0.05, 0), (0.05, 0.8)], shop.woodwork),
        *(
            moulded(rear, [(0.04, y - 0.2), (0.04, y)], Colour.CREAM)
            for y in (SHOP_M, shop.eaves_m)
        ),
    ]
    if shop.gable is PLAIN:
        floors_m = SHOP_M + STOREY_M * np.arange(1, shop.storeys + 1)
        posts_m = (-2.55, 0, 2.55) if shop.storeys == 1 else (-2.55, -0.8, 0.8, 2.55)
        brace = plate(-0.08, 0, 0.08, 1.45, Colour.BARK)
        timbers = [
            *(plate(-_HALF_M, y - 0.1, _HALF_M, y + 0.1, Colour.BARK) for y in floors_m),
            *(plate(at - 0.1, SHOP_M, at + 0.1, shop.eaves_m, Colour.BARK) for at in posts_m),
            *(brace.turned(-side * 0.7, Z_AXIS).at(side * 0.7, shop.eaves_m) for side in (-1, 1)),
        ]
        parts.append(join(timbers).at(z=0.03))
    else:
        parts.append(ledge(HOUSE_M[0], 0.16, 0.14, Colour.CREAM).at(y=shop.eaves_m))
    return join(parts)


def _behind(shop: Shop, window: Shape) -> Shape:
    """Two on each storey of the sides and the back."""
    heights_m = (1.3, *sorted({y for _, y, _ in _sills(shop)}))
    storeys = repeated(window.pair(1.3), [(0, y, 0) for y in heights_m])
    return join(
        storeys.at(z=out_m).turned(turn * np.pi / 2).at(z=-_DEPTH_M / 2)
        for turn, out_m in ((1, _HALF_M), (2, _DEPTH_M / 2), (3, _HALF_M))
    )


def _windows(shop: Shop) -> Shape:
    pane = panel(*WINDOW_M).at(z=0.09)
    upstairs = repeated(pane, [*_sills(shop), (0, shop.eaves_m + 0.45, 0)])
    return join([upstairs, panel(0.8, 1.3).at(1.7, 1.15, 0.19), _behind(shop, pane)])


def _sign(shop: Shop) -> Picture:
    sketch = Sketch((-3, -0.5), (3, 0.5), 56, shaded(shop.woodwork, 0.45))
    sketch.lay(lettering(shop.sign, 112, Colour.CREAM, serif=True), (0, 0), 1.0)
    for x in (-2.45, 2.45):
        sketch.disc((x, 0), 0.14, Colour.GOLD)
    return sketch.picture()
