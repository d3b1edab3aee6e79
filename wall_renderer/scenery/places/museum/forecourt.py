"""Before the museum: paving, the ramp to the portico, and a pool on each side."""

import numpy as np

from park_world.plans.kit import rectangle
from park_world.plans.places import museum as plan
from wall_renderer.palette import Colour
from wall_renderer.scenery.exhibit import Exhibit, Piece, copies_at
from wall_renderer.scenery.parts.building.masonry import balustrade, lid, moulded, pedestal
from wall_renderer.scenery.parts.building.ramps import ramp_deck, ramp_sides
from wall_renderer.scenery.parts.building.waterworks import WATER_M, basin, jets
from wall_renderer.scenery.parts.materials.urban import chequer, courses
from wall_renderer.scenery.parts.modelling.lighting import POOL_LIGHT, lights
from wall_renderer.scenery.parts.modelling.mounting import painted, tiled
from wall_renderer.scenery.places.museum.sculptures import torchbearer
from wall_renderer.scenery.shapes import Look, join


def forecourt() -> Exhibit:
    x, front_m = plan.PORTICO_HALF_M, plan.PORTICO_Z_M
    outline = [(-x, plan.FRONT_Z_M), (-x, front_m), (x, front_m), (x, plan.FRONT_Z_M)]
    podium = moulded(
        outline, [(0.15, -0.2), (0.15, plan.PODIUM_M), (0, plan.PODIUM_M)], Colour.STONE
    )
    porch = lid(
        rectangle((-x, plan.FRONT_Z_M - 0.4), (x, front_m))[::-1], plan.PODIUM_M, Colour.STONE
    )
    court = lid(rectangle(*plan.COURT)[::-1], plan.COURT_M, Colour.STONE)
    rails = join([ramp_sides(*plan.RAMP_EDGES), *map(balustrade, plan.PORTICO_RAILS)])
    left, right = (edge * (0.55, 1, 1) + (0, 0.015, 0) for edge in plan.RAMP_EDGES)
    to_door = [np.array([edge[-1], (*edge[-1, :2], plan.FRONT_Z_M)]) for edge in (left, right)]
    carpet = join([ramp_deck(left, right), ramp_deck(*to_door)])
    statue = join([pedestal(1.0, 1.7, Colour.CREAM), torchbearer(Colour.TEAL).at(y=1.7)])
    pools = [(across, 0.0, z) for across, z in plan.POOLS_XZ]
    basins = (
        Look(join([basin(plan.POOL_M, 16), statue]), within_m=80),
        Look(basin(plan.POOL_M, 7), within_m=120),
    )
    return Exhibit(
        (
            Piece((Look(join([podium, rails]), within_m=70), Look(podium, within_m=160))),
            Piece(basins, copies_at(pools)),
        ),
        (
            painted(
                courses(Colour.STONE, 3, 4),
                tiled(join([court, ramp_deck(*plan.RAMP_EDGES)]), 3),
                within_m=160,
            ),
            painted(chequer(Colour.GRAVEL, Colour.TERRACOTTA), tiled(porch, 2.0), within_m=120),
            painted(courses(Colour.CORAL, 1, 2, Colour.CORAL), tiled(carpet, 3), within_m=120),
        ),
        lights([(across, 1.2, z + 1.6) for across, _, z in pools], 6, 1.2, POOL_LIGHT),
        tuple(jets(at, 10, (2.5, WATER_M), 1.5, (0.9, WATER_M)) for at in pools),
    )
