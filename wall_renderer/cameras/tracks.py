"""Where something is shown: as dead reckoning has it, as far as walls, floors and doors allow."""

import math
from collections.abc import Sequence

import numpy as np

from character_data.rotations import Floats
from network_layer import Motion
from network_layer.client.planks import Lift, Plank
from park_world import Door, Footing, Park, Surface, Xyz
from park_world.routes.ground import back_through
from park_world.things import as_xyz
from wall_renderer.cameras.sightlines import UP
from wall_renderer.cameras.smoothing import eased

ALOFT_ABOVE_M = 0.4  # whatever was last reported higher than this is not on the ground
ASTRAY_M = 1.2  # if news puts it this far from where it could get to, it has been put there
JUMP_M = 4.0
_RADIUS_M = 0.2
_FASTEST_M_S = 40.0
_STEP_LAG_S = 0.08
_FEELS_EVERY_M, _ASTRAY_IN_HEIGHT_M = 2.0, 0.15
_BANKED = 0.2  # rise over run


class Track:
    """Between updates a rider may be reckoned through a door, or into a wall."""

    locale: str
    heading_rad: float
    footing: Footing
    _at: Floats
    _felt_at: Xyz  # where its footing is
    aloft: bool
    _step_m: float  # what is left of a step up or down
    _placing: tuple[Xyz, float]  # as last reckoned

    def __init__(self, park: Park, motion: Motion) -> None:
        self.doors: tuple[Door, ...] = ()  # gone through since the last frame
        self.jumped = False  # since the last frame
        self.unhindered = False  # as on a chair or a ladder, which are walls to anyone else
        self.speed_m_s = motion.speed_m_s
        self.lift = Lift()
        self._park, self._news = park, motion
        self._put(park, motion)

    @property
    def position(self) -> Floats:
        """A kerb lifts it over a few frames."""
        lifted_m = self.lift.height_m and self.footing.height_m + self.lift.height_m - self._at[1]
        return np.asarray(self._at + (self._step_m + max(lifted_m, 0.0)) * UP)

    def board(self, planks: Sequence[Plank], elapsed_s: float) -> None:
        """It is on a see-saw as that is drawn, whatever its own station saw."""
        x, _, z = self._at.tolist()
        feet = x, self.footing.height_m, z
        self.lift.follow(planks, self.locale, feet, self.heading_rad, elapsed_s)

    def follow(self, park: Park, reckoned: Motion, news: Motion, elapsed_s: float) -> None:
        """`news` is the last update, from which the motion was `reckoned`."""
        fresh, refurnished = news != self._news, park is not self._park
        self.doors, self.jumped, self._park, self._news = (), False, park, news
        self.speed_m_s = reckoned.speed_m_s
        self._step_m *= 1 - eased(elapsed_s, _STEP_LAG_S)
        placing = (reckoned.position, reckoned.heading_rad)
        if placing == self._placing and not (fresh or refurnished):
            return
        was_in, was_at, self._placing = self.locale, self._at, placing
        goal, _ = self._seen_from_here(park, reckoned)
        within_reach = math.dist(goal, was_at) < JUMP_M + _FASTEST_M_S * elapsed_s
        free = news.still or news.parent.site is not None or self.aloft or self.unhindered
        if within_reach and not (free and was_in == reckoned.parent.name):
            self._travel(park, goal)
        goal, turn_rad = self._seen_from_here(park, reckoned)
        self.heading_rad = reckoned.heading_rad + turn_rad
        arrived = self.locale == reckoned.parent.name
        if (free and arrived) or (fresh and not math.dist(goal, self._at) < ASTRAY_M):
            if not (arrived and within_reach):
                self.doors, self.jumped = (), True
            self.jumped |= not free
            self._put(park, reckoned)

    def follow_roughly(self, park: Park, reckoned: Motion, news: Motion, elapsed_s: float) -> None:
        """For one of a crowd, at a tenth of the cost: it heeds no wall, and feels for the ground
        only every few metres.
        """
        (x, y, z), (from_x, _, from_z) = reckoned.position, self._felt_at
        away_m = math.hypot(x - from_x, z - from_z)
        near = away_m < _FEELS_EVERY_M + JUMP_M + _FASTEST_M_S * elapsed_s
        if reckoned.parent.name != self.locale or self.aloft or not near:
            self.follow(park, reckoned, news, elapsed_s)
            return
        self.doors, self.jumped, self._park, self._news = (), False, park, news
        self.heading_rad, self.speed_m_s = reckoned.heading_rad, reckoned.speed_m_s
        self._placing, footing = (reckoned.position, reckoned.heading_rad), self.footing
        height_m = footing.height_m + footing.rise_x * (x - from_x) + footing.rise_z * (z - from_z)
        if away_m > _FEELS_EVERY_M or abs(height_m - y) > _ASTRAY_IN_HEIGHT_M:
            self.footing = park.locales[self.locale].footing((x, max(y, height_m), z))
            self._felt_at, height_m = reckoned.position, self.footing.height_m
        self._at, self._step_m = np.array([x, height_m, z]), 0.0

    def carry(self, motion: Motion) -> None:
        """Exactly there, on a level deck."""
        self.doors, self.locale, self.heading_rad = (), motion.parent.name, motion.heading_rad
        self.jumped = math.dist(motion.position, self._at) > JUMP_M + motion.speed_m_s
        self.footing = Footing(motion.position[1], 0.0, 0.0, Surface.BOARDS)
        self._at, self._felt_at, self.aloft = np.array(motion.position), motion.position, True
        self._placing, self._step_m = (motion.position, motion.heading_rad), 0.0
        self.speed_m_s = motion.speed_m_s

    def _put(self, park: Park, motion: Motion) -> None:
        self.locale, self.heading_rad = motion.parent.name, motion.heading_rad
        self.footing = park.locales[self.locale].footing(motion.position)
        x, y, z = self._felt_at = motion.position
        self.aloft = y > self.footing.height_m + ALOFT_ABOVE_M
        self._at = np.array([x, y if self.aloft else self.footing.height_m, z])
        self._placing, self._step_m = (motion.position, motion.heading_rad), 0.0

    def _seen_from_here(self, park: Park, motion: Motion) -> tuple[Floats, float]:
        """Its position, and what to add to its heading, if a door lies between."""
        position = np.array(motion.position)
        if motion.parent.name == self.locale:
            return position, 0.0
        doors = [door for door in park.locales[self.locale].doors if door.to == motion.parent.name]
        seen = [(back_through(door, position), -door.turn_rad) for door in doors]
        nowhere = (np.full(3, np.inf), 0.0)
        return min(seen, key=lambda each: math.dist(each[0], self._at), default=nowhere)

    def _travel(self, park: Park, goal: Floats) -> None:
        here, before, (x, y, z) = park.locales[self.locale], self.footing, self._at.tolist()
        dx, dz = float(goal[0]) - x, float(goal[2]) - z
        length_m, expected_m = math.hypot(dx, dz), y + before.rise_x * dx + before.rise_z * dz
        at = (x + dx, max(y, expected_m), z + dz)
        knee = (x + dx / 2, y + 0.5, z + dz / 2)
        if here.doors_near(at, length_m) or here.clearance_m(knee) < _RADIUS_M + length_m / 2:
            moved = park.move(self.locale, as_xyz(self._at), (dx, dz), _RADIUS_M)
            self.locale, self.doors, at = moved.locale, moved.doors, moved.position
            expected_m = at[1] if moved.doors or length_m > 1.0 else expected_m
        self.footing = park.locales[self.locale].footing(at)
        self._at, self._felt_at = np.array([at[0], self.footing.height_m, at[2]]), at
        banked = math.hypot(self.footing.rise_x, self.footing.rise_z) > _BANKED
        if not (banked and self.footing.surface is Surface.BOARDS):  # whose facets are no kerbs
            self._step_m = min(max(self._step_m + expected_m - self.footing.height_m, -0.3), 0.3)
