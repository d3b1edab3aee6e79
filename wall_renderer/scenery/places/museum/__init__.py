"""The museum: its portico and dome, and the galleries within."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.mounting import together
from wall_renderer.scenery.places.museum.collection import collection
from wall_renderer.scenery.places.museum.dinosaur import dinosaur
from wall_renderer.scenery.places.museum.dome import dome
from wall_renderer.scenery.places.museum.facade import facade
from wall_renderer.scenery.places.museum.forecourt import forecourt
from wall_renderer.scenery.places.museum.galleries import galleries
from wall_renderer.scenery.places.museum.hall import hall
from wall_renderer.scenery.places.museum.hanging import hanging


def outside(park: Park, site: Site) -> Exhibit:
    return together(forecourt(), facade(site.title), dome())


def inside(park: Park, site: Site) -> Exhibit:
    return together(galleries(), hall(), hanging(), dinosaur(), collection())
