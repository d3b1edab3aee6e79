"""What a wall shows of a body between its updates, and what the hall hears."""

import math

import numpy as np
import pytest

from audio_engine.hearing.bodies import BodySounds
from audio_engine.sounds.knocks import knocks
from network_layer.client import bodies
from network_layer.kinds.bodies import SORTS
from park_director.physics.live import Physics
from park_world import Spot
from tests.network_layer.simulation import SimulatedVenue
from tests.park_world.yard import LEVEL_M, yard
from wall_renderer.drawing.figures.bodies import NOBODY
from wall_renderer.viewing.items.loose import Loose

FLAT, FRAME_S = yard(), 0.01


def dropped(sort, from_m):
    venue = SimulatedVenue()
    wall, tablet = venue.station("Wall", "wall"), venue.station("Tablet")
    physics = Physics(venue.station("Director", "director"), FLAT)

    def step():
        physics.step()
        venue.at(venue.now + 0.05, step)

    step()
    made = bodies.make_body(tablet, sort, Spot((80.0, LEVEL_M + from_m, 80.0), 0.0))
    return venue, wall, tablet, tablet.get(venue.result(made))


def test_a_wall_shows_a_spinning_body_turn_evenly_between_updates():
    venue, wall, tablet, crate = dropped("crate", 20.0)
    loose, shown = Loose(wall, FLAT), []
    bodies.throw(tablet, crate, (4, 5, 0), (0, 0, 9))
    for _ in range(90):
        venue.advance(FRAME_S)
        loose.observe(wall.park_time())
        (troupe,) = loose.among(NOBODY).troupes
        shown.append(troupe.matrices()[0][0, 0])
    shown = np.array(shown[40:])
    turns_rad = np.diff(np.unwrap(np.arctan2(shown[:, 1, 0], shown[:, 0, 0])))
    assert turns_rad / FRAME_S == pytest.approx(9.0, rel=0.1)
    centres = shown[..., 3] + SORTS["crate"].centre_m * shown[..., 1]
    assert np.diff(centres[:, 0]) / FRAME_S == pytest.approx(4.0, rel=0.1)


def test_a_falling_body_is_silent_until_it_lands():
    venue, wall, _, _ = dropped("crate", 3.0)
    kit = type("Kit", (), {"knocks": {material: material for material in knocks()}})
    sounds, dropped_s, plays = BodySounds(wall, FLAT, kit), wall.park_time(), {}
    for _ in range(100):
        venue.advance(0.02)
        plays |= {play: None for play, _, _ in sounds.sounding(wall.park_time())}
    first = next(iter(plays))
    assert first.clip == "board" and len(plays) <= 3
    assert first.starts_s - dropped_s == pytest.approx(math.sqrt(2 * 3.0 / 9.81), abs=0.2)


def test_every_sort_has_a_sound():
    assert {sort.material for sort in SORTS.values()} == knocks().keys()
