"""What the wall chooses to show, on a simulated clock and with no GL."""

import math

import numpy as np
import pytest

from avatars_hanim import cast_figure
from character_data.rotations import Z_AXIS, from_axis_angle
from network_layer import CHARACTER, RIDER, ROOT, Character, Motion, Parent, Rider
from park_world import Plant, default_park
from tests.network_layer.simulation import SimulatedVenue
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.signs import ArrowKeys, Dashboard, Tag
from wall_renderer.scenery.ground import ground_colours, terrain
from wall_renderer.viewing.cameras import ShoulderCamera, stage_camera
from wall_renderer.viewing.outfits import fit_out
from wall_renderer.viewing.wardrobe import Wardrobe
from wall_renderer.viewing.watcher import Watcher

PARK = default_park()
SIZE = (1280, 720)
BENT = {"l_elbow": from_axis_angle(Z_AXIS, 1.0).tolist()}


class AlwaysTheGuide:
    def get(self, figure_hash):
        return cast_figure("guide")


class Hall:
    def __init__(self, view="auto"):
        self.venue = SimulatedVenue()
        self.operator, self.wall = self.venue.station("operator"), self.venue.station("w", "wall")
        self.watcher = Watcher(self.wall, PARK, Wardrobe(AlwaysTheGuide()), view)

    def character(self, name, stand=0):
        motion = Motion(PARK.stands[stand].position, PARK.stands[stand].heading_rad)
        return self.venue.result(self.operator.create(CHARACTER, name, motion, kept=True))

    def rider(self, at_m=0.0, speed_m_s=0.0, turn_rad_s=0.0, **properties):
        (x, z), heading = PARK.loop.point(at_m), PARK.loop.heading(at_m)
        velocity = (speed_m_s * math.sin(heading), 0.0, speed_m_s * math.cos(heading))
        position, now_s = (x, PARK.ground_height(x, z), z), self.operator.park_time()
        motion = Motion(position, heading, velocity, turn_rad_s, time_s=now_s)
        asked = self.operator.create(RIDER, "Bike", motion, Rider(**properties).properties())
        rider = self.venue.result(asked)
        self.operator.acquire(rider, [ROOT]).move(motion)
        return rider

    def dressed(self):
        self.after(0.1)
        while not all(drawn.real_figure for drawn in self.look().objects.values()):
            pass

    def look(self):
        return self.watcher.read(SIZE, self.venue.now)

    def after(self, seconds):
        for _ in range(math.ceil(seconds / 0.25)):
            self.venue.advance(0.25)
            reading = self.look()
        return reading

    def signs(self, seconds):
        return [label.sign for label in self.after(seconds).scene.labels]


def joint(body, name):
    posed = body.models[0]
    return posed.joints[posed.model.figure.skeleton.index[name]]


def test_the_stage_stays_for_fifteen_seconds_after_the_last_change():
    hall = Hall()
    rider, guide = hall.rider(), hall.character("Guide")
    assert hall.after(1).subjects == (rider,)

    hall.operator.change(guide, joints=BENT)
    assert hall.after(14).subjects == (rider, guide)
    assert hall.after(2).subjects == (rider,)


def test_two_tablets_on_two_characters_do_not_make_the_stage_flicker():
    hall = Hall()
    rider, first, second = hall.rider(), hall.character("Zoe"), hall.character("Al", stand=1)
    held = hall.operator.acquire(first, ["l_elbow"])
    hall.after(1)
    hall.operator.acquire(second, ["l_elbow"])
    assert {hall.after(0.25).subjects for _ in range(8)} == {(rider, first)}
    held.release()
    assert hall.after(2).subjects == (rider, second)


def test_a_wall_can_be_kept_for_the_rider_or_for_the_stage():
    riding, staging = Hall("rider"), Hall("stage")
    rider = riding.rider()
    riding.operator.acquire(riding.character("Guide"), ["l_elbow"])
    assert riding.after(1).subjects == (rider,)

    staging.rider()
    first, second = staging.character("Al"), staging.character("Zoe", stand=1)
    assert staging.after(1).subjects == (first,)
    staging.operator.change(second, joints=BENT)
    assert staging.after(20).subjects == (second,)


