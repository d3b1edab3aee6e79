"""Pictures of the living park."""

from dataclasses import replace

import numpy as np
import pytest

from greenway.recording.stills import Stills
from greenway.venue.reading import read_venue

pytestmark = [pytest.mark.long, pytest.mark.timeout(900)]
SIZE = (320, 180)


def test_every_place_has_figures_in_its_picture_and_the_acts_are_in_theirs():
    with Stills(read_venue(None), SIZE) as stills:
        shown = {name: stills.of(place).figures for name, place in stills.park.places.items()}
    assert [name for name, figures in shown.items() if not figures] == []
    assert "Acrobat" in shown["central-plaza"] and "Astronaut 1" in shown["outer-space"]
    assert {"Pitcher", "Batter 1"} <= set(shown["ball-field"])


def ball_field(venue):
    with Stills(venue, SIZE) as stills:
        return stills.of(stills.park.places["ball-field"])


def test_a_picture_repeats_and_with_life_off_it_lacks_only_the_figures():
    venue = read_venue(None)
    first, again = ball_field(venue), ball_field(venue)
    empty = ball_field(replace(venue, life=replace(venue.life, enabled=False)))
    assert first.picture.tobytes() == again.picture.tobytes()
    assert first.figures and not empty.figures
    changed = np.abs(np.asarray(first.picture, int) - np.asarray(empty.picture)).max(axis=2) > 40
    assert 0.003 < changed.mean() < 0.3
