"""What an obelisk is called that stands outside no place: after what grows there, and the land."""

import math
from collections.abc import Collection

import numpy as np

from park_world.curves import Xz
from park_world.fields import Grid
from park_world.generator.dressing.woodland import Woodland

_OPEN = ("Poppy", "Skylark", "Clover", "Foxglove", "Harebell", "Buttercup")
_BY_WATER = ("Swan", "Heron", "Otter", "Kingfisher", "Dragonfly", "Moorhen")
_SHORES = ("Bay", "Reach", "Water", "Cove")
_HEIGHTS = ("Ridge", "Heights", "Hill", "Knoll")
_WOODS = ("Wood", "Glade", "Hollow", "Copse")
_MEADOWS = ("Meadow", "Green", "Vale", "Field")


def title_at(xz: Xz, ground: Grid, woodland: Woodland, taken: Collection[str]) -> str:
    angles = np.arange(16) * math.tau / 16
    around_m = [ground.at(xz[0] + m * np.sin(angles), xz[1] + m * np.cos(angles)) for m in (45, 90)]
    is_wooded = woodland.cover.at(*xz) > 0.4
    firsts = (woodland.commonest(xz).value.title(), *_OPEN) if is_wooded else _OPEN
    seconds = _WOODS if is_wooded else _MEADOWS
    if np.min(around_m) < 0:
        firsts, seconds = _BY_WATER, _SHORES
    elif ground.at(*xz) > np.mean(around_m) + 1.5:
        seconds = _HEIGHTS
    words = " ".join(taken).split()
    titles = [(first, second) for first in firsts for second in seconds]
    fresh = [title for title in titles if " ".join(title) not in taken]
    return " ".join(min(fresh, key=lambda title: sum(map(words.count, title))))
