"""The line is held against what a wall draws, and not against its own idea of the skyline."""

import math

import numpy as np
import pytest

from character_data.rotations import rotate
from park_world import Brief, PathBrief, build_park, default_park
from park_world.bus import deck, line_of
from park_world.bus.line import STEP_S
from park_world.fields import square
from park_world.things import turned
from tests.park_world.generator.test_rules import BRIEFS, LONG
from wall_renderer.buildings.catalogue import families
from wall_renderer.scenery.nature.species import SPECIES

OTHERS = {name: brief for name, brief in (BRIEFS | LONG).items() if isinstance(brief, Brief)}
OTHERS["there and back"] = Brief(
    heights=square(np.full((65, 65), 3.0), 900), paths=(PathBrief("road", ((-300, 0), (300, 0))),)
)
del OTHERS["built in"]
LOW, HIGH = (
    np.array([-deck.HALF_WIDTH_M, 0.1, deck.TAIL_M]),
    np.array([deck.HALF_WIDTH_M, deck.TOP_M, deck.NOSE_M]),
)


@pytest.fixture(
    scope="module", params=["built in", *(pytest.param(n, marks=pytest.mark.long) for n in OTHERS)]
)
def park(request):
    return build_park(OTHERS[request.param]) if request.param in OTHERS else default_park()


def gap_m(line, balls):
    """The least room between any bus, as a box, and any of `(balls, 4)`."""
    least = math.inf
    for x, y, z, heading_rad in line.flights[:, ::4].reshape(-1, 4).tolist():
        near = balls[np.hypot(balls[:, 0] - x, balls[:, 2] - z) < 9 + balls[:, 3]]
        own = turned(near[:, :3] - (x, y, z), -heading_rad)
        apart_m = np.linalg.norm(own - np.clip(own, LOW, HIGH), axis=1) - near[:, 3]
        least = min(least, apart_m.min(initial=math.inf))
    return least


def near_the_line(line, points, within_m):
    way = line.flights[:, ::10].reshape(-1, 4)[:, ::2]
    return np.linalg.norm(points[:, None] - way, axis=-1).min(axis=1) < within_m


def test_no_bus_touches_the_ground_or_a_tree(park):
    line, heights = line_of(park), park.land.heights
    crowns = []
    for kind, species in SPECIES.items():
        plants = park.plants[kind][near_the_line(line, park.plants[kind][:, :2], 25)]
        for x, z, heading_rad, size in plants.tolist():
            lobes = np.array(species.lobes) * size
            at = turned(lobes[:, :3], heading_rad) + np.array([x, heights.at(x, z), z])
            crowns.append(np.column_stack([at, lobes[:, 3]]))
    assert gap_m(line, np.concatenate(crowns)) > 0

    keel = [(x, 0.2, z) for x in (LOW[0], 0, HIGH[0]) for z in np.linspace(LOW[2], HIGH[2], 6)]
    for *position, heading_rad in line.flights[:, ::5].reshape(-1, 4).tolist():
        x, y, z = (turned(keel, heading_rad) + position).T
        assert (y > np.maximum(heights.at(x, z), 0)).all()


@pytest.mark.long
def test_no_bus_touches_a_building_a_lamp_or_a_balloon(park):
    line, points = line_of(park), []
    for family in (each for each in families(park) if not each.name.endswith("inside")):
        for entry in family.entries:
            stands = entry.copies[:, 0]
            is_spread = not stands[0, :3].any()
            copies = entry.copies[near_the_line(line, stands[:, :3:2], 75) | is_spread]
            for piece in entry.make()[0].pieces if len(copies) else ():
                if (shape := piece.looks[-1].solid) is not None:
                    own = placed(swept(piece, placed(shape.positions, piece.copies)), copies)
                    points.append(np.unique(own.round(), axis=0))
    points = np.concatenate(points)
    points = points[points[:, 1] > park.land.heights.at(points[:, 0], points[:, 2]) + 1]
    assert gap_m(line, np.insert(points, 3, 0.0, axis=1)) > 0


def placed(points, copies):
    return np.concatenate([rotate(turn, points * at[3]) + at[:3] for at, turn in copies])


def swept(piece, points):
    """What goes round an upright axis is everywhere on its circle, at the bottom of its bob."""
    moves = piece.movement
    if not (moves and moves.orbit_rad_s and moves.orbit_axis[1] == 1):
        return points
    out = np.unique(points.round(), axis=0) - moves.orbit_centre
    rings = [turned(out, turn) for turn in np.linspace(0, math.tau, 90)]
    return np.concatenate(rings) + moves.orbit_centre - (0, moves.bob_m, 0)


def test_a_bus_is_over_peoples_heads_except_at_a_berth_and_far_from_other_buses(park):
    line = line_of(park)
    berths = np.array([stop.berth.xz for stop in line.stops])
    x, y, z, _ = line.flights.reshape(-1, 4).T
    from_berth_m = np.linalg.norm(np.column_stack([x, z])[:, None] - berths, axis=-1).min(axis=1)
    assert (y - park.land.heights.at(x, z))[from_berth_m > 0.6].min() > 4
    for number, flight in enumerate(line.flights):
        for other in line.flights[:number]:
            assert np.linalg.norm(flight[:, :3] - other[:, :3], axis=1).min() > 11


def test_flights_join_their_stops_gently(park):
    line = line_of(park)
    for number, flight in enumerate(line.flights):
        for pose, stop in ((flight[0], number), (flight[-1], (number + 1) % len(line.stops))):
            berth = line.stops[stop].berth
            assert pose[:3] == pytest.approx(berth.position, abs=0.01)
            assert math.remainder(pose[3] - berth.heading_rad, math.tau) == pytest.approx(
                0, abs=0.01
            )
        rates = np.diff(np.pad(flight, ((10, 10), (0, 0)), "edge")[::10], axis=0) / (10 * STEP_S)
        assert np.linalg.norm(np.diff(rates[:, :3], axis=0), axis=1).max() < 3.0  # m/s²
        assert np.abs(rates[:, 1]).max() < 5.0
        assert np.degrees(np.abs(rates[:, 3]).max()) < 15


def test_the_built_in_line_has_three_stops_and_shows_every_place_and_the_lake():
    park = default_park()
    line = line_of(park)
    assert len(line.stops) == 3
    assert {each.place for flight in line.sightings for each in flight} == {*park.places, "@lake"}
