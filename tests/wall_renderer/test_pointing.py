"""The ray, the stage's aim, scale and colour, in the wall's pixels."""

import math

import numpy as np
import pytest

from avatars_hanim import cast_figure
from network_layer import AIM, AIM_S, RAY, ROOT, Loan, Motion
from park_world.plans.kit import rectangle, walls
from park_world.plans.plan import Layout
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually
from tests.park_world.yard import LEVEL_M, site, yard
from tests.wall_renderer.viewing.hall import Hall
from wall_renderer import Wall, WallSettings

SPOT = Motion((40.0, LEVEL_M, 0.0), math.pi)


def magenta(wall):
    """Rows and columns. Nothing in the park has that colour."""
    wall.draw()
    red, green, blue = np.moveaxis(np.asarray(wall.picture().convert("RGB")).astype(int), -1, 0)
    return np.nonzero((red > 2 * green + 60) & (blue > 2 * green + 60))


def test_a_ray_an_aim_a_colour_and_a_scale_show():
    settings = WallSettings((320, 200), headless=True, quality="software")
    with LoopbackHub() as hub, Wall(hub.station("wall", "wall"), yard(), settings) as wall:
        tablet = hub.station("tablet")
        guide = add_character(tablet, "Guide", cast_figure("guide"), SPOT)
        aim = tablet.create(AIM, "", SPOT).result(PATIENCE_S)
        eventually(
            lambda: wall.draw().subjects == (aim,) and wall.draw().objects[guide].real_figure
        )
        assert not len(magenta(wall)[0])

        def heights_px():
            joints = wall.draw().objects[guide].joint_pixels
            return joints["l_talocrural"][1] - joints["skullbase"][1] if len(joints) > 9 else 0

        ray = tablet.create(RAY, "", SPOT, {"colour": "#ff00ff"}).result(PATIENCE_S)
        eventually(lambda: len(rows := magenta(wall)[0]) and rows.min() == 0 and rows.max() > 140)
        rows, columns = magenta(wall)
        assert np.ptp(columns[rows > 140]) > 3 * np.ptp(columns[rows == 100]), "a mark, and a shaft"
        tablet.delete(ray)
        eventually(lambda: not len(magenta(wall)[0]))

        small_px = heights_px()
        tablet.change(guide, {"colour": "#ff00ff", "scale": 2.0})
        eventually(lambda: len(magenta(wall)[0]) > 50)
        tablet.change(aim, motion=Motion((40.01, LEVEL_M, 0.0), math.pi))
        eventually(
            lambda: (
                wall.draw().subjects == (aim,)
                and heights_px() / small_px == pytest.approx(2, abs=0.2)
            )
        )


def test_an_aim_takes_the_stage_beside_a_rider_and_lets_go_by_itself():
    hall = Hall()
    rider = hall.rider()
    aim = hall.venue.result(hall.operator.create(AIM, "Pond", SPOT))
    reading = hall.after(2)
    assert reading.subjects == (rider, aim)
    stage = reading.scene.panes[-1]
    assert stage.pixels(np.array(SPOT.position))[0] == pytest.approx(
        stage.left + stage.width / 2, abs=5
    )
    assert stage.camera.eye[2] > SPOT.position[2] + 5
    assert hall.after(AIM_S).subjects == (rider,)


def test_an_aim_into_a_tower_shows_it_from_outside():
    tower = site(Layout(tuple(walls(rectangle((-2, -2), (2, 2)), top_m=20.0))), at=(40.0, 0.0))
    hall = Hall(yard(tower))
    hall.operator.create(AIM, "", SPOT)
    assert hall.after(2).scene.panes[-1].camera.eye[2] > 8


def test_only_a_ray_that_no_rider_sees_calls_the_stage():
    hall = Hall()
    rider = hall.rider(at=(60.0, LEVEL_M, 0.0))
    hall.after(1)
    ray = hall.venue.result(hall.operator.create(RAY, "", Motion((60.0, LEVEL_M, 12.0))))
    assert hall.after(2).subjects == (rider,)
    hall.operator.change(ray, motion=Motion((60.0, LEVEL_M, -40.0)))
    assert hall.after(2).subjects == (rider, ray)
    hall.operator.delete(ray)
    assert hall.after(5).subjects == (rider,)


def test_a_figure_that_keeps_pace_with_a_rider_takes_no_room_from_their_pane():
    hall = Hall()
    rider, guide = hall.rider(), hall.character("Guide")
    hall.operator.acquire(guide, [ROOT])
    hall.operator.change(guide, Loan(hall.operator.id, SPOT).properties() | {"watching": rider})
    assert hall.after(2).subjects == (rider,)
