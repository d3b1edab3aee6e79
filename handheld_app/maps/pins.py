"""What is marked on the map: places, doors, riders, figures and props."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from handheld_app import palette, wording
from handheld_app.palette import Rgba
from handheld_app.translation import tr
from handheld_app.world.world import scale_of
from network_layer import (
    CHARACTER,
    MODEL,
    RIDER,
    ROOT,
    Character,
    Model,
    Rider,
    Station,
    WorldObject,
)
from park_world import PARK_LOCALE, Park, Xz
from park_world.routes import Location

PLACE, SIGHT, DOOR = "place", "sight", "door"
_FIGURE_RADIUS_M = 0.35


@dataclass(frozen=True)
class Pin:
    key: str  # an object's id, or a site's name
    kind: str
    title: str
    xz: Xz
    colour: Rgba = palette.INK
    heading_rad: float = 0.0
    radius_m: float = 0.0
    number: int = 0  # of a bike
    holder: Rgba | None = None  # the colour of whoever has its root
    leads_to: Location | None = None
    scale: float = 1.0


def live_pins(station: Station, park: Park, locale: str) -> Iterator[Pin]:
    """Outdoors, a rider who is inside is pinned at the building's door."""
    for thing in station.objects():
        motion = station.placement(thing.id) if thing.kind in (RIDER, CHARACTER, MODEL) else None
        if motion is None:
            continue
        xz, heading_rad = motion.position[::2], motion.heading_rad
        if motion.parent.name != locale:
            doors = [door for door in park.locales[locale].doors if door.to == motion.parent.name]
            if thing.kind != RIDER or locale != PARK_LOCALE or len(doors) != 1:
                continue
            xz, heading_rad = doors[0].spot.xz, doors[0].spot.heading_rad
        title, held = wording.plain(thing.name), thing.holders.get(ROOT)
        if thing.kind == RIDER:
            number = Rider.of(thing).bike
            yield Pin(thing.id, RIDER, title, xz, colour_of(thing), heading_rad, number=number)
            continue
        if held and held.station != station.id:
            title = f"{title} · {wording.plain(held.name)}"
        radius_m = Model.of(thing).radius_m or _FIGURE_RADIUS_M * scale_of(thing)
        holder = palette.rgba(held.colour) if held else None
        looks = colour_of(thing), heading_rad, radius_m
        yield Pin(thing.id, thing.kind, title, xz, *looks, holder=holder, scale=scale_of(thing))


def colour_of(thing: WorldObject) -> Rgba:
    if thing.kind == RIDER:
        return palette.rgba(Rider.of(thing).colour) if Rider.of(thing).colour else palette.CORAL
    plain = palette.TEAL if thing.kind == CHARACTER else palette.GOLD
    return palette.rgba(colour) if (colour := Character.of(thing).colour) else plain


@lru_cache(maxsize=16)
def fixed_pins(park: Park, locale: str) -> tuple[Pin, ...]:
    pins = []
    titles = {site.name: site.title for site in park.sites}
    for door in park.locales[locale].doors:
        several = locale != PARK_LOCALE and len(park.locales[locale].doors) > 1
        x, _, z = door.spot.outward((0.0, 0.0, -1.2)).tolist()
        title, beyond = titles[door.site] if several else "", Location(door.to, door.exit.position)
        pins.append(Pin(f"door:{door.site}", DOOR, title, (x, z), palette.INK, leads_to=beyond))
    for site in park.sites if locale == PARK_LOCALE else ():
        if not site.plan.shared:
            kind, radius_m = PLACE if site.is_place else SIGHT, max(site.plan.clearing_m)
            pins.append(Pin(site.name, kind, site.title, site.spot.xz, radius_m=radius_m))
    return tuple(pins)


def title_of(park: Park, locale: str) -> str:
    inside = (place.title for place in park.places.values() if place.locale == locale)
    return tr("The park") if locale == PARK_LOCALE else next(inside, "")
