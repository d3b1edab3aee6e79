"""The ball field: its diamond, and all that stands round it."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.mounting import together
from wall_renderer.scenery.places.ball_field import buildings, diamond


def outside(park: Park, site: Site) -> Exhibit:
    field, front = Diorama("diamond", 100.0, 600.0), Diorama("stands", 80.0, 400.0)
    diamond.lay_out(field)
    buildings.build(front, site.title)
    return together(field.exhibit(), front.exhibit())
