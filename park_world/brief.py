"""What a park is made from. The same brief gives the same park on every station."""

from dataclasses import dataclass

from park_world.curves import Xz
from park_world.fields import Grid

DEFAULT_SEED = 1
LANDMARK = "landmark"  # the kind of a place that is only a name on a spot


class BriefError(ValueError):
    """The message names the path or the place, and says what is wrong with it."""


@dataclass(frozen=True)
class PathBrief:
    """A smooth line through the points. Paths join wherever they touch or cross."""

    name: str
    points: tuple[Xz, ...]
    width_m: float = 4.0


@dataclass(frozen=True)
class PlaceBrief:
    name: str
    kind: str  # one of `places.PLACES`, "obelisk", a wayside sight, or `LANDMARK`
    xz: Xz
    heading_rad: float | None = None  # without one, it faces the nearest path
    title: str = ""


@dataclass(frozen=True, eq=False)
class Brief:
    """Whatever is left out is made up: from the seed, and to suit what is given."""

    seed: int = DEFAULT_SEED
    heights: Grid | None = None  # centred on the origin, in metres above the water
    paths: tuple[PathBrief, ...] = ()
    places: tuple[PlaceBrief, ...] = ()
    start: Xz | None = None  # riders begin on the path nearest to this
