"""From a scenario's cue to the figure that is meant."""

import math
from typing import TYPE_CHECKING, cast

from park_director.life.errands import Errand
from park_director.life.figures import Figure
from park_director.scenarios import CannotError, Cue, Location, Task
from park_world import routes

if TYPE_CHECKING:
    from park_director.life.life import Life

SLOWEST_M_S, FASTEST_AFOOT_M_S, FASTEST_M_S = 0.5, 6.0, 10.0


def life_of(cue: Cue) -> "Life":
    return cast("Life", cue.world)


def figure_of(cue: Cue, who: str = "") -> Figure:
    figure = life_of(cue).figures.by_id.get(who or cue.who)
    if figure is None or figure.is_lent:
        raise CannotError("only a figure of the park's life can do that")
    return figure


def task_of(cue: Cue, errand: Errand) -> Task:
    """The cue's figure drops what it was doing, for this."""
    errands, figure = life_of(cue).errands, figure_of(cue)
    task = cue.task(lambda: errands.cancel(figure, errand))
    errands.begin(figure, errand, task)
    return task


def footing_at(cue: Cue, spot: Location) -> routes.Location:
    park = life_of(cue).park
    within = spot.locale in park.locales and math.hypot(*spot.position) < park.land.heights.side_m
    place = routes.Location(spot.locale, spot.position)
    if not within or (found := routes.footing_near(park, place, 4.0, 0.55)) is None:
        raise CannotError("there is no room to stand there")
    return found


def possible_m_s(figure: Figure, speed_m_s: float) -> float:
    most_m_s = FASTEST_M_S if figure.person.look.vehicle else FASTEST_AFOOT_M_S
    return min(max(speed_m_s, SLOWEST_M_S), most_m_s)
