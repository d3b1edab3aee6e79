"""The looks of the Little House: a thatched cottage, its garden, and its one room."""

from dataclasses import replace

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Air, Exhibit
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.places.little_house.cottage import cottage
from wall_renderer.scenery.places.little_house.kitchen import kitchen
from wall_renderer.scenery.places.little_house.parlour import parlour
from wall_renderer.scenery.places.little_house.room import room
from wall_renderer.scenery.places.little_house.toys import toys
from wall_renderer.scenery.places.little_house.yard import yard

_FIRELIT = Air(from_above=(0.33, 0.32, 0.38), from_below=(0.28, 0.25, 0.27), key=(0.14, 0.13, 0.13))


def outside(park: Park, site: Site) -> Exhibit:
    scene = Diorama(site.plan.kind, near_m=62.0, far_m=500.0)
    cottage(scene)
    yard(scene)
    return scene.exhibit()


def inside(park: Park, site: Site) -> Exhibit:
    scene = Diorama(site.plan.kind, near_m=200.0)
    for model in (room, parlour, kitchen, toys):
        model(scene)
    return replace(scene.exhibit(), air=_FIRELIT)
