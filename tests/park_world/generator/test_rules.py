"""What holds in every park, whether it comes from a seed or from a venue's own data."""

import math
from itertools import combinations

import numpy as np
import pytest

from park_world import Brief, PathBrief, PlaceBrief, build_park
from park_world.fields import square
from park_world.paths import edges
from park_world.things import PLANT_RADII_M

STEEPEST = 0.08
HALF_A_MINUTE_M = 30 * 5.0
IN_VIEW_M, HALF_VIEW_RAD = 70.0, math.radians(45)


def hills(side_m, height_m, nodes=129):
    """Egg-box hills, with ponds in the hollows."""
    x, z = np.meshgrid(*[np.linspace(-side_m / 2, side_m / 2, nodes)] * 2)
    return square(height_m * (0.75 + np.sin(x / 57 + 1) * np.cos(z / 71)), side_m)


LOOP = PathBrief("loop", ((-120, -100), (110, -120), (130, 90), (-100, 120), (-120, -100)))
ACROSS = PathBrief("across", ((-160, 10), (0, -15), (165, 20)), width_m=3.0)
PLACES = (
    PlaceBrief("hut", "lodge", (20, 55)),
    PlaceBrief("gallery", "museum", (30, -70), heading_rad=1.0),
    PlaceBrief("old-oak", "landmark", (-60, 40)),
)
LONG = {
    **{f"seed {seed}": Brief(seed) for seed in (0, 2, 3, 7, 42, 2024)},
    "own paths on made-up land": Brief(paths=(LOOP, ACROSS)),
    "own places on made-up land": Brief(places=PLACES),
    "own heights, a mile across": Brief(heights=hills(1609, 9)),
    "own heights and places": Brief(heights=hills(400, 5), places=PLACES),
}
BRIEFS = {
    "built in": Brief(),
    "own heights": Brief(heights=hills(400, 5)),
    "own everything": Brief(heights=hills(400, 7), paths=(LOOP, ACROSS), places=PLACES),
    **LONG,
}


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=[pytest.mark.long] * (name in LONG)) for name in BRIEFS],
)
def park(request):
    return build_park(BRIEFS[request.param])


def lanes(park):
    """The middle and both sides of every path, in half-metre steps."""
    for path in park.land.paths.paths:
        for share in (-0.8, 0.0, 0.8):
            lane = edges(path.points, share * path.half_width_m)[0]
            yield np.linspace(lane[:-1], lane[1:], 4, endpoint=False).swapaxes(0, 1).reshape(-1, 3)


def bare_or_deck_m(park, points):
    """What is underfoot, but for the kerbs of the sites' own paving."""
    bare_m, top_m = park.land.heights.at(points[:, 0], points[:, 2]), park.outdoors.ground_m(points)
    return np.where(within_a_site(park, points), bare_m, top_m)


def within_a_site(park, points):
    within = np.zeros(len(points), dtype=bool)
    for site in park.sites:
        if math.dist(site.spot.xz, points[0, ::2]) < len(points) / 2 + 90:
            offsets = np.abs(site.spot.inward(points)[:, ::2])
            within |= (offsets < np.add(site.plan.clearing_m, 0.5)).all(axis=1)
    return within


def test_no_lane_of_any_path_is_steeper_than_eight_percent_or_under_water(park):
    for lane in lanes(park):
        heights_m = bare_or_deck_m(park, lane)
        grades = np.abs(np.diff(heights_m)) / np.linalg.norm(np.diff(lane[:, ::2], axis=0), axis=1)
        assert grades.max() <= STEEPEST, lane[grades.argmax()]
        assert heights_m.min() > 0
        assert heights_m == pytest.approx(lane[:, 1], abs=0.15)


def test_nothing_solid_stands_on_a_path(park):
    for lane in lanes(park):
        clearances_m = park.outdoors.clearance_m(lane)
        assert clearances_m.min() > 0.1, lane[clearances_m.argmin()]


def test_paths_lead_from_the_start_to_the_gate_of_every_site(park):
    for site in park.sites:
        gate = site.spot.carry(site.plan.gates[0])
        route = park.land.paths.route(park.start.xz, gate.xz)
        assert math.dist(route[-1], gate.position) < 2.1, site.name


def test_every_clearing_is_level_dry_and_its_own(park):
    shares = np.stack(np.meshgrid(*[np.linspace(-1, 1, 15)] * 2), axis=-1).reshape(-1, 2)
    for site in park.sites:
        points = site.spot.outward(np.insert(shares * site.plan.clearing_m, 1, 0, axis=1))
        ground_m = park.land.heights.at(points[:, 0], points[:, 2])
        assert ground_m == pytest.approx(site.spot.position[1], abs=1e-4), site.name
        assert site.spot.position[1] > 0
        for other in (other for other in park.sites if other is not site):
            offsets = np.abs(other.spot.inward(points)[:, ::2])
            assert not (offsets < other.plan.clearing_m).all(axis=1).any()
    assert len({site.name for site in park.sites}) == len(park.sites)


