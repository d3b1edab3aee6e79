"""The hall's volume, and its silence under calm and when it is closed."""

from unittest import mock

import numpy as np
import pytest

from audio_engine.blocks import BLOCK_FRAMES, RATE_HZ
from audio_engine.settings import MicrophoneSettings, Wearer
from network_layer import RIDER
from network_layer.client.show import set_show
from network_layer.kinds.show import CLOSED, OPEN
from tests.audio_engine.hall import in_the_open, tone_file
from tests.audio_engine.voice.test_live import Ears
from tests.network_layer.simulation import SimulatedVenue


def peak(samples):
    return float(np.abs(samples).max())


@pytest.fixture
def humming(hall):
    hall.put("Ears", in_the_open())
    hall.place("Hum", tone_file(100), in_the_open(z=2.0))
    hall.switch_on()
    hall.await_sound()
    return hall


@pytest.mark.parametrize(
    ("rest", "wake"), [({"calm": True}, {"calm": False}), ({"hours": CLOSED}, {"hours": OPEN})]
)
def test_the_hall_falls_silent_with_no_click_and_wakes_slowly(humming, rest, wake):
    hall = humming
    before = hall.hear(0.2)
    set_show(hall.staff, **rest)
    falling = hall.hear(0.5)
    assert not falling[round(0.3 * RATE_HZ) :].any()
    assert peak(np.diff(falling, axis=0)) < 1.2 * peak(np.diff(before, axis=0))

    set_show(hall.staff, **wake)
    assert 0 < peak(hall.hear(1.0)) < 0.2 * peak(before)
    assert peak(hall.hear(0.2, after_s=2.1)) == pytest.approx(peak(before), rel=0.1)


def test_the_volume_is_a_share_of_the_venue_files_and_never_more(humming):
    full = peak(humming.hear(0.2))
    for volume, share in ((0.25, 0.25), (40.0, 1.0), (-3.0, 0.0)):
        set_show(humming.staff, volume=volume)
        assert peak(humming.hear(0.1, after_s=0.3)) == pytest.approx(share * full, rel=0.05)


def test_no_microphone_is_live_while_the_hall_rests_and_closing_gives_up_the_device():
    venue, stream = SimulatedVenue(), mock.Mock()
    stream.read.return_value = np.zeros((BLOCK_FRAMES, 1), np.float32)
    staff = venue.station("Staff")
    venue.result(staff.create(RIDER, "Bike", in_the_open(), {"talking": True}))
    with mock.patch("audio_engine.voice.sources.Stream", return_value=stream):
        ears = Ears(venue, MicrophoneSettings(Wearer("Bike")))
        for change, is_live, closings in (
            ({"calm": False}, True, 0),
            ({"calm": True}, False, 0),
            ({"calm": False, "hours": CLOSED}, False, 1),
            ({"hours": OPEN}, True, 1),
        ):
            set_show(staff, **change)
            venue.advance(0.2)
            assert (ears.microphone.live, stream.close.call_count) == (is_live, closings)
