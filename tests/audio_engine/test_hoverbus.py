"""A bus as the hall's loudspeakers give it."""

import pytest

from audio_engine.sounds import hoverbus
from network_layer.kinds.bus import BUS
from tests.audio_engine.hall import in_the_open
from tests.audio_engine.measuring import band, left_over_right_db, level_db, note_db, pitch_hz


def listen(hall):
    hall.put("Bike 1", in_the_open())
    hall.switch_on()


def test_the_hum_comes_from_the_bus_and_halves_as_the_way_doubles(hall):
    listen(hall)
    hall.put("Bus", in_the_open(x=15.0), BUS)
    near = hall.hear(1.0, after_s=0.5)
    hall.put("Bus", in_the_open(x=30.0), BUS)
    far = hall.hear(1.0, after_s=3.0)  # A whole loop later.
    assert left_over_right_db(near) > 3
    assert level_db(near) - level_db(far) == pytest.approx(6, abs=2)


def test_the_hum_rises_by_a_fifth_at_full_speed(hall):
    listen(hall)
    for speed_m_s, hertz in ((0.0, 110), (12.0, 165)):
        hall.put("Bus", in_the_open(x=8.0, velocity=(0.0, 0.0, speed_m_s)), BUS)
        assert pitch_hz(hall.hear(1.0, after_s=0.5)) == pytest.approx(hertz, rel=0.03)


def test_it_chimes_once_as_its_ramp_comes_out(hall):
    listen(hall)
    hall.put("Bus", in_the_open(z=10.0), BUS)
    before = hall.hear(0.5, after_s=0.3)
    hall.put("Bus", in_the_open(z=10.0), BUS, ramp_out=True, ramp_s=hall.staff.park_time())
    during, after = hall.hear(1.5), hall.hear(0.5, after_s=1.5)
    top_hz = hoverbus.OPENING_HZ[-1]
    assert note_db(during, top_hz) > max(note_db(before, top_hz), note_db(after, top_hz)) + 25


def test_its_loops_have_no_seam_and_leave_room_for_a_voice():
    for loop in (hoverbus.hum_loop(), hoverbus.air_loop()):
        assert abs(loop[0] - loop[-1]) <= abs(loop[1:] - loop[:-1]).max()
        assert level_db(band(loop[:, None], 1000, 4000)) < level_db(loop) - 8
