"""The looks of the folly: a mock ruin, grown over with ivy."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.places.folly.chapel import chapel
from wall_renderer.scenery.places.folly.ramparts import ramparts
from wall_renderer.scenery.places.folly.tower import tower


def outside(park: Park, site: Site) -> Exhibit:
    scene = Diorama(site.plan.kind, near_m=80.0, far_m=2500.0)
    for model in (ramparts, chapel, tower):
        model(scene)
    return scene.exhibit()
