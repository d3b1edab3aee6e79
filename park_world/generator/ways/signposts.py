"""A signpost at every fork, with an arm for the nearest places down each path."""

import heapq
import math
from collections.abc import Iterator

import numpy as np

from character_data.rotations import Floats
from park_world.generator.ground.earthworks import Works
from park_world.generator.scheme import outside_m
from park_world.paths import PathNetwork
from park_world.sites import Site
from park_world.things import Arm, Signpost, heading_to

_MOST_ARMS = 5


def signposts(works: Works) -> Iterator[Signpost]:
    network, web = works.land.paths, works.web
    places = [site for site in works.sites if site.is_place]
    routes = [(site, _distances_m(network, site)) for site in places]
    for junction, points in web.meeting.items():
        if (~web.on_spur[points]).sum() < 3:
            continue
        leaving = network.junctions[junction]
        if (position := _beside(works, leaving[0][1][0])) is None:
            continue
        choices: list[list[Arm]] = [[] for _ in leaving]
        for site, away_m in routes:
            by_way_m = [path.length_m + away_m[sum(path.ends) - junction] for path, _ in leaving]
            way = int(np.argmin(by_way_m))
            if 0 < by_way_m[way] < away_m[junction] + 1:
                first, later = leaving[way][1][0], leaving[way][1][:8][-1]
                heading_rad = heading_to((first[0], first[2]), (later[0], later[2]))
                title = "Obelisk" if site.plan.shared else site.title
                choices[way].append(Arm(site.plan.kind, title, heading_rad, by_way_m[way]))
        yield Signpost(position, _best(choices))


def _best(choices: list[list[Arm]]) -> tuple[Arm, ...]:
    """Every path gets an arm before any gets two. An obelisk is named where nothing else is."""
    ranked = []
    for arms in choices:
        arms = sorted(arms, key=lambda arm: arm.distance_m)
        arms = [arm for arm in arms if arm.kind != "obelisk"] or arms[:1]
        ranked += [(rank, arm.distance_m, arm) for rank, arm in enumerate(arms[:3])]
    return tuple(arm for *_, arm in sorted(ranked, key=lambda each: each[:2])[:_MOST_ARMS])


def _distances_m(network: PathNetwork, site: Site) -> dict[int, float]:
    """From each junction to the site's first gate."""
    path, point = network.nearest(site.spot.carry(site.plan.gates[0]).xz)
    along_m = float(path.along_m[point])
    queue = sorted([(along_m, path.ends[0]), (path.length_m - along_m, path.ends[1])])
    found: dict[int, float] = {}
    while queue:
        so_far_m, here = heapq.heappop(queue)
        if here not in found:
            found[here] = so_far_m
            for onward, _ in network.junctions[here]:
                heapq.heappush(queue, (so_far_m + onward.length_m, sum(onward.ends) - here))
    return found


def _beside(works: Works, junction: Floats) -> tuple[float, float, float] | None:
    """The nearest spot off the paths. A fork within a place has none."""
    angles, radii_m = np.meshgrid(np.arange(48) * math.tau / 48, np.arange(3.5, 14, 0.5))
    xz = junction[::2] + (radii_m * np.stack([np.sin(angles), np.cos(angles)])).reshape(2, -1).T
    heights_m = works.land.heights.at(*xz.T)
    free = (works.land.off_path_m.at(*xz.T) > 1.4) & (heights_m > 0.1)
    for site in works.sites:
        if math.dist(site.spot.xz, junction[::2]) < math.hypot(*site.plan.clearing_m) + 15:
            free &= outside_m(site, xz) > 0.5
    if not free.any():
        return None
    best = int(free.argmax())
    return float(xz[best, 0]), float(heights_m[best]), float(xz[best, 1])
