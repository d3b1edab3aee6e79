"""The looks of the Poet's Grove: old trees hung with lanterns and pages, round a still pool."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.places.poets_grove.circle import circle
from wall_renderer.scenery.places.poets_grove.verses import verses
from wall_renderer.scenery.places.poets_grove.wood import gateways, wood


def outside(park: Park, site: Site) -> Exhibit:
    scene = Diorama(site.plan.kind, near_m=60.0, far_m=2500.0)
    wood(scene)
    gateways(scene, site.title)
    circle(scene)
    verses(scene)
    return scene.exhibit()
