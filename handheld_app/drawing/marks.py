"""What is drawn over the boxes: the ring and its knobs, pins, locks, and hidden joints."""

from functools import lru_cache

import numpy as np

from handheld_app import palette
from handheld_app.drawing import quads
from handheld_app.drawing.icons import ICONS
from handheld_app.drawing.quads import FARTHEST, Quads
from handheld_app.palette import Rgba
from handheld_app.posing.camera import Pixel
from handheld_app.posing.fingers.ring import KNOB_RADIUS_DP, Ring, stalk
from handheld_app.posing.studio import Scene

_BADGE_RADIUS_DP = 11.0


def draw_marks(scene: Scene, held: dict[int, Rgba], own_colour: Rgba) -> list[Quads]:
    posture, camera, dp = scene.posture, scene.camera, scene.camera.viewport.dp
    names, index, drawn = posture.boxes.names, posture.skeleton.index, []
    if len(posture.boxes.buried):
        beads = camera.project(posture.beads) * (1, 1, 0) - (0, 0, FARTHEST)  # over everything
        paints = [held.get(box, palette.PAPER) for box in posture.boxes.buried.tolist()]
        drawn += [quads.dots(beads, 6 * dp, palette.INK), quads.dots(beads, 4.6 * dp, paints)]
    if scene.ring:
        drawn += _ring(scene.ring, scene.ring_turned_rad, dp, camera.depth_per_dp)
    if scene.aimable and scene.selected:
        foot, knob = stalk(posture, camera, names.index(scene.selected))
        ends = camera.project(
            posture.carried(index[scene.selected], np.array([foot, knob.at_rest]))
        )
        drawn.append(quads.stroke(ends, 3 * dp, palette.PAPER))
        drawn.append(_badge("aim", tuple(ends[1, :2]), KNOB_RADIUS_DP * dp, palette.PAPER))
    kept = scene.kept & index.keys()
    tops = [
        j
        for j in kept
        if (up := posture.skeleton.parents[index[j]]) < 0 or posture.skeleton.names[up] not in kept
    ]
    for joints, icon, colour in ((tops, "lock", own_colour), (scene.pins, "pin", palette.CORAL)):
        for joint in joints:
            x, y, _ = camera.project(posture.pivot(index[joint])).tolist()
            drawn.append(_badge(icon, (x, y), _BADGE_RADIUS_DP * dp, colour))
    return drawn


def _ring(ring: Ring, turned_rad: float, dp: float, depth_per_dp: float) -> list[Quads]:
    points, nearer = ring.points(), np.array((0.0, 0.0, -depth_per_dp))
    way = ring.across / abs(ring.across) * (1j if ring.face_on else 1)
    return [
        quads.stroke(points, 8 * dp, palette.PAPER),
        quads.stroke(points + 10 * nearer, 4.5 * dp, palette.GOLD),
        _badge("slide", ring.knob(turned_rad), KNOB_RADIUS_DP * dp, palette.GOLD, way),
    ]


def _badge(icon: str, pixel: Pixel, radius_px: float, colour: Rgba, way: complex = 1) -> Quads:
    badge = _upright_badge(icon, radius_px, colour).copy()
    places = (badge[..., 0] + 1j * badge[..., 1]) * way + complex(*pixel)
    badge[..., 0], badge[..., 1] = places.real, places.imag
    return badge


@lru_cache(maxsize=32)
def _upright_badge(icon: str, radius_px: float, colour: Rgba) -> Quads:
    middle = np.array((0.0, 0.0, -FARTHEST))
    drawn = [
        quads.dots(middle, 1.3 * radius_px, palette.SHADOW),
        quads.dots(middle, 1.15 * radius_px, palette.PAPER),
        quads.dots(middle, radius_px, colour),
    ]
    for stroke in ICONS[icon]:
        flat = (np.array(stroke) - (12 + 12j)) * radius_px / 16
        points = np.stack([flat.real, flat.imag, 0 * flat.real], axis=-1) + middle
        drawn.append(quads.stroke(points, radius_px / 8, palette.lettering_on(colour)))
    return np.concatenate(drawn)
