"""Runs life while this venue leads, and otherwise remembers where its figures are."""

import logging
from concurrent.futures import Executor, ThreadPoolExecutor
from random import SystemRandom

from network_layer import CHARACTER, Furnishings, Station
from network_layer.client.partners import leads, other_venues
from network_layer.client.show import show_of
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.show import CLOSED
from network_layer.kinds.venues import Partner
from network_layer.kinds.voices import DESK, Desk
from park_director.acting.run import Run
from park_director.acting.troupe import Troupe
from park_director.crowd import TICK_S, network_of
from park_director.life import cast
from park_director.life.inputs import Inputs
from park_director.life.life import Life
from park_director.life.shell.loans import Loans
from park_director.life.shell.publishing import Publisher
from park_director.life.shell.senses import lookouts, movers
from park_director.life.shell.wardrobe import Wardrobe
from park_director.scenarios import Order
from park_director.scenarios.desk import Desk as ScenarioDesk
from park_world import Spot

_MOST_TICKS = 6  # in one step. Time that is lost beyond that is not made up.
_REMEMBERS_S, _LOOKS_EVERY_S = 30.0, 0.5

log = logging.getLogger(__name__)


class LifeShell:
    """Call `step` twenty times a second. With no `seed`, each run has one of its own."""

    def __init__(
        self,
        station: Station,
        furnishings: Furnishings,
        troupe: Troupe,
        figures: int,
        seed: int | None = None,
        worker: Executor | None = None,
        *,
        desk: ScenarioDesk | None = None,
        acts: bool = False,
    ) -> None:
        self.life: Life | None = None
        self.orders: list[Order] = []  # for the next tick
        self._station, self._furnishings, self._troupe = station, furnishings, troupe
        self._figures, self._seed, self._desk, self._acts = figures, seed, desk, acts
        worker = worker or ThreadPoolExecutor(1, "life")
        self._network = worker.submit(network_of, furnishings.bare)
        self._wardrobe = Wardrobe(station, troupe.scene.sizes, worker)
        for look in cast.LOOKS:
            self._wardrobe.want(look.figure)
        self._loans = Loans(station, furnishings.bare.locales)
        self._publisher: Publisher | None = None
        self._inputs = Inputs()
        self._due_s = self._looked_s = 0.0
        self._seen: dict[str, tuple[float, str, Spot]] = {}

    def step(self) -> None:
        station, now = self._station, self._station.monotonic()
        self._wardrobe.step()
        if self._desk:
            engine = self.life.engine if self.life else None
            self.orders += self._desk.step(engine, rests=self._is_night())
        if station.online and not leads(station):
            self._end()
        elif not station.online or self._is_night():
            if self._publisher:
                self._publisher.let_go()
        elif self.life and self._publisher:
            self._due_s = max(self._due_s, now - _MOST_TICKS * TICK_S)
            while self._due_s < now + TICK_S / 2:
                self._tick(self.life, self._publisher, station.park_time() + self._due_s - now)
                self._due_s += TICK_S
        elif self._network.done() and self._wardrobe.is_ready:
            self._begin(now)
        if now - self._looked_s >= _LOOKS_EVERY_S:
            self._looked_s = now
            self._remember(now)

    def _is_night(self) -> bool:
        """In this venue, with no other open."""
        station = self._station
        is_closed = show_of(station).hours == CLOSED
        return is_closed and not any(Partner.of(each).open for each in other_venues(station))

    def _begin(self, now: float) -> None:
        seed = SystemRandom().getrandbits(32) if self._seed is None else self._seed
        log.info("the park's life begins, with the seed %d", seed)
        remembered = {key: (locale, spot) for key, (_, locale, spot) in self._seen.items()}
        self.life = Life(self._furnishings.bare, self._figures, seed, remembered, acts=self._acts)
        self._publisher = Publisher(self._station, self.life, self._wardrobe.hashes)
        self._due_s, self._inputs, self._seen = now, Inputs(), {}

    def _end(self) -> None:
        if self._publisher:
            self._publisher.withdraw()
        self.life = self._publisher = None
        self._troupe.left_alone, self.orders = frozenset(), []

    def _tick(self, life: Life, publisher: Publisher, clock_s: float) -> None:
        station, before, figures = self._station, self._inputs, life.figures.by_id
        busy, lent, seen, watching = self._troupe.busy, before.lent, before.movers, before.lookouts
        if life.crowd.looks_round or any(key in figures and key not in lent for key in busy):
            # A desk names whatever its tablet last chose, which may be for days.
            voiced = {desk.figure for desk in map(Desk.of, station.objects(DESK)) if desk.talks}
            lent = self._loans.review(figures, busy | voiced | publisher.taken())
            self._troupe.left_alone = frozenset(figures.keys() - lent)
            seen = tuple(movers(station, but=self._troupe.left_alone - before.lent))
            watching = tuple(lookouts(station))
            life.refurnish(self._furnishings.park)
            self._keep_up(life)
        self._inputs, self.orders = Inputs(clock_s, seen, watching, lent, tuple(self.orders)), []
        life.step(self._inputs)
        publisher.step()
        if life.figures.revives:
            self._troupe.revive()
        for plan in life.figures.plans:
            self._troupe.start(Run(plan))
        for why in life.refusals:
            log.info("an operator's order was refused: %s", why)

    def _keep_up(self, life: Life) -> None:
        """Scenarios may bring on others of the cast, and operators may delete a kept character."""
        for figure in [each for each in life.figures.by_id.values() if each.is_extra]:
            if not figure.is_adopted:
                self._wardrobe.want(figure.person.look.figure)
            elif self._station.get(figure.id) is None:
                life.dismiss(figure.id)

    def _remember(self, now: float) -> None:
        station, locales = self._station, self._furnishings.bare.locales
        self._seen = {key: seen for key, seen in self._seen.items() if now - seen[0] < _REMEMBERS_S}
        if self.life and station.online:
            return
        side_m, time_s = self._furnishings.bare.land.heights.side_m, station.park_time()
        for thing in filter(is_passer_by, station.objects(CHARACTER)):
            motion = thing.motion.at(time_s)
            if motion.parent.name in locales and max(map(abs, motion.position)) < side_m:
                self._seen[thing.id] = (
                    now,
                    motion.parent.name,
                    Spot(motion.position, motion.heading_rad),
                )
