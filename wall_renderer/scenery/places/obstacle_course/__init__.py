"""The obstacle course: its circuit, and the fair round it."""

from park_world.park import Park
from park_world.sites import Site
from wall_renderer.scenery.exhibit import Exhibit
from wall_renderer.scenery.parts.modelling.diorama import Diorama
from wall_renderer.scenery.parts.modelling.mounting import together
from wall_renderer.scenery.places.obstacle_course import circuit, fair


def outside(park: Park, site: Site) -> Exhibit:
    course, grounds = Diorama("circuit", 85.0, 320.0), Diorama("fair", 80.0, 450.0)
    circuit.lay_out(course)
    fair.set_up(grounds, site.title)
    return together(course.exhibit(), grounds.exhibit())
