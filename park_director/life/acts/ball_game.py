"""The plays of a ball game, and its state: who is at bat, who is on base, strikes and outs."""

import math
from random import Random
from typing import TYPE_CHECKING

from avatars_hanim.posing.repertoire.acts.baseball import (
    AT_PLATE_S,
    BACK_S,
    PITCH_S,
    PITCHED_S,
    RETURNED_S,
    TAKEN_S,
)
from network_layer.kinds.acts import BAT, GLOVE, STRUCK_AT_S
from park_director.life.acts.posts import BATTERS
from park_director.life.acts.team import CATCHER, CHEST_M, PITCHER, Beats, Team
from park_world import Place, Spot, Xyz, Xz
from park_world.plans.kit import facing
from park_world.plans.places.ball_field import (
    BASE_PATH_M,
    BASES,
    FENCE_M,
    FIELD_M,
    FIELDERS,
    HOME,
    MOUND,
    on_field,
)

if TYPE_CHECKING:
    from park_director.life.life import Life

STRIKE, GROUND_BALL, FLY_BALL, HIT, HOME_RUN = PLAYS = (
    *("strike", "ground ball", "fly ball", "base hit", "home run"),
)
_FIRST, _SECOND = "first-base", "second-base"
_INFIELD = (_SECOND, "shortstop", "third-base")
_OUTFIELD = ("left-field", "centre-field", "right-field")
_BAGS = (HOME, *BASES, (HOME[0] - 0.3, HOME[1] - 0.3))
_COVERS = {_FIRST: on_field(BASE_PATH_M - 0.3, 1.1), _SECOND: on_field(17.3, 17.3)}
_DROPS_BAT_S, _FIELDERS_WAIT_S = 0.5, 6.0


