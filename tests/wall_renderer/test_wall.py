"""A real wall, offscreen, on a real hub."""

import itertools
import math
import threading

import numpy as np
import pytest

from avatars_hanim import cast_figure
from character_data import pack_figure
from character_data.rotations import Z_AXIS, from_axis_angle
from network_layer import CHARACTER, MODEL, RIDER, Character, Model, Motion, Rider
from park_world import default_park
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually
from tests.park_world.yard import LEVEL_M, yard
from tests.wall_renderer.puppets import BLUE, RED, card, cards, signal, where
from wall_renderer import (
    DAY_HOUR,
    NIGHT_HOUR,
    Photographer,
    Wall,
    WallError,
    WallSettings,
)
from wall_renderer.gpu.api import gl
from wall_renderer.wall import SKY_ALONE_S, WAITING_FPS

SIZE = (480, 270)
PARK = yard()
ON_STAND = Motion((14.0, LEVEL_M, 66.0), -np.pi / 2)
ARM_OUT = {"l_shoulder": from_axis_angle(Z_AXIS, np.pi / 2).tolist()}


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        yield hub


@pytest.fixture(scope="module")
def wall(hub):
    with Wall(
        hub.station("wall", "wall"), PARK, WallSettings(SIZE, headless=True, quality="software")
    ) as wall:
        yield wall


@pytest.fixture
def operator(hub, wall):
    station = hub.station("operator")
    yield station
    for thing in station.objects():
        station.delete(thing.id).result(PATIENCE_S)
    frame_when(wall, lambda frame: not frame.objects)


def frame_when(wall, condition):
    return eventually(lambda: frame if condition(frame := wall.draw()) else None)


def arrived(wall, object_id):
    return frame_when(wall, lambda f: object_id in f.objects and f.objects[object_id].real_figure)


def add_rider(station, figure):
    rider = Rider(station.upload(pack_figure(figure)).result(PATIENCE_S), power_w=90.0)
    start = Motion(PARK.start.position, PARK.start.heading_rad)
    return station.create(RIDER, "Bike 1", start, rider.properties()).result(PATIENCE_S)


def test_a_posed_arm_shows_large_on_a_stage_beside_the_rider(wall, operator):
    rider = add_rider(operator, cast_figure("guide"))
    puppet = add_character(operator, "Signal", signal(), ON_STAND)
    arrived(wall, rider)
    arrived(wall, puppet)
    frame_when(wall, lambda frame: frame.subjects == (rider,))

    operator.acquire(puppet, ["l_shoulder"]).pose(ARM_OUT)

    def open_and_posed(frame):
        drawn = frame.objects[puppet]
        centred = abs(drawn.joint_pixels["humanoid_root"][0] - 0.8 * SIZE[0]) < 1.5
        return centred and np.allclose(drawn.joints.get("l_shoulder", 0), ARM_OUT["l_shoulder"])

    frame = frame_when(wall, open_and_posed)
    assert (frame.subjects, frame.quality) == ((rider, puppet), "software")
    assert frame.objects[rider].joint_pixels["humanoid_root"][0] < 0.6 * SIZE[0]
    post, arm = (where(wall.picture(), colour) for colour in (BLUE, RED))
    post, arm = (pixels[pixels[:, 0] > 0.6 * SIZE[0]] for pixels in (post, arm))
    assert np.ptp(post[:, 1]) > 0.5 * SIZE[1]
    # The arm is 0.7 m long and the post 1.7 m high.
    assert np.ptp(arm[:, 0]) / np.ptp(post[:, 1]) == pytest.approx(0.7 / 1.7, abs=0.04)
    shoulder = frame.objects[puppet].joint_pixels["l_shoulder"]
    assert (arm[:, 0].min(), arm[:, 1].mean()) == pytest.approx(shoulder, abs=3)


def test_someone_just_in_front_of_a_riders_camera_does_not_fill_the_pane(wall, operator):
    rider = add_rider(operator, cast_figure("guide"))
    frame_when(wall, lambda frame: rider in frame.objects and frame.subjects == (rider,))
    for ahead_m, seen in ((-1.4, True), (-3.1, False)):
        x, z = PARK.loop.beside(ahead_m, -0.5)
        facing_it = Motion((x, 0, z), PARK.start.heading_rad + np.pi)
        puppet = add_character(operator, "", cards(card(-0.4, 0.4, 0, 2.2, RED)), facing_it)
        arrived(wall, puppet)
        frame_when(wall, lambda _, seen=seen: (len(where(wall.picture(), RED)) > 2000) == seen)
        operator.delete(puppet).result(PATIENCE_S)


def test_a_damaged_figure_keeps_its_stand_in_and_is_logged(wall, operator, caplog):
    damaged = operator.upload(pack_figure(signal())[:-40]).result(PATIENCE_S)
    asked = operator.create(CHARACTER, "Broken", ON_STAND, Character(damaged).properties())
    broken = asked.result(PATIENCE_S)
    frame = frame_when(wall, lambda f: broken in f.objects and "cannot be shown" in caplog.text)
    assert not frame.objects[broken].real_figure


def test_a_damaged_model_is_logged_once_by_name_and_a_sound_one_shows(wall, operator, caplog):
    packed, ids = pack_figure(cards(card(-2, 2, 0, 3, RED))), {}
    for name, content in (("Cracked urn", packed[:-30]), ("Banner", packed)):
        table = Model(operator.upload(content).result(PATIENCE_S)).properties()
        ids[name] = operator.create(MODEL, name, ON_STAND, table).result(PATIENCE_S)
    frame_when(
        wall, lambda _: "Cracked urn" in caplog.text and len(where(wall.picture(), RED)) > 900
    )
    assert set(wall.draw().objects) == {ids["Banner"]}
    assert caplog.text.count("Cracked urn") == 1


def test_a_figure_that_leaves_takes_its_buffers_with_it(wall, operator):
    def buffers():
        return sum(map(bool, map(gl.glIsVertexArray, range(1, 1000))))

    wall.draw()
    before = buffers()
    puppet = add_character(operator, "Signal", signal(3), ON_STAND)
    arrived(wall, puppet)
    during = buffers()
    operator.delete(puppet)
    frame_when(wall, lambda frame: not frame.objects)
    assert buffers() < during
    assert buffers() <= before + 2  # the stand-in's, which stay


def test_wild_values_from_another_program_do_not_stop_the_wall(wall, operator):
    wild = {
        "figure": 7,
        "vehicle": "sledge",
        "power_w": 1e9,
        "bike": 10**12,
        "colour": "#zz",
        "watching": "nobody",
    }
    motions = (Motion((1e9, -1e9, 1e9), 1e9, (900, 900, 900), 900), ON_STAND)
    for kind, motion, name in itertools.product((RIDER, CHARACTER), motions, ("%s {0} <b>", " ")):
        operator.create(kind, name, motion, wild).result(PATIENCE_S)
    frame_when(wall, lambda frame: len(frame.objects) == 8 and len(frame.subjects) == 4)


def test_a_wall_says_that_the_park_is_being_built_until_it_is(hub):
    built = threading.Event()
    settings = WallSettings((320, 180), headless=True)
    with Wall(hub.station("new", "wall"), lambda: built.wait() and PARK, settings) as wall:
        for _ in range(math.ceil(SKY_ALONE_S * WAITING_FPS) + 1):
            assert wall.waiting()
        first = np.asarray(wall.picture()).astype(int)
        red, green, blue = np.moveaxis(first, -1, 0)
        assert (blue > red + 40)[:10].all() and (green > blue + 30)[-5:].mean() > 0.9
        eventually(lambda: wall.waiting() and (np.asarray(wall.picture()) != first).any())
        built.set()
        eventually(lambda: not wall.waiting())


def test_an_unknown_view_or_quality_is_refused_with_the_known_ones():
    with pytest.raises(WallError, match=r"'side'.*auto, rider, stage"):
        WallSettings(view="side")
    with pytest.raises(WallError, match=r"'ultra'.*auto.*best"):
        WallSettings(quality="ultra")


@pytest.mark.long
def test_night_is_darker_than_day():
    park = default_park()
    with Photographer(park, (320, 180)) as photographer:
        camera = photographer.camera(park.places["folly"].viewpoint)
        day, night = (np.mean(photographer.picture(camera, h)) for h in (DAY_HOUR, NIGHT_HOUR))
    assert 20 < night < 0.7 * day
