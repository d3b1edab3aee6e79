"""The everyday life of the park, with no network."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

from network_layer.kinds.bodies import SORTS
from park_director.crowd import Mover
from park_director.crowd.network import Network
from park_director.life import cast
from park_director.scenarios import Order
from park_world import PARK_LOCALE, Spot
from park_world.playground import playthings
from park_world.routes import Walker, in_view
from tests.park_director.life.park import PARK, Inspector, Park, Visitor

KMH = 1 / 3.6
OPEN_M = 120.0  # along the tour


def put(park, sort, along_m, left_m, *, back=False):
    who = cast.Person(f"{sort} {along_m}", sort, (sort, cast.PASSER_BY), cast.look_for(sort, 0))
    position = PARK.grounded(PARK.loop.beside(along_m, left_m))
    spot = Spot(position, PARK.loop.heading(along_m) + math.pi * back)
    return park.life.bring_on(who, PARK_LOCALE, spot)


def inspected(figures, seconds, seed=1):
    park = Park(figures, seed)
    park.visitors = [Visitor(400 * n, kmh * KMH, name=str(n)) for n, kmh in enumerate((10, 25, 50))]
    inspector = Inspector(park.life)
    for tick, time_s in enumerate(park.ticks(seconds)):
        if tick % 5 == 0:  # which falls on each of the ticks between two steerings in turn
            inspector.look(time_s)
    print(f"The longest standstill was {inspector.longest_still_s:.2f} s.", file=sys.stderr)
    assert len(park.life.figures.by_id) == figures
    assert not inspector.faults
    assert not [each.failure for each in park.life.engine.loaded.values() if each.failure]
    return park


def test_a_crowd_keeps_moving_and_out_of_walls_water_and_each_other():
    inspected(50, 12)


@pytest.mark.long
@pytest.mark.timeout(3600)
def test_so_do_200_figures_for_an_hour():
    park = inspected(200, 3600)

    where = [park.where(figure) for figure in park.life.figures.by_id.values()]
    for place in (each for each in PARK.places.values() if not each.site.plan.shared):
        reach_m = math.hypot(*place.site.plan.clearing_m) + 15.0
        assert any(
            math.dist(at.xz, place.site.spot.xz) < reach_m
            if at.locale == PARK_LOCALE
            else at.locale == place.locale
            for at in where
        ), place.name


def test_the_inspector_finds_each_kind_of_fault():
    park = Park(0, routines=False)
    one, other, wet, walled = (put(park, "walker", OPEN_M + 10 * n, 0.0) for n in range(4))
    people, inspector = park.life.crowd.people, Inspector(park.life)
    people.at[other.number], people.y[other.number] = (
        people.at[one.number] + 0.3,
        people.y[one.number],
    )
    for figure, kind in ((wet, "swan"), (walled, "boulder")):
        x, z = next(prop.xz for prop in PARK.props if prop.kind.value == kind)
        people.at[figure.number], people.y[figure.number] = complex(z, x), PARK.grounded((x, z))[1]

    inspector.look(0.0)
    inspector.look(10.0)

    assert {fault[0] for fault in inspector.faults} >= {
        "in a wall",
        "in a lake",
        "inside another",
        "stuck",
    }


def replayed(seed):
    park = Park(14, seed)
    park.visitors = [visitor := Visitor(20.0, 6.0)]
    park.run(2)
    visitor.bell_at_s, park.lent = 1.0, {cast.person(1).id}
    park.orders = [Order("set", "busyness", control="figures", value=20)]
    park.run(1)
    park.lent = set()
    park.run(2)
    return park.life.digest()


def test_a_run_replays_from_its_seed_and_inputs():
    assert replayed(5) == replayed(5) != replayed(6)


def test_a_way_is_the_same_from_whichever_end_it_was_first_taken():
    used, fresh = Network(PARK), Network(PARK)
    for node in used.on_tour[:5]:
        used.pieces(used.edges[node][0].twin)
        there, again = (each.pieces(each.edges[node][0])[0] for each in (used, fresh))
        assert there.tobytes() == again.tobytes()


@pytest.mark.long
def test_it_replays_in_another_process_whatever_python_hashes():
    code = "from tests.park_director.life.test_crowd import *\n"
    code += "print(replayed(5), inspected(200, 60).life.digest())"
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        for seed in ("1", "2")
    }
    assert [each.split()[0] for each in printed] == [replayed(5)]


def test_a_cyclist_keeps_right_and_overtakes_only_when_the_other_side_is_clear():
    park = Park(0, routines=False)
    park.load("for each cyclist\nfollow the tour for 300 m at 20 km/h", "quick")
    park.load("for each jogger\nfollow the tour for 300 m at 8 km/h", "slow")
    cyclist, jogger = put(park, "cyclist", OPEN_M - 25, -1.1), put(park, "jogger", OPEN_M, -1.6)
    oncoming = put(park, "cyclist", OPEN_M + 55, 1.1, back=True)

    rows = np.array(
        [[park.on_tour(each) for each in (cyclist, jogger, oncoming)] for _ in park.ticks(16)]
    )

    (along_m, left_m), (its_m, its_left_m), (their_m, their_left_m) = rows.transpose(1, 2, 0)
    passing, meeting = np.abs(along_m - its_m).argmin(), np.abs(along_m - their_m).argmin()
    assert along_m[-1] > its_m[-1] + 10 and left_m[-1] < -0.7
    assert left_m[passing] > its_left_m[passing] + 0.7
    assert their_left_m.min() > 0.3 and left_m[meeting] < their_left_m[meeting] - 0.9


@pytest.mark.parametrize("back", [False, True])
def test_a_walker_gets_out_of_the_way_of_a_visitor_at_50_kmh(back):
    park = Park(0, routines=False)
    walker = put(park, "walker", OPEN_M, -1.0, back=back)
    if not back:
        park.load("for each walker\nfollow the tour for 100 m")
    park.visitors = [visitor := Visitor(OPEN_M - 30, 50 * KMH, left_m=-1.0 if back else -1.9)]

    nearest_m = min(
        math.dist(visitor.mover().position, park.where(walker).position) for _ in park.ticks(3.5)
    )

    assert 0.7 < nearest_m < 3.0


def test_a_bell_is_answered():
    park = Park(0, routines=False)
    walker, cyclist = put(park, "walker", OPEN_M, -2.0), put(park, "cyclist", OPEN_M + 3, 1.0)
    far_off = put(park, "cyclist", OPEN_M + 60, 1.0)
    park.visitors = [visitor := Visitor(OPEN_M - 16, 0.0)]
    park.run(0.5)
    assert not walker.properties and not cyclist.properties

    visitor.bell_at_s = 0.5
    park.run(1.5)

    assert walker.properties["watching"] == "visitor" and 0.5 < walker.properties["waved_at_s"] < 2
    assert 0.5 < cyclist.properties["bell_at_s"] < 2 and not far_off.properties


@pytest.mark.long
@pytest.mark.parametrize("kmh", [10, 35])
@pytest.mark.parametrize("figures", [0, 200])
def test_a_recruited_cyclist_crosses_just_ahead_of_the_visitor(kmh, figures):
    park = Park(figures)
    gap_m = 300.0
    if not figures:
        put(park, "cyclist", gap_m - 60, -1.1)
    park.visitors = [visitor := Visitor(gap_m - 60 * kmh * KMH, kmh * KMH)]
    leads_s, sides, roles = [], {}, park.life.engine.roles

    for _ in park.ticks(75):
        for who in roles.taken:
            along_m, left_m = park.on_tour(park.life.figures.by_id[who])
            is_crossing = "crossing" in park.life.engine.loaded["crossing"].machines[""].states
            if sides.get(who, left_m > visitor.left_m) != (left_m > visitor.left_m) and is_crossing:
                leads_s.append(
                    math.remainder(along_m - visitor.along_m, PARK.loop.length_m)
                    / visitor.speed_m_s
                )
            sides[who] = left_m > visitor.left_m

    assert leads_s and 1.0 < leads_s[0] < 2.8
    assert not roles.taken


@pytest.mark.long
def test_the_dial_changes_the_busyness_and_nobody_comes_or_goes_in_view():
    park = Park(40)
    park.visitors = [Visitor(300 * n, 7.0, name=str(n)) for n in range(3)]
    park.run(2)
    before, changes = {key: park.where(f) for key, f in park.life.figures.by_id.items()}, 0

    for wanted, seconds in ((70, 60), (10, 600)):
        park.orders = [Order("set", "busyness", control="figures", value=wanted)]
        for _ in park.ticks(seconds):
            now = {key: park.where(f) for key, f in park.life.figures.by_id.items()}
            for at in ((before | now)[key] for key in before.keys() ^ now.keys()):
                changes += 1
                for eyes in (each.mover() for each in park.visitors):
                    assert not in_view(PARK, Walker(*eyes[1:4]), at)
                shown = [*PARK.tour[::5, ::2], *(p.site.spot.xz for p in PARK.places.values())]
                assert at.locale == PARK_LOCALE and min(math.dist(at.xz, xz) for xz in shown) > 110
            before = now
        assert len(now) == wanted
    assert changes == 30 + 60


@pytest.mark.long
@pytest.mark.parametrize("place", ["ball-field", "museum", "lodge"])
def test_one_that_was_left_somewhere_else_walks_back_to_its_routine(place):
    park, left_in = Park(1), PARK.places[place]
    park.run(1)
    walker = park.life.figures.by_id[cast.person(0).id]
    park.lent, park.others = {walker.id}, [Mover(walker.id, left_in.locale, left_in.position)]
    park.run(1)
    park.lent, park.others = set(), []
    last = (left_in.locale, left_in.position)

    for _ in park.ticks(240):
        now = park.where(walker)
        assert now.locale != last[0] or math.dist(now.position, last[1]) < 0.4
        assert park.life.figures.by_id.get(walker.id) is walker
        last = now
        if now.locale == PARK_LOCALE and abs(park.on_tour(walker)[1]) < 3:
            break

    assert now.locale == PARK_LOCALE and abs(park.on_tour(walker)[1]) < 3


@pytest.mark.long
def test_passers_by_leave_the_obstacle_course_standing():
    things = [e for e in playthings(PARK) if e.group.startswith("path") and e.sort != "see-saw"]
    spots = np.array([each.spot.xz for each in things])
    radii_m = np.array([SORTS[each.sort].radius_m for each in things])
    alongs_m = [PARK.loop.nearest(*xz) for xz in spots.tolist()]
    park = Park(0, routines=False)
    park.load("for each walker or jogger or cyclist\nfollow the tour for 300 m")
    figures = []
    for number, sort in enumerate(["cyclist", "walker", "cyclist", "jogger"] * 3):
        figures.append(put(park, sort, min(alongs_m) - 10 - 9 * number, -1.2))
        figures.append(put(park, sort, max(alongs_m) + 10 + 9 * number, 1.2, back=True))

    least_m = np.full(len(things), np.inf)
    for _ in park.ticks(70):
        at = np.array([park.where(each).xz for each in figures])
        least_m = np.minimum(least_m, np.linalg.norm(at[:, None] - spots, axis=2).min(axis=0))

    assert least_m.max() < 4.0, "nobody came by"
    assert not {things[n].name: least_m[n] for n in np.flatnonzero(least_m - radii_m < 0.3)}
