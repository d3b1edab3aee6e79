"""The obelisks, which all look alike, and the starry room that they share."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.places.obelisk.needle import needle
from wall_renderer.scenery.places.obelisk.room import Destination, room


def outside(park: Park, site: Site) -> Exhibit:
    return needle()


def inside(park: Park, site: Site) -> Exhibit:
    kinds = {each.title: each.plan.kind for each in park.sites if not each.plan.shared}
    obelisks = [each for each in park.sites if each.locale == site.locale]
    return room(
        [Destination(each.title, kinds.get(each.title, site.plan.kind)) for each in obelisks]
    )
