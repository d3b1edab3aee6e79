"""Icons and rounded corners as coverage masks, drawn at whatever size the screen needs."""

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats

Stroke = list[complex]
_GRID = 24.0
_PEN = 2.1


def _arc(centre: complex, across: float, up: float, start_deg: float, end_deg: float) -> Stroke:
    turns = np.radians(np.linspace(start_deg, end_deg, 20))
    return list(centre + across * np.cos(turns) + 1j * up * np.sin(turns))


def _box(left: float, bottom: float, right: float, top: float) -> Stroke:
    corners = ((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))
    return [complex(*corner) for corner in corners]


def _flipped(strokes: list[Stroke]) -> list[Stroke]:
    return [[_GRID - point.conjugate() for point in stroke] for stroke in strokes]


_UNDO = [[4 + 15j, *_arc(14.5 + 9.75j, 5.5, 5.25, 90, -90), 9 + 4.5j], [9 + 20j, 4 + 15j, 9 + 10j]]
_WING = [[8 + 18j, 8 + 6j, 2 + 6j, 8 + 18j]]
_ARROW_HEADS = [[12 + 12j + 1j**n * z for z in (6 + 3j, 9, 6 - 3j)] for n in range(4)]
_COPY = [*_WING, [12 + 12j, 22 + 12j], [18 + 16j, 22 + 12j, 18 + 8j]]
_MICROPHONE = [
    [*_arc(12 + 18.5j, 3, 3, 0, 180), *_arc(12 + 13j, 3, 3, 180, 360), 15 + 18.5j],
    _arc(12 + 13j, 7, 7, 180, 360),
    [12 + 6j, 12 + 2j],
]
_SEAMS = ((1, -50), (23, 130))
_BUS_PARTS = [[x + y, x + y + up] for y, up in ((13j, 6j), (7j, -3j)) for x in (8.5, 15.5)]
_FLOOR = [2 + 3j, 22 + 3j]

