"""The fall and the rise, judged from the skeleton and the skin as a viewer would pose them."""

import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from avatars_hanim import cast_figure, cast_names
from avatars_hanim.library import Doing, Layers
from avatars_hanim.posing import Posed
from avatars_hanim.posing.anatomy import anatomy_of
from character_data import Figure, Pose, standard_skeleton
from character_data.formats.reading import load_figure
from character_data.kinematics import joint_positions, skin_matrices
from character_data.limits import swing_and_twist
from character_data.rotations import angle_between, from_axis_angle
from park_director.limp.collapse import Collapse
from park_director.limp.puppet import Puppet
from park_world import Spot
from park_world.plans.plan import Floor
from park_world.routes import Walker
from park_world.solids.locale import Locale
from park_world.things import Surface

TICK_S = 0.05
# The American Academy of Orthopaedic Surgeons' ranges: the joint, the axis, and degrees.
AAOS = [
    *(("knee", 0, 0, 135), ("knee", 2, 0, 0), ("elbow", 0, -150, 0), ("elbow", 2, 0, 0)),
    *(("hip", 0, -125, 30), ("shoulder", 0, -180, 60), ("talocrural", 0, -45, 50)),
]


# Strips of floor: z and height at one edge, and at the other.
LEVEL, SLOPE = [(-20, 0, 20, 0)], [(-20, -6, 20, 6)]
STEPS = [(0.35 * n - 0.175, 0.15 * n, 0.35 * n + 0.175, 0.15 * n) for n in range(-20, 20)]


def yard(strips, walls=()):
    floors = []
    for z0, y0, z1, y1 in strips:
        a, b, c, d = (-20, y0, z0), (-20, y1, z1), (20, y1, z1), (20, y0, z0)
        floors.append(Floor(np.array([(a, b, c), (a, c, d)], float), Surface.PAVING))
    return Locale("yard", None, np.reshape(walls, (-1, 7)).astype(float), floors, (), ())


class Take:
    def __init__(self, figure, ground=None, size=1.0, heading_rad=0.4, speed_m_s=0.0, leading=1):
        self.figure, self.size, stance = figure, size, anatomy_of(figure).stance
        velocity = (speed_m_s * math.sin(heading_rad), 0.0, speed_m_s * math.cos(heading_rad))
        root = Walker("yard", (0.0, 0.0, 0.0), heading_rad, velocity)
        self.puppet, self.ground = Puppet(figure, size), ground or yard(LEVEL)
        park = SimpleNamespace(locales={"yard": self.ground})
        collapse = Collapse(park, self.puppet, root, stance, stance, leading)
        self.frames = [(root, stance)]
        for is_done in (lambda: collapse.is_still, lambda: collapse.is_over):
            self.down = len(self.frames) - 1
            while not is_done():
                assert len(self.frames) < 30 / TICK_S
                collapse.advance(TICK_S)
                self.frames.append((collapse.root, collapse.pose))
            collapse.rise()
        self.joints = np.array([self.placed(n) for n in range(len(self.frames))])

    def placed(self, n, skin=False):
        root, pose = self.frames[n]
        matrices = skin_matrices(self.figure.skeleton, pose)
        points = joint_positions(self.figure.skeleton, matrices)
        if skin:
            points = np.concatenate([mesh.posed(matrices)[::7] for mesh in self.figure.meshes])
        return Spot(root.position, root.heading_rad).outward(points * self.size)

    def of(self, name):
        return self.joints[:, self.figure.skeleton.index[name]]

    def heights_m(self, points):
        return points[..., 1] - self.ground.ground_m(points + np.array((0, 5, 0)))

    def check(self, lies_below=0.3, riser_m=0.0):
        height_m, skeleton = self.puppet.height_m, self.figure.skeleton
        limbs = self.joints[:, self.puppet.joints]
        # In the end it stands level, until a viewer's gait puts each foot on its own step.
        assert self.heights_m(limbs[: -round(0.5 / TICK_S)]).min() > -0.015 * height_m - riser_m
        assert self.heights_m(limbs[self.down]).min() > -0.015 * height_m
        assert self.heights_m(limbs[self.down]).max() < lies_below * height_m
        # Nothing jumps, or lands hard: a free fall of its height would end at this speed.
        speeds_m_s = np.linalg.norm(np.diff(limbs, axis=0), axis=2) / TICK_S
        assert speeds_m_s.max() < math.sqrt(2 * 9.81 * height_m)
        # At either end it has the stance of its own file.
        rotations = np.array([pose.rotations for _, pose in self.frames])
        degrees = np.degrees(swing_and_twist(rotations[round(0.6 / TICK_S) : -round(1 / TICK_S)]))
        for name, axis, low, high in AAOS:
            for joint in filter(None, (skeleton.index.get(f"{side}_{name}") for side in "lr")):
                assert low - 1 < degrees[:, joint, axis].min()
                assert degrees[:, joint, axis].max() < high + 1
        root, pose = self.frames[-1]
        stance = anatomy_of(self.figure).stance
        assert angle_between(pose.rotations, stance.rotations).max() < 1e-4
        assert pose.root_offset == pytest.approx(stance.root_offset, abs=1e-4)
        assert abs(self.heights_m(np.array(root.position))) < 0.01
        assert math.dist(root.position[::2], limbs[self.down].mean(axis=0)[::2]) < 0.5 * height_m


