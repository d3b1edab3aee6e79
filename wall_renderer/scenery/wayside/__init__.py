"""The looks of what is passed on the way: sights, bridges and signposts.

A sight of kind "water-mill" is modelled by `water_mill(scene)`, in the module of its subject.
"""

from importlib import import_module

from park_world.land import WATER_LEVEL_M
from park_world.park import Park
from park_world.plans.wayside import SUBJECTS
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.diorama import Diorama

_SEEN_FROM = 26.0  # times its height
_AT_LEAST_FROM_M = 120.0


def wayside_exhibit(park: Park, site: Site) -> Exhibit:
    """In the coordinates of its plan."""
    plan = site.plan
    height_m = 2 * plan.outside.viewpoint.target[1] if plan.outside.viewpoint else 0.0
    scene = Diorama(site.name, far_m=max(_SEEN_FROM * height_m, _AT_LEAST_FROM_M))
    model = getattr(import_module(f"{__name__}.{SUBJECTS[plan.kind]}"), plan.kind.replace("-", "_"))
    if plan.setting == "shore":
        model(scene, water_m=WATER_LEVEL_M - site.spot.position[1])
    else:
        model(scene)
    return scene.exhibit()
