"""One bicycle in the park: a rider's effort in, motion out."""

import math
from collections.abc import Sequence

from bike_station.effort import Effort
from bike_station.riding import bodies
from bike_station.riding.assist import DEFAULT_ASSIST
from bike_station.riding.bodies import Body
from bike_station.riding.drafting import shelter
from bike_station.riding.drive import BRAKE_M_S2, Drive
from bike_station.riding.guide import START_GAP_M, Guide
from bike_station.riding.steering import Steering
from network_layer import Motion, Parent, wrapped
from network_layer.client.planks import Lift
from park_world import PARK_LOCALE, Park, Spot, Xyz, Xz
from park_world.rolling import GRAVITY_M_S2, SURFACE_CRR, Cyclist, Road
from park_world.things import Surface

BODY_RADIUS_M = 0.45
UPRIGHT_CDA_M2 = 0.4
LONGEST_CARRY_M = 3.0  # in one step: any more is a jump, and is not counted as ridden
_EASY_ROAD = Road(0.0, SURFACE_CRR[Surface.BOARDS])
_SHELTER_S = 0.5
_BUMP_S = 0.1
_SQUEEZED_RADIUS_M = 0.2  # any thinner slips between a railing and its pillar
_SQUEEZE_M_S = 0.25
_POCKET_M = 3.0
_STUCK_S, _STUCK_WITHIN_M = 2.4, 1.5
_STARTS_TRIED = 40
_STEEPEST = 1.2  # rise over run: beside a cliff, the slope across a wheelbase can be anything
_HARDEST_PUSH = 0.08  # of its weight, which a child still manages
_LONGEST_STEP_S = 1 / 25