def test_a_keyboard_rider_is_shown_the_keys_only_while_standing_still():
    still, moving = Hall(), Hall()
    still.rider(by_keyboard=True)
    moving.rider(speed_m_s=5.0, power_w=120.0, by_keyboard=True)
    assert still.signs(2) == [Dashboard(0, 0), ArrowKeys()]
    assert moving.signs(2) == [Dashboard(18, 120)]


def test_the_wall_says_when_the_hub_is_away_and_keeps_showing_the_park():
    hall = Hall()
    hall.character("Guide")
    assert hall.signs(1) == [Tag("Guide")]
    hall.venue.links[hall.wall].cut()
    assert hall.signs(8) == [Tag("Guide"), Tag("Reconnecting…")]
    hall.venue.links[hall.wall].mend()
    assert hall.signs(3) == [Tag("Guide")]


def test_of_two_name_tags_that_would_overlap_only_the_nearer_shows():
    hall = Hall()
    hall.character("Front")
    x, y, z = PARK.stands[0].position
    hall.operator.create(CHARACTER, "Behind", Motion((x, y, z + 0.4)))
    assert hall.signs(1) == [Tag("Front")]


def test_the_ground_that_is_drawn_is_the_ground_that_wheels_roll_on():
    drawn = terrain(PARK.land, ground_colours(PARK))
    finest = drawn.triangles[: drawn.counts[0] * len(drawn.centres)]
    x, y, z = drawn.attributes[0][finest].mean(axis=1).T
    assert np.abs(PARK.ground_height(x, z) - y).max() < 1e-6


def test_a_rider_leans_into_a_turn_as_far_as_balance_asks():
    hall = Hall()
    hall.rider(speed_m_s=5.0, turn_rad_s=0.4)
    hall.dressed()
    reading = hall.after(2)
    heading = hall.wall.placement(reading.subjects[0]).heading_rad
    up = reading.scene.bodies[0].models[1].matrices[0, :3, 1]
    to_the_left = up @ (math.cos(heading), 0, -math.sin(heading))
    assert math.asin(to_the_left) == pytest.approx(math.atan(5.0 * 0.4 / 9.81), abs=0.02)


def test_a_bike_on_the_hill_points_up_it():
    hall = Hall()
    hall.rider(at_m=70)
    hall.dressed()
    ahead = hall.after(1).scene.bodies[0].models[1].matrices[0, :3, 2]
    assert ahead[1] == pytest.approx(PARK.grade(*PARK.loop.point(70), 0.0), abs=0.005)


def test_a_character_turns_its_head_to_the_rider_and_waves():
    hall = Hall("stage")
    guide, rider = hall.character("Guide"), hall.rider(at_m=5.3)
    hall.dressed()

    def face_and_hand(seconds):
        (body,) = (b for b in hall.after(seconds).scene.bodies if len(b.models) == 1)
        skull = body.models[0].matrices[cast_figure("guide").skeleton.index["skullbase"]]
        return skull[:3, 2], joint(body, "r_radiocarpal")[1] - joint(body, "r_shoulder")[1]

    to_rider = np.subtract(PARK.loop.point(5.3), PARK.stands[0].xz)
    to_rider /= np.linalg.norm(to_rider)
    face, hand_m = face_and_hand(1)
    assert face[::2] @ to_rider < 0.8 and hand_m < 0
    hall.operator.change(guide, Character("", rider, hall.operator.park_time()).properties())
    face, hand_m = face_and_hand(1.5)
    assert face[::2] @ to_rider > 0.97 and hand_m > 0


def on_ground(x, z):
    return np.array([x, PARK.ground_height(x, z), z])


