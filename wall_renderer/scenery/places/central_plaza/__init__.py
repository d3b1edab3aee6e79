"""The village square where every visit begins."""

from park_world.park import Park
from park_world.plans.places.central_plaza import CAROUSEL
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.fittings.carousel import carousel
from wall_renderer.scenery.parts.modelling.mounting import together
from wall_renderer.scenery.places.central_plaza.fair import bandstand, garlands, gateway, stalls
from wall_renderer.scenery.places.central_plaza.fountain import fountain
from wall_renderer.scenery.places.central_plaza.paving import paving
from wall_renderer.scenery.places.central_plaza.shops import shops
from wall_renderer.scenery.places.central_plaza.tower import tower


def outside(park: Park, site: Site) -> Exhibit:
    buildings = (shops(), tower(), bandstand(), stalls(), gateway(site.title))
    return together(paving(), *buildings, fountain(), carousel(CAROUSEL), garlands())
