"""The acrobat, the ball game and the astronauts, with no network."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

from character_data.rotations import from_axis_angle, to_matrix
from network_layer.kinds.acts import ball_of, flights_of
from park_director.crowd import TICK_S, Mover
from park_director.life import Inputs, Life
from park_director.scenarios import Order
from park_world.plans.places import ball_field, outer_space
from tests.park_director.life.park import PARK
from tests.park_world.yard import yard
from wall_renderer.scenery.places.outer_space.voyage import inside

FIELD, PLAZA = (PARK.places[name].site.spot for name in ("ball-field", "central-plaza"))
SPACE = PARK.places["outer-space"]


class Stage:
    def __init__(self, figures=0, seed=1, park=PARK, opens_s=2.0):
        self.life, self.time_s = Life(park, figures, seed, acts=True), 0.0
        self.movers, self.lent, self.orders = (), frozenset(), ()
        self.run(opens_s)

    def ticks(self, seconds):
        for _ in range(round(seconds / TICK_S)):
            orders, self.orders = self.orders, ()
            self.life.step(Inputs(self.time_s, self.movers, (), self.lent, orders))
            yield self.time_s
            self.time_s += TICK_S
        assert not [each.failure for each in self.life.engine.loaded.values() if each.failure]

    def run(self, seconds):
        for _ in self.ticks(seconds):
            pass

    def visit(self, position, locale="park", velocity=(0.0, 0.0, 0.0), bell_at_s=0.0):
        heading_rad = math.atan2(velocity[0], velocity[2])
        moves = tuple(position), heading_rad, tuple(velocity)
        self.movers = (Mover("visitor", locale, *moves, 0.4, 0.55, True, bell_at_s),)

    def named(self, name):
        return next(f for f in self.life.figures.by_id.values() if f.person.name == name)

    def of_sort(self, sort):
        return [f for f in self.life.figures.by_id.values() if sort in f.person.sorts]

    def where(self, figure):
        return self.life.crowd.planner.location(figure.number).position

    def clips(self, figure, seconds):
        clips = (figure.properties.get("clip") for _ in self.ticks(seconds))
        return list(filter(None, dict.fromkeys(clips)))


def test_the_acrobat_answers_a_bell_once_the_trick_in_hand_is_done():
    stage = Stage()
    for bell_at_s in (0.0, 1.0):
        stage.visit(PLAZA.outward((0, 0, -14)), bell_at_s=bell_at_s)
        stage.run(0.4)
    assert stage.clips(stage.named("Acrobat"), 11) == ["cartwheel", "triple flip", "bow"]


def test_with_nobody_near_the_ball_flies_and_astronauts_tumble_with_nothing_sent():
    stage = Stage(opens_s=10.0)
    pitcher, acrobat, balls = stage.named("Pitcher"), stage.named("Acrobat"), []
    for time_s in stage.ticks(6):
        assert set(stage.life.figures.changed) <= {acrobat.id}
        balls.append(ball_of(pitcher, time_s + 600))
    plate = FIELD.outward((ball_field.HOME[0], 0.9, ball_field.HOME[1]))
    assert min(math.dist(ball, plate) for ball in balls if ball) < 0.6
    assert {each.properties["clip"] for each in stage.of_sort("astronaut")} == {"slow tumble"}


def test_nobody_comes_on_in_a_visitors_view():
    stage = Stage(opens_s=0.0)
    stage.visit(PLAZA.outward((0, 0, -14)))
    stage.run(2)
    assert not stage.of_sort("acrobat")
    stage.movers = ()
    stage.run(2)
    assert stage.of_sort("acrobat")


@pytest.mark.parametrize("rows", [1, "x", [1], [[math.nan] * 9], [[0.0] * 9], [[0, 9] + [0] * 7]])
def test_nonsense_flies_no_ball(rows):
    thing = SimpleNamespace(properties={"flights": rows, "flights_every_s": 0.0})
    assert ball_of(thing, 0.0) is None


@pytest.mark.long
def test_no_asteroid_or_planet_ever_comes_near_an_astronauts_place():
    places = np.array([post.spot.position for post in Stage(opens_s=0.2).life.company.posts.values()
                       if post.floats])  # fmt: skip
    orbiting = [p for p in inside(PARK, SPACE.site).pieces if p.movement and p.movement.orbit_rad_s]
    assert len(places) == 6 and sum(len(piece.copies) for piece in orbiting) > 60
    for piece in orbiting:
        centre, axis = np.array(piece.movement.orbit_centre), piece.movement.orbit_axis
        turns = to_matrix(from_axis_angle(axis, np.linspace(0, math.tau, 720)))
        for *position, size in piece.copies[:, 0].tolist():
            orbit = turns @ (position - centre) + centre
            # An astronaut strays 3.2 m and is 2.2 m tall, and a rock is up to 1.7 sizes round.
            assert np.linalg.norm(orbit[:, None] - places, axis=2).min() > 5.4 + 1.7 * size


@pytest.mark.long
def test_a_park_without_their_places_has_no_acts():
    assert not Stage(park=yard()).life.figures.by_id


@pytest.mark.long
def test_passers_by_gather_round_the_acrobat_clap_and_go_on_their_way():
    stage, clapped = Stage(100), set()
    ring = stage.where(acrobat := stage.named("Acrobat"))
    for _ in stage.ticks(60):
        for each in map(stage.life.figures.by_id.get, stage.life.figures.changed):
            if each and each.properties.get("clip") == "clap" and each.id not in clapped:
                assert math.dist(stage.where(each), ring) < 9
                clapped.add(each.id)
    assert len(clapped) >= 3
    assert {"cartwheel", "handstand", "flip", "bow"} == set(stage.clips(acrobat, 30))
    kept = set(stage.life.engine.roles.taken)
    for _ in stage.ticks(120):
        kept &= set(stage.life.engine.roles.taken)
    assert not kept


def game(seed, seconds):
    stage, seen = Stage(seed=seed), []
    stage.visit(FIELD.outward((10, 0, 30)))
    pitcher, players, judged = stage.named("Pitcher"), stage.of_sort("ballplayer"), set()
    plate = FIELD.outward((ball_field.HOME[0], 0.9, ball_field.HOME[1]))
    for time_s in stage.ticks(seconds):
        flights = list(flights_of(pitcher))
        for flight in (f for f in flights if f.ends_s <= time_s and f not in judged):
            judged.add(flight)
            if not any(math.dist(flight.end, other.start) < 0.01 for other in flights):
                nearest_m = min(math.dist(stage.where(p)[::2], flight.end[::2]) for p in players)
                assert nearest_m < 1.0 or math.dist(flight.end, plate) > ball_field.FENCE_M
        seen.append((stage.life.ball_game.outs, len(stage.life.ball_game.on_base)))
    return stage, seen


@pytest.mark.long
def test_every_ball_ends_in_a_hand_or_over_the_fence_and_the_seed_decides_the_game():
    (stage, seen), (again, _), (_, other) = game(1, 400), game(1, 400), game(2, 400)
    assert stage.life.ball_game.runs > 0 and {outs for outs, _ in seen} == {0, 1, 2}
    assert stage.life.digest() == again.life.digest()
    assert seen != other


@pytest.mark.long
def test_a_home_run_takes_the_batter_round_every_base():
    stage = Stage()
    stage.visit(FIELD.outward((10, 0, 30)))
    stage.run(0.5)
    stage.orders, batter = (Order("press", "ball-game", control="homer"),), stage.named("Batter 1")
    path = np.array([FIELD.inward(stage.where(batter))[::2] for _ in stage.ticks(22)])
    away_m = [np.linalg.norm(path - base, axis=1) for base in ball_field.BASES]
    assert max(each.min() for each in away_m) < 0.5
    assert np.all(np.diff([each.argmin() for each in away_m]) > 0)


@pytest.mark.long
def test_the_players_stop_make_way_and_wave_for_one_who_rides_across():
    stage = Stage()
    players, pitcher = stage.of_sort("ballplayer"), stage.named("Pitcher")
    velocity = FIELD.outward((4.0, 0, 0)) - FIELD.outward((0, 0, 0))
    for time_s in stage.ticks(15):
        at = FIELD.outward((4.0 * (time_s - 9.5), 0.04, ball_field.MOUND[1]))
        stage.visit(at, velocity=velocity)
        assert min(math.dist(stage.where(each)[::2], at[::2]) for each in players) > 0.55
        if 7 < time_s < 12:
            assert pitcher.properties.get("clip") is None
    assert pitcher.properties["waved_at_s"] > 0
    assert "pitch" in stage.clips(pitcher, 15)


@pytest.mark.long
def test_astronauts_turn_to_wave_and_spin_for_a_bell():
    stage, at = Stage(), outer_space.road().spot(8.0).position
    astronaut = stage.named("Astronaut 1")
    stage.visit(at, SPACE.locale)
    assert "space wave" in stage.clips(astronaut, 6)
    x, _, z = np.subtract(at, stage.where(astronaut))
    off_rad = stage.life.crowd.people.heading_rad[astronaut.number] - math.atan2(x, z)
    assert abs(math.remainder(off_rad, math.tau)) < 0.4
    stage.visit(at, SPACE.locale, bell_at_s=1.0)
    assert "star spin" in stage.clips(astronaut, 6)


@pytest.mark.long
@pytest.mark.parametrize("name", ["Acrobat", "Pitcher", "Shortstop", "Astronaut 2"])
def test_a_borrowed_performer_stops_and_comes_back_from_wherever_it_is_left(name):
    stage = Stage(opens_s=8.0)
    figure = stage.named(name)
    post = stage.where(figure)
    stage.lent = frozenset({figure.id})
    stage.movers = (Mover(figure.id, "park", PARK.start.position, 0.0, (0, 0, 0), 0.26, 0.0),)
    stage.run(0.2)
    assert not stage.clips(figure, 5)
    stage.lent = frozenset()
    stage.run(0.2)
    stage.movers = ()
    assert any(math.dist(stage.where(figure), post) < 0.6 for _ in stage.ticks(400))
    assert name == "Shortstop" or stage.clips(figure, 15)
