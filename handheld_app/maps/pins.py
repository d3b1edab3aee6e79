"""What is marked on the map: places, doors, riders, figures, props and buses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from handheld_app import palette, wording
from handheld_app.palette import Rgba
from handheld_app.translation import tr
from handheld_app.venues import belonging
from handheld_app.world.world import scale_of
from network_layer import (
    CHARACTER,
    MODEL,
    RIDER,
    ROOT,
    Model,
    Station,
    WorldObject,
)
from network_layer.kinds.acting import handlers
from network_layer.kinds.bodies import BODY
from network_layer.kinds.bus import BUS, BUS_STOP
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.racing import PACER
from park_world import PARK_LOCALE, Park, Spot, Xz
from park_world.plans.music_garden import TITLE as GARDEN_TITLE
from park_world.routes import Location

PLACE, SIGHT, DOOR, CROWD = "place", "sight", "door", "crowd"
_FIGURE_RADIUS_M = 0.35
_PLAIN_COLOURS = {RIDER: palette.CORAL, PACER: palette.STONE, CHARACTER: palette.TEAL}
_PLAIN_COLOURS[BODY] = palette.ORANGE


@dataclass(frozen=True)
class Pin:
    key: str  # an object's id, or a site's name
    kind: str
    title: str
    xz: Xz
    colour: Rgba = palette.INK
    heading_rad: float | None = None
    radius_m: float = 0.0
    number: int = 0  # of one of this venue's bikes, or of the riders in a crowd
    holder: Rgba | None = None  # the colour of whoever has its root
    leads_to: Location | None = None
    scale: float = 1.0
    address: str = ""  # what a program calls the object
    home: str = ""  # of another venue's riders
    passes: bool = False  # a passer-by that nobody holds: small, and named only when chosen
    height_m: float = 0.0  # of a body that is carried, or flies


def live_pins(
    station: Station, things: Iterable[WorldObject], park: Park, locale: str
) -> Iterator[Pin]:
    """Outdoors, a rider who is inside is pinned at the building's door."""
    for thing in things:
        shown = thing.kind in (CHARACTER, MODEL, PACER, BUS, BUS_STOP) or belonging.is_riding(thing)
        if not (shown and (motion := station.placement(thing.id))):
            continue
        xz, heading_rad = motion.position[::2], motion.heading_rad
        if motion.parent.name != locale:
            indoors = thing.kind == RIDER and locale == PARK_LOCALE
            if not (indoors and (door := door_to(park, motion.parent.name))):
                continue
            xz, heading_rad = door.xz, door.heading_rad
        if thing.kind == BUS:
            yield Pin(thing.id, BUS, tr("Hoverbus"), xz, palette.GOLD, heading_rad, address=BUS)
            continue
        if thing.kind == BUS_STOP:
            yield Pin(thing.id, BUS_STOP, tr("Bus stop"), xz, palette.PAPER)
            continue
        title, held = belonging.title_of(station, thing), handlers(thing).get(ROOT)
        pin = partial(Pin, thing.id, thing.kind, address=belonging.address_of(thing))
        if thing.kind in (RIDER, PACER):
            own = belonging.is_own(thing)
            number, home = (belonging.bike_of(thing), "") if own else (0, thing.home)
            yield pin(title, xz, colour_of(thing), heading_rad, number=number, home=home)
            continue
        if held and held.station != station.id:
            title = f"{title} · {wording.plain(belonging.introduced(station, held).name)}"
        radius_m = Model.of(thing).radius_m or _FIGURE_RADIUS_M * scale_of(thing)
        holder = palette.rgba(held.colour) if held else None
        looks = colour_of(thing), heading_rad, radius_m
        passes = is_passer_by(thing) and not held
        yield pin(title, xz, *looks, holder=holder, scale=scale_of(thing), passes=passes)


def door_to(park: Park, inside: str) -> Spot | None:
    """From outdoors, if there is just one."""
    doors = [door.spot for door in park.locales[PARK_LOCALE].doors if door.to == inside]
    return doors[0] if len(doors) == 1 else None


def colour_of(thing: WorldObject) -> Rgba:
    colour = thing.properties.get("colour")
    if colour and isinstance(colour, str):
        return palette.rgba(colour)
    return _PLAIN_COLOURS.get(thing.kind, palette.GOLD)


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
    if locale == PARK_LOCALE and (garden := park.music_garden):
        pins.append(Pin("music-garden", SIGHT, GARDEN_TITLE, garden[len(garden) // 2].spot.xz))
    return tuple(pins)


def title_of(park: Park, locale: str) -> str:
    inside = (place.title for place in park.places.values() if place.locale == locale)
    return tr("The park") if locale == PARK_LOCALE else next(inside, "")