def test_the_tour_can_be_ridden_round_without_turning_back(park):
    steps = np.roll(park.tour, -1, axis=0) - park.tour
    lengths_m = np.linalg.norm(steps, axis=1)
    assert lengths_m.min() > 2
    assert lengths_m.max() < 6
    assert ((steps * np.roll(steps, 1, axis=0)).sum(axis=1) > 0).all()
    assert park.outdoors.ground_m(park.tour) == pytest.approx(park.tour[:, 1], abs=0.1)
    assert park.outdoors.clearance_m(park.tour).min() > 0.5


def test_trees_stand_on_dry_land(park):
    trunks = np.concatenate([park.plants[kind] for kind in PLANT_RADII_M])
    assert len(trunks) > 200
    assert park.land.heights.at(trunks[:, 0], trunks[:, 1]).min() > 0


def test_every_fork_has_a_signpost_whose_arms_point_the_shortest_way(park):
    network = park.land.paths
    gates = [site.spot.carry(gate).xz for site in park.sites for gate in site.plan.gates]
    titled = {site.title: site for site in park.sites if site.is_place and not site.plan.shared}
    for leaving in network.junctions.values():
        fork = leaving[0][1][0]
        onward = [way for _, way in leaving if min(math.dist(way[-1, ::2], g) for g in gates) > 1]
        if len(onward) < 3 or within_a_site(park, fork[None])[0]:
            continue
        post = min(park.signposts, key=lambda post: math.dist(post.position, fork))
        assert math.dist(post.position, fork) < 15
        assert post.arms
        for arm in (arm for arm in post.arms if arm.title in titled):
            site = titled[arm.title]
            route = network.route(tuple(fork[::2]), site.spot.carry(site.plan.gates[0]).xz)
            length_m = np.linalg.norm(np.diff(route, axis=0), axis=1).sum()
            assert arm.distance_m == pytest.approx(length_m, rel=0.01, abs=2)
            x, _, z = route[:6][-1] - fork
            assert math.cos(math.atan2(x, z) - arm.heading_rad) > 0.9


def in_view(park, points, sights):
    """For each point of a ride, the sights ahead that are near and that no ground hides."""
    eyes = points + np.array([0, 2, 0])
    offsets, ahead = sights - eyes[:, None], np.gradient(points, axis=0)
    away_m = np.linalg.norm(offsets, axis=2)
    before_m = np.einsum("psi,pi->ps", offsets, ahead) / np.linalg.norm(ahead, axis=1)[:, None]
    at, sight = ((away_m < IN_VIEW_M) & (before_m > math.cos(HALF_VIEW_RAD) * away_m)).nonzero()
    rays = np.linspace(eyes[at], sights[sight], 20)
    clear = (rays[..., 1] > park.land.heights.at(rays[..., 0], rays[..., 2])).all(axis=0)
    return [set(sight[clear & (at == number)].tolist()) for number in range(len(points))]


def longest_dull_stretch(park):
    """Metres with nothing new in view, and where they end, on any ride that repeats no path."""
    bridges = [bridge.middle[len(bridge.middle) // 2] for bridge in park.land.bridges]
    gates = [site.spot.carry(site.plan.gates[0]).position for site in park.sites]
    fronts = np.add([site.spot.position for site in park.sites], gates) / 2
    sights = np.add([*fronts, *bridges], (0, 3, 0))
    network = park.land.paths
    views = {
        (path, step): in_view(park, path.points[::step], sights)
        for path in network.paths
        for step in (1, -1)
    }

    def ride(path, step, seen, dull_m, ridden):
        longest = (0.0, [])
        for point, view in zip(path.points[::step][1:], views[path, step][1:], strict=True):
            dull_m += path.along_m[1]
            longest = max(longest, (dull_m, point.round().tolist()))
            if view - seen:
                if ridden:
                    return longest
                seen, dull_m = seen | view, 0.0
        junction, ridden = path.ends[step > 0], {*ridden, path}
        for onward, _ in network.junctions[junction]:
            is_dead_end = len(network.junctions[sum(onward.ends) - junction]) == 1
            if onward not in ridden and not is_dead_end:
                way = 1 if onward.ends[0] == junction else -1
                longest = max(longest, ride(onward, way, seen, dull_m, ridden))
        return longest

    return max(ride(*leg, view[0], 0.0, set()) for leg, view in views.items())


def test_something_new_comes_into_view_every_half_minute(park):
    length_m, where = longest_dull_stretch(park)
    assert length_m <= HALF_A_MINUTE_M, where


def test_no_wayside_sight_is_within_sight_of_its_twin(park):
    for one, other in combinations([site for site in park.sites if not site.is_place], 2):
        assert one.plan.kind != other.plan.kind or math.dist(one.spot.xz, other.spot.xz) > 300
