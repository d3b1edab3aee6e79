"""Everything that one frame shows, and how finely to draw it."""

from dataclasses import dataclass, field, replace

import numpy as np

from character_data.rotations import Floats
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.figures.bodies import NOBODY, Bodies
from wall_renderer.drawing.figures.models import Model
from wall_renderer.gpu.textures import Size
from wall_renderer.maps.sheets import Sheet
from wall_renderer.signs.plates import Sign


@dataclass(frozen=True)
class Porthole:
    """A round window on a map. Its label's `stretch` gives its size."""

    sheet: Sheet
    middle: complex
    rightwards_m: complex  # from there to what shows at its right edge
    rim: tuple[int, int, int]


@dataclass(frozen=True)
class Portrait:
    """A round picture of a figure, on a tint of that colour."""

    model: Model
    colour: tuple[int, int, int]
    size: float


@dataclass(frozen=True)
class Label:
    """A sign on the wall's glass. Its `anchor`, in shares of its size, goes on `at`, in pixels."""

    sign: Sign | Porthole | Portrait
    unit_px: float  # pixels in one of the units that the sign is measured in
    at: tuple[float, float]
    anchor: tuple[float, float] = (0.5, 1.0)
    opacity: float = 1.0
    stretch: Size | None = None  # the pixels that it fills, if not its own
    turn_rad: float = 0.0  # clockwise, about its anchor
    scale: float = 1.0


@dataclass(frozen=True, eq=False)
class Display:
    """A sign in the world, seen from one side."""

    sign: Sign
    locale: str
    top_left: Floats
    across: Floats
    down: Floats
    opacity: float = 1.0
    on_a_body: bool = False  # and so drawn after them


@dataclass(frozen=True, eq=False)
class Beam:
    """An operator's ray."""

    locale: str
    spot: Floats
    normal: Floats  # of the ground there
    colour: tuple[float, float, float]


@dataclass(frozen=True)
class Scene:
    size: Size
    time_s: float
    panes: tuple[Pane, ...]
    bodies: Bodies = NOBODY
    labels: tuple[Label, ...] = ()
    hour: float = 15.0  # of the day, from 0 to 24
    complete: bool = False  # for a still: wait for every picture, and draw every door live
    beams: tuple[Beam, ...] = ()
    displays: tuple[Display, ...] = ()
    park_time_s: float | None = None  # Exhibits move by it, and so in time with their music.
    # Lights outdoors that move: x, y, z, radius, colour, and the share that shows by day.
    glows: Floats = field(default_factory=lambda: np.zeros((0, 8)), compare=False)


@dataclass(frozen=True)
class Quality:
    samples: int  # of multisampling
    detail: float  # scales every distance at which something gets lighter or vanishes
    fine_figures: bool  # lit by the pixel, with soft shadows
    fine_textures: bool  # blend between mipmaps, and stay sharp at a slant
    mirror_shrink: int  # the lake's reflection is this many times smaller than the wall
    live_shadows: bool = False  # the sun's shadows are drawn anew for every frame, with figures
    live_doors: int = 1  # in each view. The others show pictures that are refreshed in turn.
    resolution: float = 1.0  # of all but the labels, as a share of the wall's


SOFTWARE = Quality(samples=0, detail=0.9, fine_figures=False, fine_textures=False, mirror_shrink=4)
BEST = Quality(
    samples=4,
    detail=2.2,
    fine_figures=True,
    fine_textures=True,
    mirror_shrink=2,
    live_shadows=True,
    live_doors=4,
)
# The lightest first.
QUALITIES = {
    "least": replace(SOFTWARE, detail=0.5, resolution=0.4),
    "low": replace(SOFTWARE, detail=0.65, resolution=0.55),
    "light": replace(SOFTWARE, detail=0.8, resolution=0.75),
    "software": SOFTWARE,
    "medium": replace(SOFTWARE, detail=1.3, fine_textures=True, live_doors=2),
    "smooth": replace(SOFTWARE, detail=1.5, fine_textures=True, live_doors=2, samples=4),
    "high": replace(BEST, detail=1.6, mirror_shrink=3, live_doors=2),
    "best": BEST,
}