# Strokes of a round pen on a grid of 24, as x + yj from the bottom left.
ICONS: dict[str, list[Stroke]] = {
    "back": [[14.5 + 19j, 7.5 + 12j, 14.5 + 5j]],
    "up": [[6 + 9j, 12 + 15j, 18 + 9j]],
    "down": [[6 + 15j, 12 + 9j, 18 + 15j]],
    "left": [
        [*_arc(12 + 10j, 6, 6, 0, 90), 5 + 16j],
        [9 + 20j, 5 + 16j, 9 + 12j],
        [18 + 10j, 18 + 5j],
    ],
    "right": [
        [*_arc(12 + 10j, 6, 6, 180, 90), 19 + 16j],
        [15 + 20j, 19 + 16j, 15 + 12j],
        [6 + 10j, 6 + 5j],
    ],
    "reset": [
        [*_arc(12.5 + 11.5j, 8, 8, -150, 140), 4.2 + 14.5j],
        [4 + 20j, 4 + 14.3j, 9.7 + 14.3j],
    ],
    "figure": [
        _arc(12 + 19.6j, 2.4, 2.4, 0, 360),
        [6 + 9j, 9 + 14.3j, 15 + 14.3j, 18 + 9j],
        [12 + 14j, 12 + 9j, 9 + 2j],
        [12 + 9j, 15 + 2j],
    ],
    "walk": [
        _arc(13.5 + 20j, 1.2, 1.2, 0, 360),
        [6.5 + 11j, 8 + 14.5j, 12.3 + 16j, 14.5 + 12.5j, 18 + 11.3j],
        [12.3 + 16j, 11 + 9.5j, 14.3 + 6.5j, 15 + 2.3j],
        [11 + 9.5j, 9.8 + 5.8j, 7 + 2.5j],
    ],
    "frame": [
        [3.5 + 8.5j, 3.5 + 3.5j, 8.5 + 3.5j],
        [15.5 + 3.5j, 20.5 + 3.5j, 20.5 + 8.5j],
        [20.5 + 15.5j, 20.5 + 20.5j, 15.5 + 20.5j],
        [8.5 + 20.5j, 3.5 + 20.5j, 3.5 + 15.5j],
        _arc(12 + 12j, 2.5, 2.5, 0, 360),
    ],
    "lock": [
        _box(5.5, 3.5, 18.5, 13),
        [8 + 13j, *_arc(12 + 16.5j, 4, 4, 180, 0), 16 + 13j],
        [12 + 9j, 12 + 7.5j],
    ],
    "offline": [
        *(_arc(12 + 5j, radius, radius, 48, 132) for radius in (5.5, 10, 14.5)),
        [12 + 5j, 12 + 5j],
        [4 + 21j, 20 + 4j],
    ],
    "info": [_arc(12 + 12j, 9.5, 9.5, 0, 360), [12 + 12j, 12 + 7.5j], [12 + 16.2j, 12 + 16.2j]],
    "warning": [
        [12 + 21j, 22 + 4j, 2 + 4j, 12 + 21j],
        [12 + 14.5j, 12 + 11j],
        [12 + 7.4j, 12 + 7.4j],
    ],
    "waiting": [[6 + 21j, 18 + 21j, 17 + 17j, 7 + 7j, 6 + 3j, 18 + 3j, 17 + 7j, 7 + 17j, 6 + 21j]],
    "tree": [
        [12 + 22j, 17.5 + 14j, 15 + 14j, 20 + 6.5j, 4 + 6.5j, 9 + 14j, 6.5 + 14j, 12 + 22j],
        [12 + 6j, 12 + 2j],
    ],
    "close": [[6 + 6j, 18 + 18j], [6 + 18j, 18 + 6j]],
    "tick": [[4.5 + 12j, 9.5 + 6.5j, 19.5 + 17.5j]],
    "plus": [[12 + 5j, 12 + 19j], [5 + 12j, 19 + 12j]],
    "bin": [
        [4 + 18j, 20 + 18j],
        [6 + 18j, 7 + 3j, 17 + 3j, 18 + 18j],
        [9.5 + 18j, 9.5 + 21j, 14.5 + 21j, 14.5 + 18j],
    ],
    "map": [
        [3 + 3.5j, 3 + 18j, 9 + 20.5j, 15 + 18j, 21 + 20.5j, 21 + 6j, 15 + 3.5j, 9 + 6j, 3 + 3.5j],
        [9 + 20.5j, 9 + 6j],
        [15 + 18j, 15 + 3.5j],
    ],
    "undo": _UNDO,
    "redo": _flipped(_UNDO),
    "mirror": [*_WING, *_flipped(_WING), [12 + 2j, 12 + 22j]],
    "copy_right": _COPY,
    "copy_left": _flipped(_COPY),
    "pin": [
        [7.5 + 21j, 16.5 + 21j],
        [9 + 21j, 9 + 14.5j, 5.5 + 9.5j, 18.5 + 9.5j, 15 + 14.5j, 15 + 21j],
        [12 + 9j, 12 + 2j],
    ],
    "unlock": [_box(5.5, 3.5, 18.5, 13), [8 + 13j, *_arc(12 + 17.5j, 4, 4, 180, 20)]],
    "limb": [
        [5 + 18.5j, 9.5 + 6j, 19 + 11j],
        *(_arc(joint, 1.6, 1.6, 0, 360) for joint in (5 + 18.5j, 9.5 + 6j, 19 + 11j)),
    ],
    "hand": [
        [3.5 + 12j, *_arc(13.5 + 8.5j, 6.5, 6, 205, 360), 20 + 17j],
        [8 + 10j, 8 + 19j],
        [12 + 13j, 12 + 21.5j],
        [16 + 13j, 16 + 20.5j],
    ],
    "zoom": [
        _arc(10.5 + 13.5j, 7, 7, 0, 360),
        [15.7 + 8.3j, 21 + 3j],
        [7.5 + 13.5j, 13.5 + 13.5j],
        [10.5 + 10.5j, 10.5 + 16.5j],
    ],
    "slide": [[8 + 17j, 3 + 12j, 8 + 7j], [16 + 17j, 21 + 12j, 16 + 7j], [3 + 12j, 21 + 12j]],
    "aim": [[12 + 3j, 12 + 21j], [3 + 12j, 21 + 12j], *_ARROW_HEADS],
    "finger": [
        [4 + 10.5j, *_arc(14 + 7j, 6, 5, 215, 360), 20 + 12j, 12.5 + 14.5j],
        [12.5 + 14.5j, *_arc(10.5 + 20j, 2, 2, 0, 180), 8.5 + 9j, 5.5 + 11.5j, 4 + 10.5j],
    ],
    "angle": [[15 + 20j, 4 + 4.5j, 21 + 4.5j], _arc(4 + 4.5j, 10, 10, 0, 55)],
    "solid": [
        [12 + 22j, 20.5 + 17j, 20.5 + 7j, 12 + 2j, 3.5 + 7j, 3.5 + 17j, 12 + 22j],
        [3.5 + 17j, 12 + 12j, 20.5 + 17j],
        [12 + 12j, 12 + 2j],
    ],
    "erase": [
        [2.5 + 12j, 8 + 18.5j, 21 + 18.5j, 21 + 5.5j, 8 + 5.5j, 2.5 + 12j],
        [11.5 + 9.5j, 16.5 + 14.5j],
        [11.5 + 14.5j, 16.5 + 9.5j],
    ],
    "keypad": [_arc(complex(x, y), 0.7, 0.7, 0, 360) for x in (5, 12, 19) for y in (5, 12, 19)],
    "clipboard": [
        [8.5 + 19j, 5 + 19j, 5 + 3j, 19 + 3j, 19 + 19j, 15.5 + 19j],
        _box(8.5, 16.5, 15.5, 21),
    ],
    "globe": [_arc(12 + 12j, 9, 9, 0, 360), _arc(12 + 12j, 3.8, 9, 0, 360), [3 + 12j, 21 + 12j]],
    "qr": [
        _box(3.5, 3.5, 10, 10),
        _box(3.5, 14, 10, 20.5),
        _box(14, 14, 20.5, 20.5),
        [14 + 6.5j, 14 + 10j, 17 + 10j],
        [17 + 3.5j, 20.5 + 3.5j, 20.5 + 7j],
    ],
    "play": [[7 + 4j, 7 + 20j, 20 + 12j, 7 + 4j]],
    "stop": [_box(5.5, 5.5, 18.5, 18.5)],
    "loop": [
        [4 + 11j, *_arc(8 + 13.5j, 4, 4, 180, 90), 20 + 17.5j],
        [16.5 + 21j, 20 + 17.5j, 16.5 + 14j],
        [20 + 13j, *_arc(16 + 10.5j, 4, 4, 0, -90), 4 + 6.5j],
        [7.5 + 10j, 4 + 6.5j, 7.5 + 3j],
    ],
    "star": [
        [12 + 11.3j + (10j if n % 2 == 0 else 4.6j) * np.exp(0.2j * np.pi * n) for n in range(11)]
    ],
    "film": [
        _box(3, 4, 21, 20),
        [7.5 + 4j, 7.5 + 20j],
        [16.5 + 4j, 16.5 + 20j],
        *([x + y, x + 4.5 + y] for x in (3, 16.5) for y in (9.3j, 14.7j)),
    ],
    "save": [
        [4 + 9j, 4 + 3.5j, 20 + 3.5j, 20 + 9j],
        [12 + 21j, 12 + 9j],
        [7.5 + 13.5j, 12 + 9j, 16.5 + 13.5j],
    ],
    "export": [
        [10 + 19j, 4 + 19j, 4 + 4j, 19 + 4j, 19 + 10j],
        [11 + 12j, 20.5 + 21j],
        [14.5 + 21j, 20.5 + 21j, 20.5 + 15j],
    ],
    "pencil": [
        [3.5 + 3.5j, 4.5 + 8.5j, 16.5 + 20.5j, 20.5 + 16.5j, 8.5 + 4.5j, 3.5 + 3.5j],
        [13.5 + 17.5j, 17.5 + 13.5j],
    ],
    "duplicate": [_box(3.5, 3.5, 15.5, 15.5), [8.5 + 20.5j, 20.5 + 20.5j, 20.5 + 8.5j]],
    "camera": [
        [
            2.5 + 4.5j,
            2.5 + 17j,
            7.5 + 17j,
            9 + 20j,
            15 + 20j,
            16.5 + 17j,
            21.5 + 17j,
            21.5 + 4.5j,
            2.5 + 4.5j,
        ],
        _arc(12 + 11j, 3.4, 3.4, 0, 360),
    ],
    "folder": [[3 + 4.5j, 3 + 19.5j, 9.5 + 19.5j, 12 + 16.5j, 21 + 16.5j, 21 + 4.5j, 3 + 4.5j]],
    "minus": [[5 + 12j, 19 + 12j]],
    "onward": [[9.5 + 19j, 16.5 + 12j, 9.5 + 5j]],
    "nose": [
        [12 + 19j, 18 + 10j, 6 + 10j, 12 + 19j],
        [12 + 16j, 14.5 + 12j, 9.5 + 12j, 12 + 16j, 12 + 12j],
    ],
    "door": [[6 + 3j, 6 + 21j, 18 + 21j, 18 + 3j], [3 + 3j, 21 + 3j], [14.5 + 12j, 14.5 + 11.5j]],
    "flag": [[6 + 2.5j, 6 + 21j, 19.5 + 16.5j, 6 + 11.5j]],
    "jump": [_arc(11 + 6j, 8, 12, 180, 12), [14.5 + 11.5j, 19 + 7j, 22.5 + 12j]],
    "ray": [[19 + 22j, 12 + 7j], _arc(12 + 6.5j, 8.5, 3.8, 115, 400)],
    "stage": [_box(2.5, 7, 21.5, 20), [12 + 7j, 12 + 3j], [7.5 + 3j, 16.5 + 3j]],
    "bike": [
        _arc(5.5 + 8j, 4, 4, 0, 360),
        _arc(18.5 + 8j, 4, 4, 0, 360),
        [5.5 + 8j, 9.5 + 15j, 16 + 15j],
        [18.5 + 8j, 15 + 18.5j, 12.5 + 18.5j],
    ],
    "puppet": [
        [4 + 20j, 20 + 22j],
        [5 + 20j, 5 + 10.5j, 12 + 9j, 19 + 12j, 19 + 21.5j],
        _arc(12 + 13.5j, 1.8, 1.8, 0, 360),
        [12 + 11j, 12 + 6j, 8.5 + 2j],
        [12 + 6j, 15.5 + 2j],
    ],
    "speech": [[9 + 7j, 5 + 2.5j, 5 + 7j, 3 + 7j, 3 + 20j, 21 + 20j, 21 + 7j, 9 + 7j]],
    "group": [
        _arc(9 + 16j, 3.4, 3.4, 0, 360),
        _arc(9 + 3.5j, 6.5, 6, 0, 180),
        _arc(15.5 + 16j, 3.4, 3.4, -80, 80),
        _arc(15.5 + 3.5j, 6.5, 6, 0, 70),
    ],
    "microphone": _MICROPHONE,
    "muted": [*_MICROPHONE, [3.5 + 21.5j, 20.5 + 3.5j]],
    "sound": [
        [x + 12j - h, x + 12j + h] for x, h in ((4, 2j), (8, 6j), (12, 9j), (16, 5j), (20, 2j))
    ],
    "megaphone": [
        [3 + 10j, 3 + 16j, 8 + 16j, 17 + 21j, 17 + 5j, 8 + 10j, 3 + 10j],
        [6.5 + 10j, 8.5 + 3j],
        [20.8 + 15j, 20.8 + 11j],
    ],
    "record": [_arc(12 + 12j, radius, radius, 0, 360) for radius in (9, 3, 1)],
    "moon": [[*_arc(12 + 12j, 9, 9, 90, 360), *_arc(16.5 + 16.5j, 6.36, 6.36, 315, 135)]],
    "hidden": [
        [*_arc(12 + 7j, 11.2, 11.2, 27, 153), *_arc(12 + 17j, 11.2, 11.2, 207, 333)],
        _arc(12 + 12j, 2.6, 2.6, 0, 360),
        [4 + 21j, 20 + 3j],
    ],
    "pause": [[8.5 + 5j, 8.5 + 19j], [15.5 + 5j, 15.5 + 19j]],
    "life": [
        [*_arc(19.5 + 6.5j, 13, 14, 90, 180), *_arc(6.5 + 20.5j, 13, 14, 270, 360)],
        [3 + 3j, 13.5 + 14j],
    ],
    "ball": [_arc(12 + 12j, 9, 9, 0, 360), *(_arc(x + 12j, 8, 8, a, a + 100) for x, a in _SEAMS)],
    "target": [_arc(12 + 12j, radius, radius, 0, 360) for radius in (9, 4.5, 0.3)],
    "bus": [_box(2.5, 7, 21.5, 19), [2.5 + 13j, 21.5 + 13j], *_BUS_PARTS],
    "more": [_arc(12 + y, 0.7, 0.7, 0, 360) for y in (5j, 12j, 19j)],
    "block": [_arc(12 + 12j, 9, 9, 0, 360), [5.7 + 18.3j, 18.3 + 5.7j]],
    "limp": [_arc(4.5 + 9j, 2.4, 2.4, 0, 360), [8 + 8j, 14 + 7j, 17.5 + 11j, 22 + 6.5j], _FLOOR],
    "tablet": [_box(5, 2.5, 19, 21.5), [11 + 6j, 13 + 6j]],
}


