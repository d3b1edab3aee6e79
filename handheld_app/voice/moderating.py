"""Removing and blocking: what can be done to whom, and what the tablet says first."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from handheld_app import wording
from handheld_app.translation import tr
from handheld_app.venues.belonging import is_own, title_of
from handheld_app.voice.lists import Heard
from network_layer import RIDER, Station, WorldObject
from network_layer.client import moderation
from network_layer.kinds.blocks import FOR_GOOD_S, VENUE
from network_layer.kinds.guests import is_guest


class Measure(NamedTuple):
    question: str
    effect: str
    verb: str
    take: Callable[[], Future[Any]]  # It may raise ValueError.


def may_remove(thing: WorldObject) -> bool:
    """This venue's own characters are removed on the map."""
    return thing.kind == RIDER or may_block(thing)


def may_block(thing: WorldObject) -> bool:
    return is_guest(thing) or not is_own(thing)


def removal(station: Station, thing: WorldObject) -> Measure:
    effect = tr("Their visit ends.") if is_own(thing) else tr("They are hidden here for an hour.")
    question = tr("Remove {name}?", name=title_of(station, thing))
    return Measure(question, effect, tr("Remove"), partial(moderation.remove, station, thing))


def blocking(station: Station, thing: WorldObject) -> Measure:
    if is_own(thing):
        effect = tr("Their visit ends, and their address is turned away for a week.")
    else:
        effect = tr("They are not seen or heard here. You can lift the block in this list.")
    question = tr("Block {name}?", name=title_of(station, thing))
    return Measure(question, effect, tr("Block"), partial(moderation.block, station, thing))


def venue_blocking(station: Station, venue: str, city: str) -> Measure:
    effect = tr("Nothing of that venue is seen or heard here, until you lift the block.")
    take = partial(moderation.block_venue, station, venue)
    return Measure(tr("Block {name}?", name=city), effect, tr("Block"), take)


def blocks(station: Station, *, of_venues: bool) -> list[Heard]:
    listed = []
    for key, block in moderation.blocks_of(station).items():
        if key.startswith(VENUE) == of_venues:
            left = tr("{time} left", time=wording.clock(block.until_s - station.park_time()))
            news = " · ".join([tr("Blocked"), *[left] * (block.until_s < FOR_GOOD_S)])
            listed.append(Heard(key, block.label, wording.plain(block.label), news, "blocked"))
    return sorted(listed, key=lambda each: each.title)