def test_an_adult_sinks_lies_and_stands_again_where_they_lay():
    take = Take(cast_figure("guide"))
    take.check()
    assert max(take.of("l_hip")[take.down, 1], take.of("r_hip")[take.down, 1]) < 0.3
    assert 55 < sum(link.mass_kg for link in take.puppet.design.links) < 85
    assert 14 <= len(take.puppet.design.links) <= 16
    thigh_m = np.linalg.norm(take.of("l_hip") - take.of("l_knee"), axis=1)
    assert np.ptp(thigh_m) < 1e-6
    skin_m = take.heights_m(take.placed(take.down, skin=True))
    assert -0.04 < np.percentile(skin_m, 2) < 0.04
    # On the way up it kneels: a knee is on the ground while the head is high.
    knees_m = np.minimum(*(take.heights_m(take.of(f"{side}_knee")) for side in "lr"))
    is_kneeling = (knees_m < 0.15) & (take.heights_m(take.of("skullbase")) > 0.9)
    assert is_kneeling[take.down :].any()


def test_a_child_who_was_walking_goes_on_that_way():
    take = Take(cast_figure("child"), heading_rad=0.0, speed_m_s=1.3)
    take.check()
    assert 18 < take.puppet.mass_kg < 35
    assert take.of("l_hip")[4, 2] - take.of("l_hip")[0, 2] > 0.05


def test_a_bare_skeleton_with_no_knees_does_it_too():
    skeleton = standard_skeleton(1)
    names = tuple(name.replace("knee", "peg") for name in skeleton.names)
    Take(Figure("peg legs", replace(skeleton, names=names), ())).check(lies_below=0.5)


def test_a_viewer_eases_into_the_limp_pose_and_out_of_it():
    figure, layers = cast_figure("guide"), Layers()
    stance, knee = anatomy_of(figure).stance, figure.skeleton.index["l_knee"]
    striding = figure.skeleton.rotations({"l_knee": from_axis_angle((1, 0, 0), 1.0)})
    gait, doing = Pose(striding, stance.root_offset), Doing(Spot((0, 0, 0), 0), (), lambda _: None)
    down, shown = Posed({"l_knee": from_axis_angle((1, 0, 0), 2.0)}, (0, -0.8, 0)), []
    for frame in range(130):
        posed = down if (is_limp := 5 <= frame < 65) else Posed({}, (0, 0, 0))
        layers.slack.note(is_limp, posed, frame / 60)
        pose = layers.over(figure, gait, posed, doing, frame / 60)
        shown.append((2 * math.asin(pose.rotations[knee, 0]), pose.root_offset[1]))
    shown = np.subtract(shown, (0, stance.root_offset[1]))
    assert shown[[0, 64, -1]] == pytest.approx(np.array([(1, 0), (2, -0.8), (1, 0)]), abs=0.01)
    assert np.abs(np.diff(shown, axis=0)).max() < 0.1


@pytest.mark.long
@pytest.mark.parametrize("name", cast_names())
def test_all_of_the_cast(name):
    if anatomy_of(cast_figure(name)).seated:
        pytest.skip("one who sits in a wheelchair does not fall")
    Take(cast_figure(name), speed_m_s=len(name) % 3, leading=(-1) ** len(name)).check()


@pytest.mark.long
@pytest.mark.parametrize("size", [0.25, 0.5, 2.0, 4.0])
def test_any_scale(size):
    Take(cast_figure("waiter"), size=size).check()


@pytest.mark.long
@pytest.mark.parametrize(
    "name", ["JinLOA1.x3d", "JinLOA4.x3d", "BoxManC.x3d", "nancy_h-anim.wrl", "gunner.wrl"]
)
def test_other_peoples_figures(name, shared_data):
    Take(load_figure(shared_data / "hanim" / name)).check()


@pytest.mark.long
@pytest.mark.parametrize("heading_rad", [0.0, 1.6, 3.1])
@pytest.mark.parametrize("strips", [SLOPE, STEPS], ids=["slope", "steps"])
def test_on_a_slope_and_on_steps(strips, heading_rad):
    take = Take(cast_figure("guide"), yard(strips), heading_rad=heading_rad)
    take.check(riser_m=0.1 * (strips is STEPS))  # A limb cuts a step's corner as it goes over.
    assert np.percentile(take.heights_m(take.placed(take.down, skin=True)), 2) < 0.05


@pytest.mark.long
@pytest.mark.parametrize("heading_rad", [0.0, 1.6, 3.1, 4.7])
def test_against_a_wall(heading_rad):
    wall = (-9, 0.45, 9, 0.45, 0.1, -1, 3)  # Its face is at z = 0.35.
    take = Take(cast_figure("guide"), yard(LEVEL, [wall]), heading_rad=heading_rad, speed_m_s=0.5)
    take.check(lies_below=0.6)
    assert take.joints[:, take.puppet.joints, 2].max() < 0.38
