"""The cameras that go with a rider, on rides that obey the park's own collision rules."""

import math

import numpy as np
import pytest

from park_world import default_park
from tests.park_world.yard import LEVEL_M
from tests.wall_renderer.cameras.rides import Cyclist, film, visit
from tests.wall_renderer.grounds import DECK_M, FLOOR_M, GROUNDS, SHED, before_shed
from wall_renderer.cameras.lens import fov_x_rad, fov_y_rad
from wall_renderer.drawing.camera import NEAR_M, Pane

# The corners of the near plane are this far from the eye, in a pane of 16 by 9.
NEAR_CORNER_M = NEAR_M * math.hypot(1, math.tan(0.46), math.tan(0.46) * 16 / 9)


def assert_comfortable(shot, most_m_s2=14.0, most_m_s3=140.0):
    eyes, headings_rad = shot.unfolded()
    assert shot.least_room_m().min() > NEAR_CORNER_M
    assert shot.rates(eyes, 2).max() < most_m_s2
    assert shot.rates(eyes, 3).max() < most_m_s3
    assert shot.rates(headings_rad, 1).max() < math.radians(100)


def towards_shed(metres=12.0, aside_m=0.0):
    return Cyclist(GROUNDS, "park", before_shed(metres, aside_m), math.pi)


def test_the_camera_follows_through_a_low_door_a_moment_later_and_feels_nothing():
    shot = film(towards_shed().hold(5, 4.0))
    rider_in, camera_in = (
        shot.times_s[locales.index("shed")]
        for locales in ([name for name, _ in shot.riders], [each.locale for each in shot.cameras])
    )
    assert 0.5 < camera_in - rider_in < 1.5
    assert shot.cuts == 0
    assert_comfortable(shot, most_m_s2=6.0, most_m_s3=60.0)
    assert np.ptp(shot.unfolded()[1]) < 0.1


