"""The hour that a venue's walls show."""

import numpy as np
import pytest

from wall_renderer import Daylight

OPENED_S = 1_700_000_000.0  # 22:13:20 UTC


def test_a_new_venue_opens_by_day_and_a_first_visit_ends_by_day():
    assert all(8 < Daylight().hour_at(OPENED_S + s, OPENED_S) < 18 for s in range(0, 8 * 60, 10))


def test_a_day_takes_its_minutes_runs_smoothly_and_has_a_short_night():
    hours = np.array([Daylight(10, 9).hour_at(OPENED_S + s, OPENED_S) for s in range(601)])
    assert (hours[0], hours[-1]) == pytest.approx((9, 9))
    steps = np.diff(hours) % 24
    assert steps.sum() == pytest.approx(24) and steps.min() > 0 and steps.max() < 0.15
    assert 0.1 < ((hours > 20.5) | (hours < 5)).mean() < 0.2


def test_the_day_can_stand_still_or_follow_the_local_clock():
    assert Daylight(0, 18.5).hour_at(OPENED_S + 5000, OPENED_S) == 18.5
    two_hours_east = Daylight(follow_clock=True).hour_at(OPENED_S, 0.0, utc_offset_s=7200)
    assert two_hours_east == pytest.approx(13 / 60 + 20 / 3600)
