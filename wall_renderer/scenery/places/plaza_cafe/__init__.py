"""The cafe: a pavilion with a counter and a jazz corner, and its terraces."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.mounting import together
from wall_renderer.scenery.places.plaza_cafe.counter import counter
from wall_renderer.scenery.places.plaza_cafe.jazz import jazz_corner
from wall_renderer.scenery.places.plaza_cafe.pavilion import pavilion
from wall_renderer.scenery.places.plaza_cafe.terrace import deck, terrace


def outside(park: Park, site: Site) -> Exhibit:
    return together(terrace(), deck(), pavilion(site.title), counter(), jazz_corner())
