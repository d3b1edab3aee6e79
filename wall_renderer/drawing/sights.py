"""What a pane sees through doors. It is geometry alone, and needs no OpenGL."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from character_data.rotations import Floats
from park_world import Door, Park, Spot
from park_world.things import turned
from wall_renderer.drawing.camera import Camera, Pane

LEAST_RAD = 0.002  # a door that looks smaller than this is left out
IN_THE_PLANE_M = 1e-4  # an eye this near to a door's plane counts as this far in front of it
DOORWAY_M = 0.45  # nothing stands in an opening for this far behind it
OVERLAP_M = 0.02  # of what lies beyond a door, in front of it, so that no crack shows at its sill


@dataclass(frozen=True, eq=False)
class Opening:
    """The view through one door."""

    outline: Floats  # (corners, 3): x, y and depth from -1 to 1, of what shows of the door
    view: Pane  # its camera is in the locale beyond


def sights(park: Park, pane: Pane, depth: int = 2, least_rad: float = 0.06) -> list[Pane]:
    """Every view that the pane has through a door, and through the doors beyond that one."""
    doors = doors_in_view(park, pane) if depth else {}
    openings = (opening_of(door, pane) for door, size_rad in doors.items() if size_rad > least_rad)
    views = [opening.view for opening in openings if opening]
    return [*views, *(far for view in views for far in sights(park, view, depth - 1, least_rad))]


def doors_in_view(park: Park, pane: Pane) -> dict[Door, float]:
    """The furthest first, each with its diagonal over its distance. Something may hide them."""
    locale = park.locales[pane.camera.locale]
    if not locale.doors:
        return {}
    centres, planes, radii_m = _door_table(locale.doors)
    distances_m = pane.distances_m(centres) + 1e-6
    sizes_rad = 2 * radii_m / distances_m
    facing = planes[:, :3] @ pane.camera.eye + planes[:, 3] > -IN_THE_PLANE_M
    rows = np.flatnonzero(facing & (sizes_rad > LEAST_RAD) & pane.sees(centres, radii_m))
    return {
        locale.doors[row]: float(sizes_rad[row]) for row in rows[np.argsort(-distances_m[rows])]
    }


@lru_cache(maxsize=32)
def _door_table(doors: tuple[Door, ...]) -> tuple[Floats, Floats, Floats]:
    """Not by locale: each change to the models makes new ones, which this would keep alive."""
    corners = np.array([door.corners for door in doors])
    centres = corners.mean(axis=1)
    planes = np.array([_plane(door.spot) for door in doors])
    return centres, planes, np.linalg.norm(corners[:, 0] - centres, axis=1)


def opening_of(door: Door, pane: Pane) -> Opening | None:
    """Nothing, if none of it falls in the pane."""
    plane = _plane(door.spot)
    ahead_m = float(plane[:3] @ pane.camera.eye + plane[3])
    corners = np.ones((4, 4))
    corners[:, :3] = door.corners - plane[:3] * max(IN_THE_PLANE_M - ahead_m, 0.0)
    for side in pane.side_planes[(corners @ pane.side_planes.T).min(axis=0) < 0]:
        corners = np.reshape(list(_clipped(corners, side)), (-1, 4))
    if len(corners) < 3:
        return None
    clip = corners @ pane.matrix.T
    outline = clip[:, :3] / clip[:, 3:]
    (left, bottom, _), (right, top, _) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
    if min((right - left) * pane.width, (top - bottom) * pane.height) < 0.01:
        return None
    opening = (max(left, -1.0), max(bottom, -1.0), min(right, 1.0), min(top, 1.0))
    view = replace(
        pane,
        camera=camera_beyond(door, pane.camera),
        opening=opening,
        threshold=None if _in_doorway(door, pane, ahead_m) else threshold_beyond(door),
    )
    return Opening(outline, view)


def camera_beyond(door: Door, camera: Camera) -> Camera:
    eye, target = np.array([camera.eye, camera.target]) @ door.matrix[:3, :3].T + door.matrix[:3, 3]
    return Camera(eye, target, camera.fov_y_rad, door.to)


def threshold_beyond(door: Door, further_m: float = -OVERLAP_M) -> Floats:
    """The plane of the door that leads back, moved so much further in."""
    plane = _plane(door.exit)
    return np.append(plane[:3], plane[3] - further_m)


@lru_cache(maxsize=256)
def _plane(spot: Spot) -> Floats:
    normal = turned((0.0, 0.0, 1.0), spot.heading_rad)
    return np.append(normal, -normal @ spot.position)


def _in_doorway(door: Door, pane: Pane, ahead_m: float) -> bool:
    """There nothing lies between eye and door, and a near plane so close would spoil the depths."""
    if ahead_m >= DOORWAY_M:
        return False
    x, y, _ = door.spot.inward(pane.camera.eye)
    return bool(ahead_m < 2 * OVERLAP_M or (abs(x) < door.width_m / 2 and y < door.height_m))


def _clipped(corners: Floats, plane: Floats) -> Iterator[Floats]:
    """What is left of a convex polygon in front of the plane."""
    ahead = (corners @ plane).tolist()
    for number, now in enumerate(ahead):
        before = ahead[number - 1]
        if (before < 0) != (now < 0):
            yield corners[number] + (corners[number - 1] - corners[number]) * (now / (now - before))
        if now >= 0:
            yield corners[number]
