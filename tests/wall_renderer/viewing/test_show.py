"""The cameras, the light and the signs that the hall's show asks for."""

from itertools import pairwise

import numpy as np
import pytest

from network_layer.client.show import camera_change, cameras_freed, set_show
from network_layer.kinds.show import CLOSING, EYES, OWN_HOUR
from tests.wall_renderer.viewing.hall import Hall
from wall_renderer import Daylight
from wall_renderer.signs.panels import Icon, Panel
from wall_renderer.signs.plaques import Cyclist, Title


def test_a_set_hour_is_eased_to_and_stands_until_it_is_given_back():
    hall = Hall(daylight=Daylight(day_minutes=600, hour=12))
    hall.after(0.25)
    set_show(hall.operator, hour=21)
    hours = [reading.scene.hour for reading in hall.readings(15, 0.5)]
    assert all(0 <= later - earlier < 3 for earlier, later in pairwise(hours))
    assert hours[-1] == pytest.approx(21, abs=0.01)
    set_show(hall.operator, hour=OWN_HOUR)
    assert hall.after(15).scene.hour == pytest.approx(12, abs=0.05)


def test_the_stage_keeps_to_a_cued_character_and_a_pane_to_a_cued_camera():
    hall = Hall()
    rider, guide = hall.rider(), hall.character("Guide")

    def camera_m(reading):
        away = reading.scene.panes[0].camera.eye - reading.objects[rider].position
        return np.hypot(away[0], away[2])

    assert camera_m(hall.after(1)) > 2
    set_show(hall.operator, stage=guide, **camera_change(1, EYES))
    reading = hall.after(20)
    assert reading.subjects == (rider, guide) and camera_m(reading) < 1
    set_show(hall.operator, **cameras_freed(hall.operator))
    reading = hall.after(3)
    assert reading.subjects == (rider,) and camera_m(reading) > 2


@pytest.mark.parametrize(("view", "panes"), [("auto", 2), ("rider", 1)])
def test_a_cued_place_stays_on_show_beside_a_rider_unless_the_wall_is_for_riders(view, panes):
    hall = Hall(view=view)
    hall.rider()
    place = list(hall.watcher.park.places.values())[-1]
    hall.after(1)
    set_show(hall.operator, place=place.name)
    for seconds in (2, 13):
        titles = [sign.text for sign in hall.signs(seconds, Title) if sign.size > 40]
        assert (len(hall.look().scene.panes), titles) == (panes, [place.title] * (panes - 1))
    set_show(hall.operator, place="no such place")
    assert len(hall.after(2).scene.panes) == 1


def test_a_hall_that_is_closing_says_so_in_pictures_and_invites_nobody():
    hall = Hall()
    assert [type(sign) for sign in hall.signs(0.5, Cyclist, Panel)] == [Cyclist]
    set_show(hall.operator, hours=CLOSING)
    (banner,) = hall.signs(0.5, Cyclist, Panel)
    assert all(isinstance(cell, Icon) for cell in banner.rows[0])
