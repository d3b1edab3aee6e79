"""What riders and characters are to look like, by their properties."""

import re

from network_layer import RIDER, Rider, WorldObject
from network_layer.kinds.life import vehicle_of
from network_layer.kinds.racing import PACER
from wall_renderer.palette import Colour
from wall_renderer.signs.icons import Bytes

Dress = tuple[str, str | None, str]  # a figure's hash, its vehicle and its colour
BIKE_COLOURS = (
    *(Colour.CORAL, Colour.SKY_HIGH, Colour.GOLD, Colour.LEAF),
    *(Colour.LAVENDER, Colour.AMBER, Colour.SHALLOWS, Colour.BLOSSOM),
)


def rides(thing: WorldObject) -> bool:
    return thing.kind in (RIDER, PACER) or bool(vehicle_of(thing))


def dress_of(thing: WorldObject) -> Dress:
    """A rider's colour is that of their pane, and not of their clothes."""

    def text(name: str, otherwise: str = "") -> str:  # A view is too slow for a whole crowd.
        return value if type(value := thing.properties.get(name)) is str else otherwise

    vehicle = text("vehicle", Rider.vehicle) if rides(thing) else None
    return text("figure"), vehicle, "" if thing.kind == RIDER else text("colour")


def colour_of_rider(rider: Rider) -> Bytes:
    """Their own, or else the one that goes with their bike's number."""
    return bytes_of(rider.colour) or BIKE_COLOURS[max(rider.bike - 1, 0) % len(BIKE_COLOURS)].bytes


def bytes_of(colour: str) -> Bytes | None:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return None
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue
