"""A real wall, offscreen, on a real hub."""

import itertools

import numpy as np
import pytest

from avatars_hanim import cast_figure
from character_data import pack_figure
from character_data.rotations import Z_AXIS, from_axis_angle
from network_layer import CHARACTER, RIDER, Character, Motion, Rider
from park_world import default_park
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually
from tests.wall_renderer.puppets import BLUE, RED, card, cards, signal, where
from wall_renderer import Wall, WallError, WallSettings, park_picture
from wall_renderer.gpu.api import gl

SIZE = (480, 270)
PARK = default_park()
ON_STAND = Motion(PARK.stands[0].position, PARK.stands[0].heading_rad)
ARM_OUT = {"l_shoulder": from_axis_angle(Z_AXIS, np.pi / 2).tolist()}


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        yield hub


@pytest.fixture(scope="module")
def wall(hub):
    with Wall(hub.station("wall", "wall"), PARK, WallSettings(SIZE, headless=True)) as wall:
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
    rider = Rider(station.upload(pack_figure(figure)).result(PATIENCE_S))
    start = Motion(PARK.start.position, PARK.start.heading_rad)
    return station.create(RIDER, "Bike 1", start, rider.properties()).result(PATIENCE_S)


def brightness(picture, box):
    return np.asarray(picture.crop(box).convert("L")).mean()


def test_a_posed_arm_shows_large_on_a_stage_beside_the_rider(wall, operator):
    rider = add_rider(operator, cast_figure("guide"))
    puppet = add_character(operator, "Signal", signal(), ON_STAND)
    arrived(wall, rider)
    assert arrived(wall, puppet).subjects == (rider,)

    operator.acquire(puppet, ["l_shoulder"]).pose(ARM_OUT)

    def open_and_posed(frame):
        drawn = frame.objects[puppet]
        centred = abs(drawn.joint_pixels["humanoid_root"][0] - 0.8 * SIZE[0]) < 1.5
        return centred and np.allclose(drawn.joints.get("l_shoulder", 0), ARM_OUT["l_shoulder"])

    frame = frame_when(wall, open_and_posed)
    assert frame.subjects == (rider, puppet)
    assert frame.objects[rider].joint_pixels["humanoid_root"][0] < 0.6 * SIZE[0]
    post, arm = (where(wall.picture(), colour) for colour in (BLUE, RED))
    post, arm = (pixels[pixels[:, 0] > 0.6 * SIZE[0]] for pixels in (post, arm))
    assert np.ptp(post[:, 1]) > 0.5 * SIZE[1]
    # The arm is 0.7 m long and the post 1.7 m high.
    assert np.ptp(arm[:, 0]) / np.ptp(post[:, 1]) == pytest.approx(0.7 / 1.7, abs=0.04)
    shoulder = frame.objects[puppet].joint_pixels["l_shoulder"]
    assert (arm[:, 0].min(), arm[:, 1].mean()) == pytest.approx(shoulder, abs=3)


def test_a_figure_stands_on_the_ground_and_shades_it(wall, operator):
    puppet = add_character(operator, "", signal(), ON_STAND)
    arrived(wall, puppet)
    operator.acquire(puppet, ["l_shoulder"])
    frame_when(wall, lambda frame: frame.subjects == (puppet,))
    picture = wall.picture()
    x, y = where(picture, BLUE).max(axis=0)
    left = where(picture, BLUE)[:, 0].min()
    # The sun is behind the camera and to its right.
    shade = brightness(picture, (left - 12, y - 12, left - 2, y - 6))
    assert shade < 0.85 * brightness(picture, (x + 12, y - 12, x + 22, y - 6))


def test_someone_just_in_front_of_a_riders_camera_does_not_fill_the_pane(wall, operator):
    arrived(wall, add_rider(operator, cast_figure("guide")))
    for ahead_m, seen in ((-2.0, True), (-3.7, False)):
        x, z = PARK.loop.beside(ahead_m, -0.5)
        facing_it = Motion((x, 0, z), PARK.start.heading_rad + np.pi)
        puppet = add_character(operator, "", cards(card(-0.4, 0.4, 0, 2.2, RED)), facing_it)
        arrived(wall, puppet)
        assert (len(where(wall.picture(), RED)) > 2000) == seen
        operator.delete(puppet).result(PATIENCE_S)


def test_a_damaged_figure_keeps_its_stand_in_and_is_logged(wall, operator, caplog):
    damaged = operator.upload(pack_figure(signal())[:-40]).result(PATIENCE_S)
    asked = operator.create(CHARACTER, "Broken", ON_STAND, Character(damaged).properties())
    broken = asked.result(PATIENCE_S)
    frame = frame_when(wall, lambda f: broken in f.objects and "cannot be shown" in caplog.text)
    assert frame.objects[broken].in_view
    assert not frame.objects[broken].real_figure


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
    wild = {"figure": 7, "vehicle": "sledge", "power_w": -1e9, "watching": "nobody"}
    motions = (Motion((1e9, -1e9, 1e9), 1e9, (900, 900, 900), 900), ON_STAND)
    for kind, motion, name in itertools.product((RIDER, CHARACTER), motions, ("%s {0} <b>", " ")):
        operator.create(kind, name, motion, wild).result(PATIENCE_S)
    assert len(frame_when(wall, lambda frame: len(frame.objects) == 8).subjects) == 4


def test_with_nobody_there_the_wall_shows_the_plaza_and_keeps_moving(wall):
    assert wall.draw().subjects == ()
    first = np.asarray(wall.picture()).astype(int)
    red, _, blue = np.moveaxis(first, -1, 0)
    assert (blue > red + 40)[:40].mean() > 0.3  # sky
    assert (red > blue + 15)[-60:].mean() > 0.6  # warm paving

    def changed():
        wall.draw()
        return (np.abs(np.asarray(wall.picture()) - first).max(axis=2) > 40).mean() > 0.03

    eventually(changed)


def test_a_picture_of_the_lake_has_sky_above_and_water_in_it():
    pixels = np.asarray(park_picture(PARK, "lake", (320, 180))).astype(int)
    red, green, blue = np.moveaxis(pixels, -1, 0)
    watery, leafy = (blue > red + 40) & (blue > 120), (green > blue + 30) & (green > red)
    assert watery[:30].mean() > 0.4
    assert watery[90:110].mean() > 0.3
    assert leafy.mean() > 0.1
    assert len(np.unique(pixels.reshape(-1, 3), axis=0)) > 5000


def test_an_unknown_place_or_view_is_refused_with_the_known_ones():
    with pytest.raises(WallError, match=r"'pond'.*central-plaza"):
        park_picture(PARK, "pond")
    with pytest.raises(WallError, match=r"'side'.*auto, rider, stage"):
        WallSettings(view="side")
