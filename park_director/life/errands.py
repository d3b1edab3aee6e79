"""What a figure is busy with, one thing at a time, and how it gets on and off a seat."""

import cmath
import math
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from avatars_hanim.acting import seat_edge
from avatars_hanim.acting.timing import TIMINGS
from network_layer.kinds.acting import STEPS, Step
from park_director.crowd import Crowd, Mode
from park_director.crowd.courses import Course
from park_director.crowd.seats import Seat
from park_director.life.cast import CYCLIST, JOGGER, RUNNER
from park_director.life.figures import Figure, Figures
from park_director.scenarios import CannotError, Task
from park_world import PARK_LOCALE
from park_world.routes import Location
from park_world.things import as_xyz

Errand = Generator[float | None, bool, None]
"""It yields seconds to wait, or None to wait for its figure to arrive, and hears if it did."""

WALK_M_S = 1.3
USUAL_M_S = {CYCLIST: 4.6, JOGGER: 2.5, RUNNER: 3.6}
_SIT_S = TIMINGS["sit"].lasts_s
_SLIDE_S, _HIPS_IN_M = 1.4, 0.22  # from the seat's front edge
_BESIDE_M = 0.68
_FIDGETS_S = 3


@dataclass
class _Sitting:
    seat: Seat
    step: Step
    began_s: float
    rose_s: float = math.inf


