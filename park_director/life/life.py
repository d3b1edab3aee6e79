"""The simulation as a whole. The same seed and the same inputs give the same run."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from network_layer import derived_id
from park_director.crowd import Crowd, Mode, Mover, network_of
from park_director.crowd.courses import flat
from park_director.crowd.people import PERSON_M
from park_director.life import cast
from park_director.life.acts.ball_game import BallGame
from park_director.life.acts.company import Company
from park_director.life.errands import Errands
from park_director.life.figures import Figure, Figures
from park_director.life.inputs import Inputs
from park_director.life.population import Population
from park_director.life.sight import Sight
from park_director.life.verbs import life_registry
from park_director.scenarios import VISITOR, Engine, Location, Someone, built_in, obey
from park_world import Park, Spot, routes

ROUTINES, ACTS = (Path(__file__).parent / name for name in ("routines", "acts"))
MOST_FIGURES, MOST_EXTRAS = 400, 64
BUSYNESS, FIGURES, BELL = "busyness", "figures", "bell"
_BELL_HEARD_M = 22.0


class Life:
    """It is its scenarios' `World`. `remembered` is where figures were under the last leader."""

    def __init__(
        self,
        park: Park,
        figures: int,
        seed: int,
        remembered: Mapping[str, tuple[str, Spot]] | None = None,
        *,
        acts: bool = False,
    ) -> None:
        self.most = max(figures, MOST_FIGURES)
        network = network_of(park)
        self.crowd, self.figures = Crowd(network, self.most + MOST_EXTRAS, seed), Figures()
        self.registry, self.sight = life_registry(), Sight(network)
        self.engine = engine = Engine(self, seed)
        self.errands = Errands(self.crowd, self.figures, engine.is_free)
        self.population = Population(self.errands, engine, self.sight, figures, remembered or {})
        self.company = Company(self)
        self.ball_game: BallGame | None = None
        folders = (ROUTINES, ACTS) if acts else (ROUTINES,)
        for chart in (each for folder in folders for each in built_in(folder, self.registry)):
            if chart.name == BUSYNESS:
                chart.dials[FIGURES] = replace(chart.dials[FIGURES], start=figures, high=self.most)
            engine.load(chart)
        self.refusals: list[str] = []  # of this tick's orders
        self._movers: dict[str, Mover] = {}
        self._visitors: dict[str, Someone] = {}
        self._someones: dict[int, Someone] = {}
        self._near: dict[tuple[Location, float], list[Someone]] = {}
        self._lent: frozenset[str] = frozenset()

    def step(self, inputs: Inputs) -> None:
        """Movers and lookouts count only in the ticks in which the crowd `looks_round`."""
        self.figures.begin_tick(inputs.clock_s)
        if inputs.lent != self._lent:
            self._lend(inputs.lent, inputs.movers)
        if self.crowd.looks_round:
            self._look(inputs)
        self.refusals = [why for order in inputs.orders if (why := obey(self.engine, order))]
        self.population.step()
        self.engine.step()
        others = (
            [
                m
                for m in self._movers.values()
                if m.id not in self.figures.by_id or m.id in self._lent
            ]
            if self.crowd.looks_round
            else []
        )
        for number, got_there in self.crowd.step(others):
            self.errands.arrived(number, got_there)

    def refurnish(self, park: Park) -> None:
        """The same park, with other models in it."""
        self.crowd.planner.park = park

    def digest(self) -> str:
        """Equal for two runs that are in the same state."""
        people, state = self.crowd.people, hashlib.sha256()
        for values in (people.mode, people.locale, people.at, people.y, people.heading_rad):
            state.update(values.tobytes())
        for figure in self.figures.by_id.values():
            states = [sorted(each.states) for each in self.engine.machines_of(figure.id)]
            state.update(repr((figure.id, figure.properties, states)).encode())
        return state.hexdigest()

    def _look(self, inputs: Inputs) -> None:
        before, side_m = self._movers, self.park.land.heights.side_m
        self._movers = {
            each.id: each
            for each in inputs.movers
            if each.locale in self.crowd.locales and math.hypot(*each.position) < 2 * side_m
        }
        self._someones, self._near = {}, {}
        self.sight.visitors = visitors = [m for m in self._movers.values() if m.is_visitor]
        self.sight.lookouts = inputs.lookouts
        self._visitors = {each.id: _as_someone(each, (VISITOR,)) for each in visitors}
        for each in visitors:
            if each.id in before and each.bell_at_s != before[each.id].bell_at_s:
                for hearer in self.near(self._visitors[each.id].at, _BELL_HEARD_M):
                    self.engine.press(hearer.id, BELL, by=each.id)

    def _lend(self, lent: frozenset[str], movers: Sequence[Mover]) -> None:
        """One that comes back goes on from where it was last among the movers."""
        where = self._movers | {m.id: m for m in movers if m.locale in self.crowd.locales}
        for figure in list(self.figures.by_id.values()):
            if figure.id in lent and not figure.is_lent:
                figure.is_lent, figure.is_leaving = True, False
                self.engine.set_away(figure.id, True)
                self.errands.forget(figure)
                self.crowd.remove(figure.number)
                self.figures.show(figure, watching="")
            elif figure.is_lent and figure.id not in lent:
                self._take_back(figure, where.get(figure.id))
        self._lent, self._someones, self._near = lent, {}, {}

    def _take_back(self, figure: Figure, mover: Mover | None) -> None:
        who, number = figure.person, figure.number
        place = (
            routes.Location(mover.locale, mover.position)
            if mover
            else self.crowd.planner.location(number)
        )
        spot = Spot(place.position, mover.heading_rad if mover else 0.0)
        self.crowd.put(number, place.locale, spot, rides=bool(who.look.vehicle), size=who.scale)
        figure.is_lent = False
        self.figures.show(figure, steps=None)
        self.population.find_feet(figure)
        self.engine.set_away(figure.id, False)
        self.errands.rejoin(figure)

    # What scenarios see.

    @property
    def park(self) -> Park:
        return self.crowd.planner.park

    def visitors(self) -> Sequence[Someone]:
        return list(self._visitors.values())

    def find(self, who: str) -> Someone | None:
        if (figure := self.figures.by_id.get(who)) and not figure.is_lent:
            return self._someone(figure)
        mover = self._movers.get(who)
        return self._visitors.get(who) or (mover and _as_someone(mover, ()))

    def near(self, at: Location, radius_m: float) -> Sequence[Someone]:
        if (at, radius_m) not in self._near:
            people, figures = self.crowd.people, self.figures.by_number
            away_m = np.abs(people.at - flat(at.position))
            here = (people.locale == self.crowd.locales.get(at.locale)) & (
                people.mode != Mode.ABSENT
            )
            rows = np.flatnonzero(here & (away_m <= radius_m))
            rows = rows[np.argsort(away_m[rows], kind="stable")]
            self._near[at, radius_m] = [self._someone(figures[row]) for row in rows.tolist()]
        return self._near[at, radius_m]

    def in_view(self, at: Location) -> bool:
        return self.sight.in_view(routes.Location(at.locale, at.position))

    def summon(self, sort: str, at: Location, random: Random) -> str | None:
        place = routes.footing_near(self.park, routes.Location(at.locale, at.position), 3.0)
        number = self._spare_number()
        if number is None or place is None or not self.crowd.has_room(place, 1.0):
            return None
        look = cast.look_for(sort, random.randrange(1000))
        name = f"{'Cyclist' if look.vehicle else 'Walker'} {number + 1}"
        who_id = derived_id(cast.PASSER_BY, "extra", str(self.figures.tick), str(number))
        who = cast.Person(
            who_id,
            name,
            (
                sort
                if sort in cast.SORTS and sort not in (cast.PASSER_BY, cast.COMPANION)
                else cast.WALKER,
                cast.PASSER_BY,
            ),
            look,
        )
        return self.bring_on(who, place.locale, Spot(place.position, at.heading_rad)).id

    def bring_on(self, who: cast.Person, locale: str, spot: Spot) -> Figure:
        """One more figure, beyond the busyness. It begins the routines that are for its sorts."""
        if (number := self._spare_number()) is None:
            raise ValueError(f"the park has room for {MOST_EXTRAS} extras")
        self._near = {}
        return self.population.enter(number, who, locale, spot)

    def adopt(self, who: str, sort: str) -> bool:
        mover, number = self._movers.get(who), self._spare_number()
        if mover is None or number is None or not mover.may_be_led or sort == cast.CYCLIST:
            return False
        person = cast.Person(who, "", (sort,), cast.Look(""), mover.radius_m / PERSON_M)
        spot = Spot(mover.position, mover.heading_rad)
        self.population.enter(number, person, mover.locale, spot, adopted=True)
        self._lent -= {who}
        return True

    def dismiss(self, who: str) -> None:
        if figure := self.figures.by_id.get(who):
            self.population.remove(figure)
            self._someones, self._near = {}, {}

    @property
    def has_room_for_an_extra(self) -> bool:
        return self._spare_number() is not None

    def _spare_number(self) -> int | None:
        spare = range(self.most, self.most + MOST_EXTRAS)
        return next((number for number in spare if number not in self.figures.by_number), None)

    def _someone(self, figure: Figure) -> Someone:
        found = self._someones.get(number := figure.number)
        if found is None or found.id != figure.id:
            people, who = self.crowd.people, figure.person
            at = Location(*self.crowd.planner.location(number), float(people.heading_rad[number]))
            found = Someone(who.id, who.sorts, at, float(people.speed_m_s[number]), who.name)
            self._someones[number] = found
        return found


def _as_someone(mover: Mover, sorts: tuple[str, ...]) -> Someone:
    (x, _, z), heading_rad = mover.velocity, mover.heading_rad
    speed_m_s = x * math.sin(heading_rad) + z * math.cos(heading_rad)
    return Someone(mover.id, sorts, Location(mover.locale, mover.position, heading_rad), speed_m_s)
