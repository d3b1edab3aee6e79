"""What a character plays, and where its pelvis is, as the wall shows them."""

import math
import time

import numpy as np
import pytest

from avatars_hanim.library import play
from avatars_hanim.posing import Key, Sketch, pack_sketch
from tests.network_layer.loopback import eventually
from tests.wall_renderer.viewing.hall import AlwaysTheGuide, Hall
from wall_renderer.viewing.watcher import Watcher


def bend(degrees):
    return (-math.sin(math.radians(degrees) / 2), 0.0, 0.0, math.cos(math.radians(degrees) / 2))


def degrees(reading, character, joint="l_elbow"):
    x, _, _, w = reading.objects[character].joints[joint]
    return -math.degrees(2 * math.atan(x / w))


CURL = Sketch(
    Key(time_s, {"l_elbow": bend(angle), "r_elbow": bend(angle)})
    for time_s, angle in ((1.0, 20), (5.0, 100))
)


@pytest.fixture
def hall():
    hall = Hall()
    hall.guide = hall.character("Guide")
    hall.dressed()
    return hall


def start(hall, content, loops=False):
    """Gives the simulated time at which it started."""
    clip, started_s = hall.venue.result(hall.operator.upload(content)), hall.venue.now
    hall.venue.result(play(hall.operator, hall.guide, clip, loops=loops))
    return started_s


def arrived(hall, look):
    """The sketch comes on a thread, which simulated time must not outrun."""
    for _ in range(1000):
        for _ in range(20):
            time.sleep(0.001)
            drawn = look().objects[hall.guide]
            if drawn.real_figure and "r_elbow" in drawn.joints:
                return
        hall.venue.advance(0.01)
    pytest.fail("the clip never showed")


def at(hall, time_s, look):
    while hall.venue.now < time_s - 1e-6:
        hall.venue.advance(min(0.25, time_s - hall.venue.now))
        reading = look()
    return reading


def test_a_wall_that_joins_halfway_sees_the_clip_halfway(hall):
    started_s = start(hall, pack_sketch(CURL))
    hall.venue.advance(1.5)
    late = Watcher(hall.venue.station("late", "wall"), hall.watcher.park, AlwaysTheGuide())

    def look():
        return late.read(hall.size, hall.venue.now)

    arrived(hall, look)
    assert degrees(at(hall, started_s + 3, look), hall.guide) == pytest.approx(60, abs=1)
    assert degrees(at(hall, started_s + 5, look), hall.guide) == pytest.approx(100, abs=1)
    assert at(hall, started_s + 6, look).objects[hall.guide].joints == {}


def test_held_wins_over_a_clip_and_a_clip_over_posed_and_nothing_jumps(hall):
    hall.operator.change(hall.guide, joints={"r_elbow": bend(5), "l_knee": bend(-30)})
    started_s = start(hall, pack_sketch(CURL))
    arrived(hall, hall.look)
    at(hall, started_s + 2, hall.look)
    hall.operator.acquire(hall.guide, ["l_elbow"]).pose({"l_elbow": bend(130)})

    halfway = at(hall, started_s + 3, hall.look)
    shown = [degrees(halfway, hall.guide, joint) for joint in ("l_elbow", "r_elbow", "l_knee")]
    assert shown == pytest.approx([130, 60, -30], abs=1)

    play(hall.operator, hall.guide, None)
    easing = [degrees(each, hall.guide, "r_elbow") for each in hall.readings(0.6, 0.02)]
    assert easing[-1] == pytest.approx(5, abs=0.01)
    assert np.abs(np.diff([60, *easing])).max() < 6


def test_a_clip_opens_the_stage_but_a_loop_does_not_keep_it_for_ever(hall):
    assert hall.after(1).subjects == ()
    start(hall, pack_sketch(CURL), loops=True)
    arrived(hall, hall.look)
    assert hall.after(30).subjects == (hall.guide,)
    later = hall.after(10)
    assert later.subjects == ()
    assert "l_elbow" in later.objects[hall.guide].joints


def test_a_damaged_clip_is_logged_once_and_ignored(hall, caplog):
    hall.operator.change(hall.guide, joints={"l_elbow": bend(45)})
    start(hall, pack_sketch(CURL)[:-9])
    eventually(lambda: hall.after(0.1) and caplog.records)
    assert degrees(hall.after(2), hall.guide) == pytest.approx(45, abs=0.01)
    assert ["damaged" in record.message for record in caplog.records] == [True]


def test_the_pelvis_moves_the_whole_body_along_its_own_axes(hall):
    turned = hall.character("Turned", heading_rad=math.pi / 2)
    hall.operator.change(turned, pelvis=(0.0, -0.3, 0.2))
    hall.dressed()
    reading = hall.after(0.5)
    still, moved = (reading.scene.bodies.posed(number).joints[0] for number in (0, 1))
    assert moved - still == pytest.approx((0.2, -0.3, 0.0), abs=0.06)
