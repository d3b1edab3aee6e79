"""The engine against closed forms."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from character_data.rotations import Z_AXIS, from_axis_angle, rotate
from network_layer.kinds.bodies import LOOSE_SORTS, SORTS, BodyState
from park_director.physics.catalogue import DESIGNS, RIDER
from park_director.physics.designs import Ball, Box, Design, Joint, Link, Motor, Rod
from park_director.physics.engine import Engine, Striker
from park_director.physics.workload import Workload
from park_world.plans.kit import post, slab, walls
from park_world.plans.plan import Layout
from tests.park_world.yard import LEVEL_M, site, yard

G = 9.81
BEAT_S = 0.025
FLAT = yard()


def standing(sort, x=80.0, z=80.0, up_m=0.0, **rest):
    return BodyState((x, LEVEL_M + SORTS[sort].centre_m + up_m, z), **rest)


def until_rest(engine, limit_s=20.0):
    while not engine.is_at_rest:
        assert engine.time_s < limit_s
        engine.advance(0.25)


def test_a_fall_is_half_g_t_squared():
    engine = Engine(FLAT)
    start = standing("crate", up_m=30.0)
    engine.add("crate", DESIGNS["crate"], start)
    engine.advance(1.0)
    now = engine.state("crate")
    assert start.position[1] - now.position[1] == pytest.approx(G / 2, rel=0.02)
    assert now.velocity[1] == pytest.approx(-G, rel=0.02)


@pytest.mark.parametrize("length_m", [0.5, 2.0])
def test_a_pendulum_keeps_its_period(length_m):
    radius_m, swing_rad = 0.1, 0.2
    bob = Link((Ball(radius_m, (0, -length_m, 0)),), 1.0, Joint((1, 0, 0)))
    engine = Engine(FLAT)
    pendulum = engine.add("pendulum", Design((bob,)), BodyState((80, 10, 80)))
    pendulum.joints[0] = swing_rad
    angles = []
    for _ in range(400):
        engine.advance(BEAT_S)
        angles.append(float(pendulum.joints[0]))
    downward = [n + a / (a - b) for n, (a, b) in enumerate(pairwise(angles)) if a > 0 >= b]
    # A compound pendulum, with the first correction for its amplitude.
    period_s = math.tau * math.sqrt((length_m**2 + 0.4 * radius_m**2) / (G * length_m))
    period_s *= 1 + swing_rad**2 / 16
    assert np.diff(downward).mean() * BEAT_S == pytest.approx(period_s, rel=0.02)
    assert max(angles[-120:]) == pytest.approx(swing_rad, rel=0.02)


def slid_m(friction, slope_rad, seconds):
    hill = yard(lift=lambda x, z: math.tan(slope_rad) * np.maximum(x - 60, 0))
    attitude = from_axis_angle(Z_AXIS, slope_rad)
    start = np.add((100, hill.land.heights.at(100.0, 80.0), 80), rotate(attitude, (0, 0.1, 0)))
    engine = Engine(hill)
    box = Design((Link((Box((0.3, 0.1, 0.3)),), 5.0),), friction=friction)
    engine.add("box", box, BodyState(tuple(start), tuple(attitude)))
    engine.advance(seconds)
    return math.dist(start, engine.state("box").position)


@pytest.mark.parametrize("friction", [0.3, 0.6])
def test_a_box_slips_where_the_slope_passes_its_friction(friction):
    assert slid_m(friction, 0.98 * math.atan(friction), 3.0) < 0.01
    assert slid_m(friction, 1.02 * math.atan(friction), 3.0) > 0.2


def test_a_box_slides_down_as_coulomb_says():
    slope_rad = 0.5
    expected_m = G * (math.sin(slope_rad) - 0.3 * math.cos(slope_rad)) * 2.0**2 / 2
    assert slid_m(0.3, slope_rad, 2.0) == pytest.approx(expected_m, rel=0.02)


@pytest.mark.parametrize("seconds", [2, pytest.param(60, marks=pytest.mark.long)])
def test_a_stack_of_ten_boxes_stands_though_it_is_never_let_sleep(seconds):
    engine, chance = Engine(FLAT), np.random.default_rng(1)
    starts = [
        standing("crate", *(80 + chance.uniform(-0.02, 0.02, 2)), 0.802 * n) for n in range(10)
    ]
    for n, start in enumerate(starts):
        engine.add(str(n), DESIGNS["crate"], start)
    for _ in range(4 * seconds):
        engine.wake("9")
        engine.advance(0.25)
        assert len(engine.awake) == 10
    for n, start in enumerate(starts):
        x, y, z = engine.state(str(n)).position
        assert math.dist((x, z), start.position[::2]) < 0.02
        assert y == pytest.approx(LEVEL_M + 0.4 + 0.8 * n, abs=0.02)


def test_a_stack_falls_when_its_lowest_box_is_taken():
    engine = Engine(FLAT)
    for n in range(3):
        engine.add(str(n), DESIGNS["crate"], standing("crate", up_m=0.8 * n), asleep=True)
    engine.remove("0")
    until_rest(engine)
    assert engine.state("2").position[1] == pytest.approx(LEVEL_M + 1.2, abs=0.01)


@pytest.mark.parametrize("sort", LOOSE_SORTS)
def test_each_sort_stands_as_it_is_put_and_comes_to_rest_when_thrown(sort):
    engine = Engine(FLAT)
    engine.add(sort, DESIGNS[sort], standing(sort))
    until_rest(engine, 1.0)
    assert math.dist(engine.state(sort).position, standing(sort).position) < 0.005
    engine.put(sort, standing(sort, up_m=1.0, velocity=(3, 2, 0), spin_rad_s=(3, 1, 5)))
    until_rest(engine)
    assert engine.state(sort).position[1] > LEVEL_M + SORTS[sort].least_m - 0.03
    engine.advance(1.0)
    assert engine.awake == []


def test_a_ball_bounces_with_about_its_share_of_speed():
    engine = Engine(FLAT)
    engine.add("ball", DESIGNS["ball"], standing("ball", up_m=2.0))
    upward_m_s = []
    for _ in range(40):
        engine.advance(BEAT_S)
        upward_m_s.append(engine.state("ball").velocity[1])
    assert max(upward_m_s) / math.sqrt(2 * G * 2.0) == pytest.approx(0.6, abs=0.15)


def test_bodies_meet_the_parks_floors_walls_and_posts():
    layout = Layout(
        walls=(*walls([(-5, 8), (5, 8)], top_m=4.0), post((20.0, 8.0), 0.3, 4.0)),
        floors=(slab([(-14, -2), (-10, -2), (-10, 2), (-14, 2)], 3.0),),
    )
    engine = Engine(yard(site(layout)))
    engine.add("over", DESIGNS["crate"], standing("crate", -12, -90, up_m=6.0))
    engine.add("under", DESIGNS["crate"], standing("crate", -11, -89, up_m=0.5))
    engine.add("tossed", DESIGNS["present"], standing("present", -13, -91, velocity=(0, 12, 0)))
    for name, x in (("at the wall", 0), ("at the post", 20)):
        engine.add(name, DESIGNS["present"], standing("present", x, -88, 1.0, velocity=(0, 1, 25)))
    engine.advance(2.5)
    assert engine.state("over").position[1] == pytest.approx(LEVEL_M + 3.4, abs=0.01)
    assert engine.state("under").position[1] == pytest.approx(LEVEL_M + 0.4, abs=0.01)
    assert engine.state("tossed").position[1] == pytest.approx(LEVEL_M + 0.3, abs=0.01)
    assert engine.state("at the wall").position[2] < -82
    assert engine.state("at the post").position[2] < -82


@pytest.mark.parametrize("speed_m_s", [2.0, 10.0, 25.0])
@pytest.mark.parametrize("sort", ["cone", "skittle", "giant ball"])
def test_no_rider_is_fast_enough_to_pass_through(sort, speed_m_s):
    engine = Engine(FLAT)
    engine.add(sort, DESIGNS[sort], standing(sort), asleep=True)
    for tick in range(round(6 / speed_m_s / 0.05)):
        feet = (80.1, LEVEL_M, 76.9 + tick * 0.05 * speed_m_s)
        engine.advance(0.05, [Striker(RIDER, feet, 0.0, (0, 0, speed_m_s))])
    assert math.dist(engine.state(sort).position, standing(sort).position) > 0.7
    assert math.hypot(*engine.state(sort).velocity) < 2.2 * speed_m_s


def arm(motor):
    """A kilogram at one metre, held out level."""
    engine = Engine(FLAT)
    link = Link((Ball(0.05, (0, 0, 1)),), 1.0, Joint((1, 0, 0), motor=motor))
    return engine, engine.add("arm", Design((link,)), BodyState((80, 10, 80)))


def test_the_integral_takes_up_the_sag_that_p_alone_leaves():
    engine, body = arm(Motor(200, 0, 25, 100))
    engine.advance(3.0)
    assert body.joints[0] == pytest.approx(G / 200, rel=0.02)
    engine, body = arm(Motor(200, 600, 25, 100))
    engine.advance(3.0)
    assert abs(body.joints[0]) < 0.003


def test_a_motor_gives_no_more_than_its_limit_and_does_not_wind_up():
    engine, body = arm(Motor(200, 600, 25, 100))
    body.joints[0] = 1.0
    engine.drive("arm", [0.0], strength=G * math.cos(1.0) / 100)
    for _ in range(12):
        engine.wake("arm")
        engine.advance(0.25)
    assert body.joints[0] == pytest.approx(1.0, rel=0.02)
    assert body.integrals_n_m[0] == 0.0


def test_a_body_of_fifteen_links_holds_a_pose_and_goes_limp():
    muscle = Joint(limits_rad=(0, 1.2), motor=Motor(2000, 0, 40, 200))
    piece = Link((Rod(0.05, (0, 0, 0), (0, 0.1, 0), True),), 0.3, muscle, offset=(0, 0.1, 0))
    foot = Link((Box((0.5, 0.1, 0.5)),), 40.0)
    tower = Design((foot, *(replace(piece, parent=n) for n in range(14))))
    engine = Engine(FLAT)
    body = engine.add("tower", tower, BodyState((80, LEVEL_M + 0.1, 80)))
    engine.drive("tower", np.tile((0.05, 0, 0), 14))
    engine.advance(1.0)
    assert 2 * np.arcsin(body.joints[1::4]) == pytest.approx(0.05, abs=0.01)
    engine.drive("tower", 0.0, strength=0.0)
    engine.advance(1.5)
    assert np.abs(body.joints[1::4]).max() > 0.3


def test_the_same_seed_gives_the_same_state():
    def run(seed):
        workload = Workload(FLAT, bodies=14, moving=5, seed=seed)
        for _ in range(25):
            workload.step()
        return [workload.engine.state(name) for name in workload.engine.bodies]

    assert run(1) == run(1) != run(2)