def test_the_camera_glides_round_the_loop_with_the_whole_bike_in_view():
    camera, eyes = ShoulderCamera(PARK), []
    for at_m in np.arange(0, PARK.loop.length_m, 0.5):
        position = on_ground(*PARK.loop.point(at_m))
        pane = Pane(camera.follow(position, PARK.loop.heading(at_m), 1 / 16), 0, 0, *SIZE)
        back_wheel = on_ground(*PARK.loop.point(at_m - 0.6))
        assert np.isfinite(
            pane.pixels(np.array([back_wheel, position + np.array([0, 2, 0])]))
        ).all()
        eyes.append(pane.camera.eye)
    assert np.abs(np.diff(eyes, n=2, axis=0)).max() < 0.03


def test_no_trunk_or_hillside_comes_between_the_camera_and_the_rider():
    for x, z, heading, size in PARK.plants[Plant.OAK][:40]:
        ahead = np.array([math.sin(heading), math.cos(heading)])
        rider = np.array([x, z]) + 2.5 * ahead
        eye = ShoulderCamera(PARK).follow(on_ground(*rider), heading, 0.1).eye
        sight = np.linspace(rider, eye[::2], 50)
        assert np.linalg.norm(sight - (x, z), axis=1).min() > 0.45 * size
        assert eye[1] > PARK.ground_height(eye[0], eye[2]) + 0.5


@pytest.mark.parametrize("size", [(512, 720), (1280, 720)])
def test_every_stand_shows_a_figure_whole_with_its_arms_up_or_out(size):
    height_m = fit_out(cast_figure("guide")).height_m
    for stand in PARK.stands:
        position, heading = np.array(stand.position), stand.heading_rad
        camera = stage_camera(PARK, position, heading, height_m, size[0] / size[1])
        left = np.array([math.cos(heading), 0, -math.sin(heading)])
        # Fingertips reach half a height to each side, and a quarter above the head.
        reach = [(0, 0), (0, 1.25), (0.52, 0.82), (-0.52, 0.82)]
        points = [position + height_m * (left * out + np.array([0, up, 0])) for out, up in reach]
        pixels = Pane(camera, 0, 0, *size).pixels(np.array(points))
        assert np.ptp(pixels[:, 1]) > 0.7 * size[1]


def test_the_tag_of_someone_straight_ahead_does_not_seem_to_name_the_rider():
    hall = Hall()
    hall.rider(at_m=0)
    x, z = PARK.loop.beside(12, 1.3)
    ahead = hall.venue.result(hall.operator.create(CHARACTER, "Ahead", Motion((x, 0, z))))
    hall.dressed()
    assert Tag("Ahead") not in hall.signs(1)
    hall.operator.change(ahead, motion=Motion((x + 4, 0, z)))
    assert Tag("Ahead") in hall.signs(2)


def test_a_character_on_a_site_absurdly_far_off_does_not_stop_the_stage():
    hall = Hall("stage")
    sites = {"sites": {"seat": [1e20, 1e20, 1e20]}}
    bus = hall.venue.result(hall.operator.create("bus", "Bus", Motion((1e9, 1e9, 1e9)), sites))
    aboard = Motion((1e9, 1e9, 1e9), parent=Parent(bus, "seat"))
    far = hall.venue.result(hall.operator.create(CHARACTER, "Far", aboard))
    assert hall.after(1).subjects == (far,)


def test_three_riders_beside_the_stage_each_show_whole_in_their_narrow_pane():
    hall = Hall()
    riders = [hall.rider(at_m) for at_m in (0, 70, 300)]
    hall.operator.acquire(hall.character("Guide"), ["l_elbow"])
    hall.dressed()
    reading = hall.after(1)
    for rider, pane in zip(reading.subjects[:3], reading.scene.panes, strict=False):
        hands = [reading.objects[rider].joint_pixels[f"{side}_radiocarpal"][0] for side in "lr"]
        assert all(0.2 < (x - pane.left) / pane.width < 0.8 for x in hands)
    assert set(reading.subjects[:3]) == set(riders)
