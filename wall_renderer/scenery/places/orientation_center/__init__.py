"""The rotunda on the hill, and its model of the park."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.mounting import together
from wall_renderer.scenery.places.orientation_center.model import model
from wall_renderer.scenery.places.orientation_center.rotunda import rotunda


def outside(park: Park, site: Site) -> Exhibit:
    return together(rotunda(site.title), model(park))
