"""What the sign over each door shows: the place beside its obelisk, or else the country there."""

from dataclasses import dataclass

import numpy as np

from park_world.land import WATER_LEVEL_M
from park_world.park import Park
from park_world.plans.kit import arc
from park_world.sites import Site
from park_world.things import PLANT_RADII_M, SHRUBS
from wall_renderer.palette import Colour
from wall_renderer.scenery.emblems import emblem, emblem_colour
from wall_renderer.scenery.sketch import Picture, Sketch, bow, mirrored

NEAR_M = 60.0
TREES_IN_A_WOOD = 70  # within that distance
_BADGE_PX = 256


@dataclass(frozen=True, eq=False)
class Destination:
    title: str
    colour: Colour
    badge: Picture


def destinations(park: Park, locale: str) -> list[Destination]:
    """In the order of the doors."""
    kinds = {site.title: site.plan.kind for site in park.sites if not site.plan.shared}
    return [
        Destination(site.title, emblem_colour(kind), emblem(kind, _BADGE_PX))
        if (kind := kinds.get(site.title))
        else _in_the_country(park, site)
        for site in park.sites
        if site.locale == locale
    ]


def _in_the_country(park: Park, site: Site) -> Destination:
    around = np.array(arc(NEAR_M, centre=site.spot.xz))
    trees = np.vstack([park.plants[kind][:, :2] for kind in PLANT_RADII_M if kind not in SHRUBS])
    if park.land.heights.at(around[:, 0], around[:, 1]).min() < WATER_LEVEL_M:
        colour, draw = Colour.DEEP_WATER, _waves
    elif (np.hypot(*(trees - site.spot.xz).T) < NEAR_M).sum() >= TREES_IN_A_WOOD:
        colour, draw = Colour.LEAF_DARK, _fir
    else:
        colour, draw = Colour.AMBER, _flower
    sketch = Sketch((-1, -1), (1, 1), _BADGE_PX / 2)
    sketch.disc((0, 0), 1.0, Colour.CLOUD)
    sketch.disc((0, 0), 0.9, colour)
    draw(sketch)
    return Destination(site.title, colour, sketch.picture())


def _waves(sketch: Sketch) -> None:
    for y in (-0.36, 0.0, 0.36):
        ripple = [(x, y + 0.09 * np.sin(10 * x)) for x in np.linspace(-0.58, 0.58, 24)]
        sketch.line(ripple, 0.13, Colour.CLOUD)


def _fir(sketch: Sketch) -> None:
    boughs = [(0, 0.72), (0.3, 0.25), (0.15, 0.25), (0.42, -0.1), (0.24, -0.1), (0.54, -0.45)]
    sketch.polygon(mirrored([*boughs, (0.09, -0.45), (0.09, -0.68)]), Colour.CLOUD)


def _flower(sketch: Sketch) -> None:
    for petal in bow((0, 0), 0.42, points=7):
        sketch.disc(petal, 0.22, Colour.CLOUD)
    sketch.disc((0, 0), 0.22, Colour.CORAL)