class Errands:
    """`is_free` says of a companion whether it may go with its party."""

    def __init__(self, crowd: Crowd, figures: Figures, is_free: Callable[[str], bool]) -> None:
        self.crowd, self.figures, self._is_free = crowd, figures, is_free
        self._under_way: dict[int, tuple[Errand, Task | None]] = {}
        self._awaited: set[int] = set()
        self._sitting: dict[int, _Sitting] = {}
        self.booked: dict[int, Seat] = {}

    def is_sitting(self, figure: Figure) -> bool:
        return figure.number in self._sitting

    def is_settled(self, figure: Figure) -> bool:
        """On a seat, and not getting up."""
        return self.is_sitting(figure) and self._sitting[figure.number].rose_s == math.inf

    def is_idle(self, figure: Figure) -> bool:
        return figure.number not in self._under_way

    def begin(self, figure: Figure, errand: Errand, task: Task | None = None) -> None:
        self._drop(figure, "it was given something else to do")
        self._under_way[figure.number] = errand, task
        self._resume(figure.number, errand, None)

    def cancel(self, figure: Figure, errand: Errand | None = None) -> None:
        """It stands where it is, and so do those with it."""
        if errand is None or self._under_way.get(figure.number, (None,))[0] is errand:
            for each in (figure, *self.party(figure)):
                self._drop(each, "it was stopped")
                self.crowd.halt(each.number)

    def forget(self, figure: Figure) -> None:
        self.cancel(figure)
        self.booked.pop(figure.number, None)
        self._sitting.pop(figure.number, None)
        figure.properties.pop(STEPS, None)

    def arrived(self, number: int, got_there: bool) -> None:
        if number in self._awaited:
            self._resume(number, self._under_way[number][0], got_there)

    def party(self, leader: Figure) -> list[Figure]:
        return [each for each in self.figures.companions(leader) if self._is_free(each.id)]

    def speed_m_s(self, figure: Figure) -> float:
        return USUAL_M_S.get(figure.person.sorts[0], WALK_M_S) * figure.person.briskness

    def go(
        self,
        figure: Figure,
        plan: Callable[[], Course | None],
        speed_m_s: float | None = None,
        *,
        stops: bool = True,
        alone: bool = False,
    ) -> Errand:
        """Its party goes too."""
        party = [] if alone else self.party(figure)
        for each in filter(self.is_sitting, party):
            self.begin(each, self.rise(each))
        yield from self.rise(figure)
        if (course := plan()) is None:
            yield 1.0  # A routine that tries again at once would otherwise be stopped as endless.
            raise CannotError("there is no way there")
        self.send(figure, course, speed_m_s or self.speed_m_s(figure), stops=stops)
        for each in [] if alone else self.party(figure):
            self.begin(each, self.accompany(each, figure))
        if not (yield None):
            raise CannotError("the way is blocked")

    def send(self, figure: Figure, course: Course, speed_m_s: float, *, stops: bool = True) -> None:
        self.crowd.send(figure.number, course, speed_m_s, stops=stops)
        from_edge_m = 1.35 if figure.person.look.vehicle else 0.85 if speed_m_s > 2 else 0.4
        self.crowd.people.from_edge_m[figure.number] = from_edge_m + _BESIDE_M * (
            figure.person.rank == 1
        )

    def accompany(self, figure: Figure, leader: Figure) -> Errand:
        yield from self.rise(figure)
        people, number = self.crowd.people, figure.number
        while people.has_course[leader.number]:
            if (course := self.crowd.planner.beside(number, leader.number)) is not None:
                wish_m_s = max(float(people.wish_m_s[leader.number]), 0.8)
                self.send(figure, course, wish_m_s, stops=bool(people.stops[leader.number]))
                people.leader[number], people.behind_m[number] = (
                    leader.number,
                    1.3 * (figure.person.rank > 1),
                )
                if (yield None):
                    return
            yield 0.5

    def rejoin(self, figure: Figure) -> None:
        """A companion makes for its party."""
        leader = self.figures.by_number.get(figure.number - figure.person.rank)
        if leader is None or leader is figure or leader.is_lent:
            return
        if leader.number in self.booked:
            self.share_table(figure, self.booked[leader.number])
        else:
            self.begin(figure, self.accompany(figure, leader))

    def keep_company(self, figure: Figure, random: Random) -> None:
        """Once a second, for a companion. With nothing to do, it catches up or mills about."""
        people, number = self.crowd.people, figure.number
        leader = self.figures.by_number.get(number - figure.person.rank)
        is_idle = self.is_idle(figure) and people.mode[number] != Mode.GOING
        figure.stood_s += 1
        if self.is_sitting(figure) or abs(people.at[number] - figure.stood_at) > 1.0:
            figure.stood_s, figure.stood_at = 0, complex(people.at[number])
        if leader is None or self.is_sitting(figure):
            return
        is_awaited = people.mode[leader.number] == Mode.GOING or leader.number in self.booked
        if figure.stood_s < _FIDGETS_S:
            if is_idle and is_awaited:
                self.rejoin(figure)
        elif people.mode[number] == Mode.STANDING or figure.stood_s % 3 == 0:
            locale, position = self.crowd.planner.location(number)
            away = cmath.rect(2.2, random.uniform(0, math.tau))
            if people.locale[leader.number] == people.locale[number]:
                to_leader = complex(people.at[leader.number] - people.at[number])
                away += to_leader / max(abs(to_leader) / 3.0, 1.0)
            moved = self.crowd.planner.park.move(locale, position, (away.imag, away.real), 0.6)
            if not moved.doors:
                goal = Location(locale, moved.position)
                self.begin(
                    figure, self.go(figure, partial(self.crowd.planner.to_point, number, goal))
                )

    def share_table(self, figure: Figure, beside: Seat) -> None:
        """With no seat left there, it takes the nearest other."""
        free = [each for each in self.crowd.network.seats if each[0] not in self.booked.values()]
        if free:
            seat, node = min(
                free,
                key=lambda each: (
                    each[0].table != beside.table,
                    math.dist(each[0].spot.xz, beside.spot.xz),
                ),
            )
            self.begin(figure, self.sit(figure, seat, node))

    def sit(self, figure: Figure, seat: Seat, node: int, *, at_once: bool = False) -> Errand:
        """`at_once` is for one that has only just been put at the seat's mark."""
        number, planner = figure.number, self.crowd.planner
        if not at_once:
            yield from self.rise(figure)
            self.booked[number] = seat
            yield from self.go(figure, lambda: planner.to_mark(number, node), alone=True)
            self.crowd.halt(number, seat.spot.heading_rad)
            self.crowd.glide(number, seat.mark.position, 0.9)
            if not (yield None):
                self.crowd.land(number)
                raise CannotError("someone is in the way")
        self.booked[number] = seat
        edge = seat_edge(seat.spot, seat.height_m, seat.depth_m)
        step = Step(
            "sit", self.figures.clock_s, side=seat.side, point=edge.point, amount=seat.height_m
        )
        self._sitting[number] = _Sitting(seat, step, self.figures.time_s)
        self.figures.show(figure, steps=[step.row()])
        in_m = _HIPS_IN_M * (0.7 if figure.person.look.figure in ("child", "schoolgirl") else 1.0)
        yield 0.25
        self.crowd.glide(
            number, as_xyz(seat.spot.outward((0, 0, seat.depth_m / 2 - in_m))), _SLIDE_S
        )
        yield _SIT_S

    def rise(self, figure: Figure) -> Errand:
        """From a seat, or out of the air. It may be interrupted, and taken up again."""
        number, crowd, figures = figure.number, self.crowd, self.figures
        if sitting := self._sitting.get(number):
            mark = sitting.seat.mark.position
            while sitting.rose_s == math.inf:
                has_room = crowd.has_room(Location(PARK_LOCALE, mark), 0.3, but=number)
                if figures.time_s > sitting.began_s + _SIT_S and has_room:
                    sitting.rose_s = figures.time_s
                    figures.show(figure, steps=[replace(sitting.step, cut_s=figures.clock_s).row()])
                yield 0.5
            crowd.glide(number, mark, _SLIDE_S)
            yield max(sitting.rose_s + _SIT_S + 0.4 - figures.time_s, 0.2)
            del self._sitting[number], self.booked[number]
            figures.show(figure, steps=None)
        elif crowd.people.mode[number] == Mode.GLIDING and crowd.people.glide_s[number] < 1:
            yield None
        if not sitting and crowd.people.mode[number] >= Mode.GLIDING:
            locale, (x, y, z) = crowd.planner.location(number)
            ground_m = float(crowd.planner.park.locales[locale].ground_m((x, y, z)))
            crowd.glide(number, (x, ground_m, z), math.sqrt(max(y - ground_m, 0.0) / 2) + 0.1)
            yield None
        if crowd.people.mode[number] >= Mode.GLIDING:
            crowd.land(number)

    def _drop(self, figure: Figure, why: str) -> None:
        self._awaited.discard(figure.number)
        if not self.is_sitting(figure):
            self.booked.pop(figure.number, None)
        if (was := self._under_way.pop(figure.number, None)) and was[1]:
            was[1].fail(why)

    def _resume(self, number: int, errand: Errand, outcome: bool | None) -> None:
        current, task = self._under_way.get(number, (None, None))
        if current is not errand:
            return
        self._awaited.discard(number)
        try:
            wait_s = next(errand) if outcome is None else errand.send(outcome)
        except (StopIteration, CannotError) as end:
            del self._under_way[number]
            if number not in self._sitting:
                self.booked.pop(number, None)
            if task:
                task.fail(str(end) if isinstance(end, CannotError) else "")
            return
        if wait_s is None:
            self._awaited.add(number)
        else:
            self.figures.later(wait_s, partial(self._resume, number, errand, True))
