"""The obelisks, which all look alike, and the starry room that they share."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.places.obelisk.destinations import destinations
from wall_renderer.scenery.places.obelisk.needle import needle
from wall_renderer.scenery.places.obelisk.room import room


def outside(park: Park, site: Site) -> Exhibit:
    return needle()


def inside(park: Park, site: Site) -> Exhibit:
    return room(destinations(park, site.locale))
