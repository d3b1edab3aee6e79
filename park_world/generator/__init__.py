"""Makes a `Park` from a `Brief`.

`layout` draws a `scheme` of lines and sites on the natural ground. `ways` joins the lines and gives
them heights, `ground` digs, and `dressing` plants and furnishes. `stages` runs them in order.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from character_data.rotations import Floats
from park_world.brief import Brief
from park_world.cache import cached, digest
from park_world.generator.scheme import KINDS, OBELISK, placed, plan_of
from park_world.generator.stages import Landscape, landscape
from park_world.park import Park
from park_world.plans import music_garden
from park_world.plans.plan import Plan
from park_world.sites import Site
from park_world.things import Plant, Prop

GENERATOR_VERSION = 2  # Raise it when the same brief gives a different park.
_CODE = [
    f"park_world/{name}"
    for name in ("generator", "curves.py", "fields.py", "land.py", "paths.py", "things.py")
]
_PARKS_KEPT = 4
_parks: dict[str, Park] = {}


@dataclass(frozen=True, eq=False)
class Kept:
    key: str
    landscape: Landscape


def default_park() -> Park:
    return build_park(Brief())


def build_park(brief: Brief) -> Park:
    """Raises `BriefError` for what cannot be built. Equal briefs share one park."""
    name = digest(brief)
    park = _parks.pop(name, None) or _furnished(brief, _kept(brief))
    _parks[name] = park
    for old in list(_parks)[:-_PARKS_KEPT]:
        del _parks[old]
    return park


def _kept(brief: Brief) -> Kept:
    def make() -> Kept:
        made = landscape(brief)
        return Kept(digest(made), made)

    outlines = [_outline(plan_of(kind)) for kind in KINDS]
    garden = (music_garden.KINDS, music_garden.PLINTH_M)
    recipe = (brief, outlines, garden)
    return cached("park", recipe, _CODE, make)


def _outline(plan: Plan) -> tuple[object, ...]:
    """What the landscape is shaped by."""
    return plan.kind, plan.title, plan.clearing_m, plan.gates, plan.setting, plan.outside.viewpoint


def _furnished(brief: Brief, kept: Kept) -> Park:
    made = kept.landscape
    obelisks = sum(entry.kind == OBELISK for entry in made.entries)
    sites = tuple(
        Site(
            entry.name,
            entry.title,
            plan_of(entry.kind, obelisks) if entry.kind == OBELISK else plan_of(entry.kind),
            entry.spot,
            entry.is_place,
        )
        for entry in made.entries
    )
    props = [*made.props]
    rows: dict[Plant, list[Floats]] = {kind: [made.plants[kind]] for kind in Plant}
    for site in sites:
        for prop in site.plan.props:
            x, z = placed(site, np.array(prop.xz)).tolist()
            props.append(
                Prop(prop.kind, (x, z), prop.heading_rad + site.spot.heading_rad, prop.size)
            )
        spots = placed(site, np.reshape([each.xz for each in site.plan.plants], (-1, 2))).tolist()
        for number, (each, xz) in enumerate(zip(site.plan.plants, spots, strict=True)):
            rows[each.kind].append(np.array([[*xz, 2.4 * number % 6.28, each.size]]))
    plants = {kind: np.concatenate(parts) for kind, parts in rows.items()}
    plans = sorted((Path(__file__).parent.parent / "plans").rglob("*.py"))
    key = digest((kept.key, [np.frombuffer(file.read_bytes(), np.uint8) for file in plans]))
    return Park(
        key,
        brief.seed,
        made.land,
        sites,
        plants,
        tuple(props),
        made.signposts,
        made.tour,
        music_garden=made.music_garden,
    )