def icon_mask(name: str, side_px: int) -> Floats:
    """`(side_px, side_px)` from 0 to 1, bottom row first."""
    scale = side_px / _GRID
    starts = np.array([point for stroke in ICONS[name] for point in stroke[:-1]]) * scale
    bars = np.array([point for stroke in ICONS[name] for point in stroke[1:]]) * scale - starts
    points = _pixel_centres(side_px)[..., None] - starts
    nearest = bars * np.clip((points / np.where(bars, bars, 1.0)).real, 0.0, 1.0)
    mask: Floats = np.clip(_PEN / 2 * scale + 0.5 - np.abs(points - nearest).min(axis=-1), 0, 1)
    return mask


def disc_mask(radius_px: int, fade_px: float = 1.0, hole_px: float = 0.0) -> Floats:
    """A disc that fades out over its outer `fade_px`. Its quarters round a card's corners."""
    distances = np.abs(_pixel_centres(2 * radius_px) - complex(radius_px, radius_px))
    mask: Floats = np.clip((radius_px + 0.5 - distances) / fade_px, 0.0, 1.0)
    if hole_px:
        mask *= np.clip(distances - hole_px + 0.5, 0.0, 1.0)
    return mask * mask * (3.0 - 2.0 * mask)


def _pixel_centres(side_px: int) -> NDArray[np.complex128]:
    steps = np.arange(side_px) + 0.5
    centres: NDArray[np.complex128] = np.add.outer(1j * steps, steps)
    return centres