class BallGame:
    def __init__(self, life: "Life", place: Place) -> None:
        self._life, self.team = life, Team(life, place)
        self._box = place.site.spot.carry(place.site.plan.outside.spots["batter"])
        self._waiting = list(BATTERS)  # The first is at bat.
        self.on_base: dict[str, int] = {}  # from 1 to 3
        self.strikes = self.outs = self.runs = 0

    @property
    def is_in_place(self) -> bool:
        team = self.team
        return all(team.is_at(p, spot) or not team.player(p) for p, spot in self._spots().items())

    @property
    def can_pitch(self) -> bool:
        spots = self._spots()
        return all(self.team.is_at(p, spots[p]) for p in (PITCHER, CATCHER, self._waiting[0]))

    def take_places(self) -> Beats:
        """It waits for the pitcher, the catcher and a batter, and a little for the others."""
        team, waited_s = self.team, 0.0
        team.halt()
        while True:
            self._waiting.sort(key=lambda part: not team.player(part))
            spots = self._spots()
            for part, spot in spots.items():
                team.hand(part, BAT if part == self._waiting[0] else GLOVE * (part in FIELDERS))
                if not (waited_s and team.is_at(part, spot)):
                    team.send(part, spot)
            yield 0.5
            waited_s += 0.5
            is_set = not any(map(team.is_moving, (PITCHER, CATCHER, self._waiting[0])))
            if self.can_pitch and is_set and (self.is_in_place or waited_s > _FIELDERS_WAIT_S):
                yield 0.7  # They turn to face each other.
                return

    def warm_up(self) -> None:
        """One strike over and over, which viewers play by themselves."""
        self._pitch(is_hit=False, loops=True)
        self.team.repeat_flights(PITCH_S)

    def play(self, outcome: str, random: Random) -> Beats:
        team, batter = self.team, self._waiting[0]
        self._pitch(is_hit=outcome != STRIKE)
        if outcome == STRIKE:
            yield PITCH_S
            self.strikes += 1
            if self.strikes == 3:
                self._retire(batter)
            return
        plays = {GROUND_BALL: self._grounder, FLY_BALL: self._fly, HIT: self._hit}
        yield from plays.get(outcome, self._home_run)(batter, random)
        while any(map(team.is_moving, BATTERS)):
            yield 0.25

    def _spots(self) -> dict[str, Spot]:
        team = self.team
        spots = {part: post.spot for part, post in team.posts.items()}
        for part, base in self.on_base.items():
            spots[part] = team.origin.carry(facing(_BAGS[base], MOUND, FIELD_M))
        return spots | {self._waiting[0]: self._box}

    def _pitch(self, *, is_hit: bool, loops: bool = False) -> None:
        team = self.team
        for part, clip in ((PITCHER, "pitch"), (CATCHER, "crouch"), (self._waiting[0], "swing")):
            team.play(part, clip, loops=loops)
        hand, mitt = team.point((MOUND[0] - 0.3, MOUND[1] + 0.8), 1.75), (HOME[0], HOME[1] + 0.8)
        end = self._plate if is_hit else team.point(mitt, 0.85)
        team.fly(PITCHED_S, AT_PLATE_S - PITCHED_S, hand, end, 0.6)
        if not is_hit:
            back = team.position(PITCHER, CHEST_M)
            team.fly(RETURNED_S, BACK_S - RETURNED_S, team.point(mitt, 1.7), back)

    @property
    def _plate(self) -> Xyz:
        return self.team.point(HOME, 0.95)

    def _struck(self, batter: str, bases: int, speed_m_s: float, *, counts: bool = True) -> Beats:
        """From the wind-up until they are running, `_DROPS_BAT_S` after the blow."""
        team = self.team
        yield AT_PLATE_S
        team.show(batter, **{STRUCK_AT_S: self._life.figures.clock_s})
        yield _DROPS_BAT_S
        team.hand(batter, "")
        team.play(PITCHER, None)
        team.play(CATCHER, None)
        self._waiting.remove(batter)
        self.strikes, runners = 0, (self.on_base if counts else {}) | {batter: 0}
        for part, base in runners.items():
            bags = _BAGS[base + 1 : base + 1 + bases]
            team.run(part, [team.point(bag) for bag in bags], speed_m_s)
            if counts and base + bases <= len(BASES):
                self.on_base[part] = base + bases
            else:
                self.on_base.pop(part, None)
                self._waiting.append(part)
                self.runs += counts

    def _retire(self, batter: str) -> None:
        self.on_base.pop(batter, None)
        self._waiting = [*(part for part in self._waiting if part != batter), batter]
        self.strikes, self.outs = 0, (self.outs + 1) % 3
        if not self.outs:
            self._waiting += self.on_base
            self.on_base = {}

    def _near(self, parts: tuple[str, ...], away_m: float, random: Random) -> tuple[str, Xyz]:
        """A fielder, and a point to one side of them."""
        part = random.choice([each for each in parts if self.team.is_playing(each)] or parts)
        x, z = FIELDERS[part]
        across_m = random.choice((-1, 1)) * random.uniform(0.6, 1.0) * away_m
        return part, self.team.point((x + across_m, z + random.uniform(0.2, 0.5) * away_m))

    def _field(self, part: str, at: Xyz, after_s: float, clip: str) -> Beats:
        """The ball gets there `after_s` after the blow."""
        running_s = after_s - _DROPS_BAT_S - TAKEN_S
        self.team.run_in(part, at, running_s - 0.15)
        yield running_s
        self.team.face(part, self._plate)
        self.team.play(part, clip)
        yield TAKEN_S + 0.2

    def _cover(self, part: str) -> None:
        self.team.run(part, [self.team.point(_COVERS[part])], 4.0)

    def _grounder(self, batter: str, random: Random) -> Beats:
        """The batter races the throw to first base."""
        team, speed_m_s = self.team, random.uniform(3.7, 5.2)
        fielder, at = self._near(_INFIELD, 2.2, random)
        team.bounce(AT_PLATE_S, 1.7, self._plate, at)
        yield from self._struck(batter, 1, speed_m_s)
        arrives_s = self._life.figures.time_s + BASE_PATH_M / speed_m_s
        self._cover(_FIRST)
        yield from self._field(fielder, at, 1.7, "scoop")
        yield from team.throw(fielder, _FIRST)
        if self._life.figures.time_s < arrives_s and team.is_playing(_FIRST):
            self._retire(batter)
        yield 0.6
        yield from team.throw(_FIRST, PITCHER)

    def _fly(self, batter: str, random: Random) -> Beats:
        team, (fielder, at) = self.team, self._near(_OUTFIELD, 7.0, random)
        team.fly(AT_PLATE_S, 3.2, self._plate, (at[0], at[1] + 2.0, at[2]))
        yield from self._struck(batter, 1, 4.6, counts=False)
        yield from self._field(fielder, at, 3.2, "high catch")
        self._retire(batter)
        yield from team.throw(fielder, PITCHER)

    def _hit(self, batter: str, random: Random) -> Beats:
        team, bases = self.team, random.choice((1, 1, 2))
        fielder, at = self._near(_OUTFIELD, 6.0 + 2.0 * bases, random)
        x, y, z = (b + 0.3 * (a - b) for a, b in zip(team.point(HOME, 0.3), at, strict=True))
        rolls_s = 1.0 + bases
        team.fly(AT_PLATE_S, 1.7, self._plate, (x, y, z))
        team.bounce(AT_PLATE_S + 1.7, rolls_s, (x, y, z), at)
        yield from self._struck(batter, bases, 5.8)
        self._cover(_SECOND)
        yield from self._field(fielder, at, 1.7 + rolls_s, "scoop")
        yield from team.throw(fielder, _SECOND)
        yield 0.6
        yield from team.throw(_SECOND, PITCHER)

    def _home_run(self, batter: str, random: Random) -> Beats:
        team, turn_rad = self.team, random.choice((-1, 1)) * random.uniform(0.22, 0.5)

        def out(away_m: float) -> Xz:
            return HOME[0] + away_m * math.sin(turn_rad), HOME[1] - away_m * math.cos(turn_rad)

        team.fly(AT_PLATE_S, 3.8, self._plate, team.point(out(FENCE_M + 5.0)))
        yield from self._struck(batter, 4, 5.5)
        chaser = min(_OUTFIELD, key=lambda part: math.dist(FIELDERS[part], out(FENCE_M)))
        team.run(chaser, [team.point(out(FENCE_M - 3.0))], 5.0)
        yield 3.3
        team.play(chaser, "shrug")
        for part in BATTERS:
            if not team.is_moving(part):
                team.play(part, "cheer")
        while team.is_moving(batter):
            yield 0.25
        team.play(batter, "cheer")
        yield 2.5
