"""Gait, actions and items, as a wall poses them."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from avatars_hanim.acting import contact_s, release_s, timed
from avatars_hanim.acting.timing import TIMINGS
from avatars_hanim.items import STREAM
from character_data.rotations import to_matrix
from network_layer import Motion, Parent
from network_layer.kinds.acting import ANSWER, BEGUN, HAND_SITES, ITEM, STEPS, Item, Step
from tests.network_layer.loopback import eventually
from tests.park_world.yard import LEVEL_M
from tests.wall_renderer.grounds import GROUNDS
from tests.wall_renderer.viewing.hall import BENT, AlwaysTheGuide, Hall, body
from wall_renderer.viewing.watcher import Watcher

HOME = (40.0, LEVEL_M, 0.0)
SHELF = (39.8, LEVEL_M + 0.95, 0.42)
SEAT = Step("sit", 1.0, point=(40.0, LEVEL_M + 0.45, 0.23), amount=0.45)


@pytest.fixture
def hall():
    hall = Hall(view="stage")
    hall.guide = hall.character("Guide", HOME)
    hall.dressed()
    yield hall
    hall.watcher.close()


def drawn(readings):
    """A body is posed when it is drawn, which has to be within its own frame."""
    return [each for each in readings if each.scene.bodies.troupes[0].matrices()]


def joint(reading, object_id, name):
    posed = body(reading, object_id)
    return posed.joints[posed.model.figure.skeleton.index[name]]


def turn_of(reading, object_id, name):
    """Against its parent."""
    posed = body(reading, object_id)
    skeleton = posed.model.figure.skeleton
    own, parent = posed.matrices[[n := skeleton.index[name], skeleton.parents[n]], :, :3]
    return parent.T @ own


def is_bent(reading, object_id):
    return np.allclose(
        turn_of(reading, object_id, "l_elbow"), to_matrix(BENT["l_elbow"]), atol=1e-3
    )


def act(hall, *steps):
    hall.venue.result(hall.operator.change(hall.guide, {STEPS: [step.row() for step in steps]}))


def soon(hall, action, **details):
    return timed(Step(action, hall.operator.park_time() + 0.2, **details))


def item(hall, sort="glass", at=SHELF, level=0.5):
    table = Item(sort, "red", level).properties()
    return hall.venue.result(hall.operator.create(ITEM, "", Motion(at), table, kept=True))


def set_out(hall, mover=None):
    hall.take(hall.guide, mover or hall.operator)
    hall.ride(hall.guide, 1.3)


def test_a_figure_that_is_moved_walks_with_one_foot_always_planted(hall):
    set_out(hall)
    frames = drawn(hall.readings(3.0, 0.05))[30:]
    toes = np.array(
        [[joint(f, hall.guide, f"{s}_metatarsophalangeal_2") for s in "lr"] for f in frames]
    )
    speeds_m_s = np.linalg.norm(np.diff(toes, axis=0), axis=-1) / 0.05
    assert np.median(speeds_m_s.min(axis=1)) < 0.1
    assert speeds_m_s.max(axis=0).min() > 2.0
    assert np.abs(toes[..., 1].min(axis=1) - LEVEL_M).max() < 0.07


def test_a_held_elbow_stays_its_holders_while_the_figure_walks_and_waves(hall):
    hold = hall.venue.station("tablet").acquire(hall.guide, ["l_elbow"])
    hold.pose(BENT)
    set_out(hall)
    act(hall, replace(soon(hall, "wave", side="l"), ends_s=1e10))
    frames = drawn(hall.readings(1.5, 0.1))[10:]
    assert all(is_bent(frame, hall.guide) for frame in frames)
    assert np.ptp([turn_of(frame, hall.guide, "l_hip")[1, 2] for frame in frames]) > 0.2

    hold.release()
    *_, waving = hall.readings(1.0, 0.1)
    assert not is_bent(waving, hall.guide)
    assert joint(waving, hall.guide, "l_radiocarpal")[1] > LEVEL_M + 1.3

    act(hall)
    assert is_bent(hall.after(0.5), hall.guide)


def test_a_seated_figure_keeps_the_arm_that_was_posed_until_it_needs_it(hall):
    standing_m = joint(hall.look(), hall.guide, "l_hip")[1]
    act(hall, SEAT)
    hold = hall.operator.acquire(hall.guide, ["l_elbow"])
    hold.pose(BENT)
    hall.after(0.25)
    hold.release()
    seated = hall.after(2.0)
    assert joint(seated, hall.guide, "l_hip")[1] < standing_m - 0.25
    assert is_bent(seated, hall.guide)

    act(hall, SEAT, soon(hall, "wave", side="l"))
    assert not is_bent(hall.after(1.25), hall.guide)


@pytest.mark.parametrize("news_s", [-0.5, 0.6])
def test_a_glass_goes_with_the_hand_from_contact_whenever_its_parent_changes(hall, news_s):
    glass = item(hall)
    step = soon(hall, "pick_up", side="r", point=SHELF, item=glass)
    act(hall, step, Step("carry", contact_s(step), side="r", item=glass))
    times_s, places, told = [], [], False
    for reading in hall.readings(2.5, 0.05):
        times_s.append(hall.wall.park_time() - contact_s(step))
        places.append(body(reading, glass).matrices[0, :, 3])
        if times_s[-1] > news_s and not told:
            in_hand = Motion(parent=Parent(hall.guide, HAND_SITES["r"]))
            told = hall.operator.change(glass, motion=in_hand)
    assert hall.wall.get(glass).motion.parent.name == hall.guide
    assert np.allclose(np.array(places)[np.array(times_s) < -0.4], SHELF, atol=1e-3)
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).max() < 0.04
    assert math.dist(places[-1], SHELF) > 0.05

    set_out(hall)
    *_, away = hall.readings(1.5, 0.1)
    wrist = joint(away, hall.guide, "r_radiocarpal")
    assert wrist[2] > 1.5 and math.dist(body(away, glass).matrices[0, :, 3], wrist) < 0.2


def test_an_item_that_a_program_puts_in_a_hand_is_carried(hall):
    book = item(hall, "book")
    hall.operator.change(book, motion=Motion(parent=Parent(hall.guide, HAND_SITES["l"])))
    reading = hall.after(0.5)
    wrist = joint(reading, hall.guide, "l_radiocarpal")
    assert math.dist(body(reading, book).matrices[0, :, 3], wrist) < 0.2


def test_a_stream_runs_only_while_the_glass_fills(hall):
    glass, pitcher = item(hall, level=0.0), item(hall, "pitcher")
    step = soon(hall, "pour", side="r", point=SHELF, target=glass, item=pitcher)
    act(hall, Step("carry", 1.0, side="r", item=pitcher), step)
    filling = Item("glass", "red", 1.0, 0.0, contact_s(step), release_s(step))
    hall.operator.change(glass, filling.properties())
    surfaces_m, streams = [], []
    for reading in hall.readings(4.5):
        drink = body(reading, glass)
        rim = drink.model.figure.meshes[0].positions[drink.model.figure.meshes[0].joints[:, 0] == 2]
        surfaces_m.append((drink.matrices[2] @ (*rim[0], 1.0))[1] - SHELF[1])
        troupes = reading.scene.bodies.troupes
        stream = [t.member(0).matrices[0] for t in troupes if t.models[0].figure.name == STREAM]
        streams.append(bool(stream))
        for matrix in stream:
            assert math.dist(matrix @ (0, -1, 0, 1), SHELF) < 0.03
            assert 0.1 < matrix[1, 1] < 0.3 and math.hypot(*matrix[::2, 1]) < 0.06
    assert surfaces_m[0] < 0.01 and 0.1 < surfaces_m[-1] < 0.13
    assert streams == [0.01 < height_m < surfaces_m[-1] - 1e-3 for height_m in surfaces_m]


def test_a_wall_that_joins_halfway_shows_the_same_pose_and_the_same_glass(hall):
    glass = item(hall)
    act(hall, soon(hall, "drink", side="r", item=glass), Step("carry", 1.0, side="r", item=glass))
    hall.after(1.0)
    late = Watcher(hall.venue.station("late", "wall"), GROUNDS, AlwaysTheGuide(), view="stage")
    hall.after(0.5)
    eventually(
        lambda: all(d.real_figure for d in late.read(hall.size, hall.venue.now).objects.values())
    )
    theirs, ours = late.read(hall.size, hall.venue.now), hall.look()
    late.close()
    for each in (hall.guide, glass):
        assert body(theirs, each).matrices == pytest.approx(body(ours, each).matrices, abs=0.01)
    mouth = joint(theirs, hall.guide, "skullbase")
    assert math.dist(body(theirs, glass).matrices[0, :, 3], mouth) < 0.3


def test_the_stage_opens_for_a_command_but_not_for_a_directors_own_errands():
    hall = Hall()
    hall.guide = hall.character("Waiter", HOME)
    director = hall.venue.station("director", "director")
    hall.after(40.0)
    set_out(hall, director)
    assert not any(reading.subjects for reading in hall.readings(3.0))

    director.announce(ANSWER, {"ticket": "1", "outcome": BEGUN, "text": "", "figure": hall.guide})
    reading = hall.after(1.5)
    assert reading.subjects == (hall.guide,) and reading.objects[hall.guide].in_view
    hall.watcher.close()


def test_the_stage_looks_past_whoever_a_busy_figure_faces_and_shows_them_both(hall):
    other = hall.character("Other", (40.0, LEVEL_M, 1.0), math.pi)
    hall.after(0.5)
    act(hall, replace(soon(hall, "look_at", target=other), ends_s=1e10))
    hall.operator.acquire(hall.guide, ["l_elbow"])
    reading = hall.after(4.0)
    assert reading.subjects == (hall.guide,)
    own, theirs = (reading.objects[each].joint_pixels["skullbase"] for each in (hall.guide, other))
    assert abs(own[0] - theirs[0]) > 150


def test_a_rider_who_is_put_back_a_few_metres_is_never_seen_from_the_side():
    hall = Hall()
    rider = hall.rider(1, at=(10.0, LEVEL_M, 70.0))
    hall.ride(rider, 2.0)
    list(hall.readings(1.6, 0.1))
    hall.put(rider, Motion((10.0, LEVEL_M, 70.0)))
    for reading in hall.readings(3.0, 0.05):
        camera = reading.scene.panes[0].camera
        x, _, z = camera.target - camera.eye
        assert abs(math.atan2(x, z)) < 0.3
    assert math.dist(camera.eye[::2], (10.0, 70.0)) > 3.0
    hall.watcher.close()


def test_no_steps_gait_or_item_that_a_program_may_write_stops_the_wall(hall):
    chance, things = random.Random(9), [item(hall, sort) for sort in ("glass", "door", "pitcher")]
    hall.operator.acquire(hall.guide, ["l_elbow"]).pose(BENT)
    for _ in range(60):
        now_s, pick = hall.operator.park_time(), chance.choice
        numbers, times_s = (0.0, -1.0, 0.5, 9e5, -9e5), (0.0, now_s - 1.2, now_s + 0.1, 1e300)
        points, ids = (None, SHELF, HOME, (9e5, 0.0, 0.0)), ("", hall.guide, "nobody", *things)
        steps = [
            Step(
                *(pick([*TIMINGS, "dance"]), pick(times_s), pick(times_s), pick(times_s)),
                *(pick(("", "l", "r")), pick(points), pick(ids), pick(ids), pick(numbers)),
            )
            for _ in range(4)
        ]
        gait = pick(("limp", {"stride": pick(numbers)}, {"crouch_m": 0.6, "footsteps": [3]}))
        hall.operator.change(hall.guide, {STEPS: [step.row() for step in steps], "gait": gait})
        hall.operator.change(pick(things), {"level": pick(numbers), "colour": pick(("x", 3))})
        scene = hall.after(0.25).scene
        assert np.isfinite(scene.panes[0].camera.eye).all()
        assert all(np.isfinite(troupe.matrices()[0]).all() for troupe in scene.bodies.troupes)