class Ride:
    """Set `others` before each step to those who are near, in this locale's coordinates."""

    def __init__(
        self,
        park: Park,
        mass_kg: float,
        lane: int,
        longest_step_s: float = _LONGEST_STEP_S,
        assist: float = DEFAULT_ASSIST,
    ) -> None:
        self.park = park  # which a furnished one may replace
        self.alone = Cyclist(mass_kg, UPRIGHT_CDA_M2)
        self.assist = assist
        self.others: list[Body] = []
        self.ridden_m = 0.0  # by all of its riders
        self.rescues = 0
        self.freewheeling = False  # its pedals drive nothing
        self.lift, self.pushing_n = Lift(), 0.0  # by a see-saw; against a loose body
        self._longest_step_s = longest_step_s
        self._guide = Guide(park, lane)
        self._velocity: Xz
        self.begin()

    def begin(self, others: Sequence[Body] = (), further_m: float = 0.0) -> None:
        """A new rider's, at the start: or a little further, if somebody is there or about to be."""
        self._guide.forget()
        self._steering, self._drive = Steering(self._guide), Drive(self.assist)
        spots = (self._guide.start(further_m + n * START_GAP_M / 2) for n in range(_STARTS_TRIED))
        free = (spot for spot in spots if bodies.has_room(self.park, PARK_LOCALE, spot, others))
        self.put(PARK_LOCALE, next(free, self._guide.start()))

    def put(self, locale: str, spot: Spot) -> None:
        """Standing there, with all of the place still to see."""
        self._steering.moved()
        self._guide.arrives = True
        self._set_down(locale, spot)

    @property
    def xz(self) -> Xz:
        return self.position[0], self.position[2]

    @property
    def body(self) -> Body:
        return Body(*self.position, self.heading_rad, self._velocity)

    @property
    def cyclist(self) -> Cyclist:
        """With the air drag that drafting leaves."""
        if self.shelter == 1:
            return self.alone
        return Cyclist(self.alone.mass_kg, self.alone.cda_m2 * self.shelter)

    @property
    def felt_road(self) -> Road:
        """For the pedals' resistance."""
        return _EASY_ROAD if self.freewheeling or self._carried else self.road

    def advance(self, effort: Effort, elapsed_s: float) -> None:
        self.freewheeling = self._carried = False
        steps = math.ceil(elapsed_s / self._longest_step_s)
        for _ in range(steps):
            self._step(effort, elapsed_s / steps)

    def stand(self, effort: Effort, elapsed_s: float) -> None:
        """Held where it is while its cranks turn. It only moves over for one who is on its spot."""
        self.freewheeling, self._carried = True, False
        self.speed_m_s, self._velocity, self._turn_rad_s, self.shelter = 0.0, (0.0, 0.0), 0.0, 1.0
        self._drive.turn_cranks(effort, elapsed_s)
        x, z = bodies.kept_clear(self.body, self.others)
        if x or z:
            self._move((x * elapsed_s, z * elapsed_s))
            self._survey()

    def carry(self, motion: Motion, effort: Effort, elapsed_s: float) -> None:
        """To where a race or a bus has taken it. It can ride on from there.

        It does not draft: lighter pedals would cost a racer on an ergometer their watts.
        """
        moved_m = math.dist(self.position, motion.position)
        if motion.parent.name == self.locale and moved_m < LONGEST_CARRY_M:
            self.ridden_m += moved_m
        self.put(motion.parent.name, Spot(motion.position, motion.heading_rad))
        self._guide.arrives = False
        self.speed_m_s, self._velocity = motion.speed_m_s, motion.velocity[::2]
        self.freewheeling, self._carried = not self.speed_m_s, True
        self._turn_rad_s = motion.turn_rad_s
        self._drive.turn_cranks(effort, elapsed_s)

    def motion(self, time_s: float) -> Motion:
        across_m_s, along_m_s = self._velocity
        climb_m_s = self.footing.rise_x * across_m_s + self.footing.rise_z * along_m_s
        x, y, z = self.position
        return Motion(
            position=(x, y + self.lift.height_m, z),
            heading_rad=self.heading_rad,
            velocity=(across_m_s, climb_m_s, along_m_s),
            turn_rad_s=self._turn_rad_s,
            phase_rad=self._drive.crank_rad,
            phase_rad_s=self._drive.crank_rad_s,
            time_s=time_s,
            parent=Parent(self.locale),
        )

    def _set_down(self, locale: str, spot: Spot) -> None:
        self.locale, self.heading_rad = locale, wrapped(spot.heading_rad)
        self.position: Xyz = spot.position
        self.speed_m_s = self._turn_rad_s = self._stuck_s = 0.0
        self.shelter = 1.0  # the share of the air's drag that is left
        self._velocity = (0.0, 0.0)
        self._radius_m, self._carried = BODY_RADIUS_M, False
        self._bumped_at: Xz | None = None
        self._stuck_at: Xz | None = None
        self._survey()

    def _survey(self) -> None:
        footing = self.footing = self.park.locales[self.locale].footing(self.position)
        self.position = (self.position[0], footing.height_m, self.position[2])
        grade = max(-_STEEPEST, min(self.lift.grade or footing.grade(self.heading_rad), _STEEPEST))
        pushing = min(self.pushing_n / (self.alone.mass_kg * GRAVITY_M_S2), _HARDEST_PUSH)
        self.road = Road(grade, SURFACE_CRR[footing.surface] + pushing)

    def _step(self, effort: Effort, elapsed_s: float) -> None:
        me = self.body
        self._drive.turn_cranks(effort, elapsed_s)
        self._draft(elapsed_s)
        self._turn_rad_s = self._steering.turn_rad_s(
            self.park, self.locale, me, self.footing, effort, self.others, elapsed_s
        )
        most_m_s = min(self._steering.most_speed_m_s, bodies.following_m_s(me, self.others))
        self.speed_m_s = min(
            self._drive.speed_after_m_s(self.cyclist, self.road, self.speed_m_s, effort, elapsed_s),
            max(most_m_s, self.speed_m_s - BRAKE_M_S2 * elapsed_s),
        )
        self._travel(elapsed_s)
        self._survey()
        self._rescue(effort, elapsed_s)

    def _draft(self, elapsed_s: float) -> None:
        share = shelter(self.body, self.others) if self.others else 1.0
        self.shelter += (share - self.shelter) * -math.expm1(-elapsed_s / _SHELTER_S)
        if share == 1 and self.shelter > 0.995:
            self.shelter = 1.0

    def _travel(self, elapsed_s: float) -> None:
        midway_rad = self.heading_rad + self._turn_rad_s * elapsed_s / 2
        self.heading_rad = wrapped(self.heading_rad + self._turn_rad_s * elapsed_s)
        slant = math.hypot(1.0, self.road.grade)
        level_m_s = self.speed_m_s / slant
        wanted = self._velocity = _towards(midway_rad, level_m_s)
        x, z = bodies.kept_clear(self.body, self.others) if self.others else wanted
        moved = self._move((x * elapsed_s, z * elapsed_s)) if x or z else (0.0, 0.0)
        self.ridden_m += min(math.hypot(*moved), level_m_s * elapsed_s) * slant
        self._velocity = _towards(self.heading_rad, level_m_s)
        got = (moved[0] / elapsed_s, moved[1] / elapsed_s)
        if level_m_s and math.dist(got, wanted) > 0.01 * level_m_s:
            self._bump(wanted, got, elapsed_s)
        self._squeeze(elapsed_s)

    def _move(self, step: Xz) -> Xz:
        """Go as far as obstacles allow, and say how far that was."""
        x, z = self.xz
        moved = self.park.move(self.locale, self.position, step, self._radius_m)
        self.locale, self.position = moved.locale, moved.position
        if not moved.doors:
            return self.position[0] - x, self.position[2] - z
        self.heading_rad = wrapped(self.heading_rad + moved.turn_rad)
        self.others = [other.through(door) for door in moved.doors[:1] for other in self.others]
        self._steering.came_through(moved.doors[-1].site, self.locale, self.body)
        return step

    def _bump(self, wanted: Xz, got: Xz, elapsed_s: float) -> None:
        self._steering.bump(pushed_left_m=got[0] * wanted[1] - got[1] * wanted[0])
        self._bumped_at, self._stuck_at = self._bumped_at or self.xz, self._stuck_at or self.xz
        kept = (got[0] * wanted[0] + got[1] * wanted[1]) / (wanted[0] ** 2 + wanted[1] ** 2)
        self.speed_m_s *= math.exp(-(1 - max(0.0, min(kept, 1.0))) * elapsed_s / _BUMP_S)
        share = min(1.0, math.hypot(*wanted) / (math.hypot(*got) + 1e-9))
        self._velocity = (got[0] * share, got[1] * share)

    def _squeeze(self, elapsed_s: float) -> None:
        """A bike that stays where it bumped grows thinner, until it fits out between the bushes."""
        if self._bumped_at and math.dist(self._bumped_at, self.xz) > _POCKET_M:
            self._bumped_at = None
        change_m = _SQUEEZE_M_S * elapsed_s * (-1 if self._bumped_at else 1)
        self._radius_m = max(_SQUEEZED_RADIUS_M, min(self._radius_m + change_m, BODY_RADIUS_M))

    def _rescue(self, effort: Effort, elapsed_s: float) -> None:
        """The last resort: a bike that is pedalled and gets nowhere is lifted clear."""
        trying = effort.pedalling and not effort.brake
        if not (trying and self._stuck_at and math.dist(self._stuck_at, self.xz) < _STUCK_WITHIN_M):
            self._stuck_at, self._stuck_s = None, 0.0
        self._stuck_s += elapsed_s
        # Of two who block each other one goes first, and the other sees that it has gone.
        patience_s = _STUCK_S + 1.2 * (self.heading_rad / math.tau % 1)
        if self._stuck_s > patience_s or self._steering.lost:
            self.rescues += 1
            if spot := self._steering.landing(self.park, self.locale, self.body, self.others):
                self._set_down(self.locale, spot)
            else:
                self.put(PARK_LOCALE, self._guide.start())


def _towards(heading_rad: float, length: float) -> Xz:
    return length * math.sin(heading_rad), length * math.cos(heading_rad)