@pytest.mark.long
def test_it_goes_under_a_deck_round_and_out_again_without_a_cut():
    shot = film(visit(GROUNDS, SHED))
    assert [shot.cameras[n].locale for n in (0, len(shot.cameras) // 2, -1)] == [
        "park",
        "shed",
        "park",
    ]
    assert shot.cuts == 0 and shot.in_picture() > 0.97
    assert_comfortable(shot)


def test_a_sharp_turn_just_inside_the_door_does_not_swing_it_through_the_jamb():
    shot = film(towards_shed(6).follow([(0, -93)], 3.0).follow([(1.6, 0), (1.6, -4), (7, -4)], 3.0))
    assert shot.cuts == 0 and shot.cameras[-1].locale == "shed"
    assert_comfortable(shot)


@pytest.mark.long
def test_it_climbs_a_ramp_to_the_upper_floor_with_the_rider():
    cyclist = Cyclist(GROUNDS, "shed", (1.2, FLOOR_M, 5.5), math.pi / 2)
    shot = film(cyclist.follow([(17, 5.5), (17, -3)], 4.0).hold(2, 0.0))
    assert shot.riders[-1][1][1] == pytest.approx(DECK_M)
    assert shot.cameras[-1].eye[1] > DECK_M + 1.2
    assert_comfortable(shot)


@pytest.mark.long
def test_it_stays_above_a_steep_hill_that_the_rider_plunges_down():
    shot = film(Cyclist(GROUNDS, "park", (-90, 20, -3), 0.0).hold(7, 6.0))
    assert shot.least_room_m()[1] > 1.0 and shot.in_picture() == 1.0


@pytest.mark.long
def test_a_crash_stops_the_rider_at_once_and_the_camera_gently():
    shot = film(towards_shed(22, aside_m=2.6).hold(6, 8.0))
    assert min(position[2] for _, position in shot.riders) > -90.0 + 0.3
    assert_comfortable(shot, most_m_s2=8.0 / 0.3, most_m_s3=260.0)


def test_a_rider_reckoned_through_a_door_is_shown_beyond_it_before_the_news_comes():
    cyclist = towards_shed().hold(5, 4.0)
    prompt, late = film(cyclist, latency_s=0.0), film(cyclist, latency_s=0.5)
    entered = [[name for name, _ in shot.riders].index("shed") for shot in (prompt, late)]
    assert abs(entered[0] - entered[1]) <= 2 and late.cuts == 0


def test_a_rider_who_was_reckoned_through_a_door_but_had_stopped_is_brought_back():
    shot = film(towards_shed(14.6).hold(3.2, 5.0).hold(4, 0.0), latency_s=0.9)
    locales = [name for name, _ in shot.riders]
    assert "shed" in locales and locales[-1] == "park"
    assert shot.least_room_m().min() > NEAR_CORNER_M


@pytest.mark.long
def test_slow_fast_and_uneven_frame_rates_give_the_same_ride():
    cyclist = Cyclist(GROUNDS, "park", (40, LEVEL_M, 40), 0.0).hold(2, 6).hold(2, 6, 0.7).hold(1, 2)
    fine, *others = (film(cyclist, each) for each in ((1 / 90,), (1 / 10,), (0.02, 0.09, 0.03)))
    for shot in others:
        eyes = [np.interp(shot.times_s, fine.times_s, axis) for axis in fine.unfolded()[0].T]
        assert np.abs(shot.unfolded()[0] - np.transpose(eyes))[:-2].max() < 0.35
        assert shot.rates(shot.unfolded()[0], 2).max() < 9.0


def test_a_rider_who_is_put_somewhere_else_is_found_again_behind_a_fade():
    cyclist = towards_shed(20).hold(1, 3.0)
    cyclist.position = (60.0, LEVEL_M, 0.0)
    shot = film(cyclist.hold(2, 3.0))
    leap = int(np.linalg.norm(np.diff(shot.unfolded()[0], axis=0), axis=1).argmax()) + 1
    assert shot.cuts == 1 and shot.veils[leap] == 1.0
    assert np.abs(np.diff(shot.veils)).max() < 0.25
    assert math.dist(shot.cameras[-1].eye, cyclist.position) < 6.0


def test_through_the_eyes_the_door_is_crossed_in_a_straight_line_at_head_height():
    shot = film(towards_shed().hold(5, 4.0), through_eyes=True)
    eyes, headings_rad = shot.unfolded()
    assert shot.cameras[-1].locale == "shed"
    assert np.ptp(eyes[:, :2], axis=0).max() < 0.01 and np.ptp(headings_rad) < 0.01
    assert 1.3 < eyes[0, 1] - LEVEL_M < 1.8
    assert Pane(shot.cameras[-1], 0, 0, 16, 9).axes[0, 1] == 0  # a level horizon


@pytest.mark.parametrize("aspect", [0.2, 0.45, 1.0, 16 / 9, 48 / 9])
def test_a_pane_of_any_shape_shows_the_whole_rider_through_a_sane_lens(aspect):
    shot = film(towards_shed(30).hold(1.5, 3.0), aspect=aspect)
    feet = shot.riders[-1][1]
    pane = Pane(shot.cameras[-1], 0, 0, round(900 * aspect), 900)
    assert np.isfinite(pane.pixels(feet + np.array([(0, 0, 0.5), (0.3, 1.8, 0)]))).all()
    assert fov_y_rad(aspect) < math.radians(90)
    assert math.radians(20) < fov_x_rad(fov_y_rad(aspect), aspect) < math.radians(120)


@pytest.mark.long
@pytest.mark.parametrize("through_eyes", [False, True])
def test_a_visit_to_every_place_and_through_every_door_needs_no_cut(through_eyes):
    park = default_park()
    for site in (site for site in park.sites if site.is_place):
        shot = film(visit(park, site), through_eyes=through_eyes)
        assert shot.cuts == 0, site.name
        assert shot.least_room_m().min() > NEAR_CORNER_M, site.name
        assert site.locale in {camera.locale for camera in shot.cameras}
        if not through_eyes:
            assert_comfortable(shot, most_m_s2=18.0, most_m_s3=200.0)


@pytest.mark.long
def test_a_child_who_rides_into_everything_never_gets_the_camera_inside_it():
    park, cuts = default_park(), 0
    for seed, place in enumerate(park.places.values()):
        shot = film(Cyclist(park, place.locale, place.position, seed).wander(45, seed))
        assert shot.least_room_m().min() > NEAR_CORNER_M, place.name
        assert shot.in_picture() > 0.95, place.name
        cuts += shot.cuts
    assert cuts < 5  # in ten minutes
