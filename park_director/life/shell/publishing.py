"""Keeps the world's copy of each figure as life has it, and sends only what has changed."""

import logging
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from network_layer import CHARACTER, ROOT, Hold, RefusedError, Station
from network_layer.client import voices
from network_layer.kinds.acting import STEPS
from network_layer.kinds.life import ROUTINE
from network_layer.kinds.venues import SHARED
from network_layer.wire.messages import TAKEN_BY
from park_director.life.figures import Figure
from park_director.life.life import Life
from park_director.life.shell.reckoning import Reckoning

_REVIEW_TICKS = 10

log = logging.getLogger(__name__)


class Publisher:
    """`hashes` are those of the cast's figures that the hub has, by name."""

    def __init__(self, station: Station, life: Life, hashes: Mapping[str, str]) -> None:
        self._station, self._figures, self._hashes = station, life.figures, hashes
        self._reckoning = Reckoning(life.crowd)
        self._holds: dict[str, Hold] = {}
        self._shown: dict[str, tuple[Figure, dict[str, Any]]] = {}  # with what was sent of it
        self._creating: dict[str, Future[str]] = {}
        self._last_refusal = ""

    def taken(self) -> set[str]:
        """Those whose root someone has taken away since the last call."""
        ended = {key: hold.failure for key, hold in self._holds.items() if hold.over}
        for key in ended:
            del self._holds[key]
        return {
            key
            for key, why in ended.items()
            if isinstance(why, RefusedError) and TAKEN_BY in str(why)
        }

    def step(self) -> None:
        """After each of life's ticks."""
        station, figures = self._station, self._figures
        reviewed = list(figures.by_id)[figures.tick % _REVIEW_TICKS :: _REVIEW_TICKS]
        for key in (*figures.changed, *self._creating, *reviewed):
            self._review(key)
        for number, motion in self._reckoning.news(figures.clock_s):
            if hold := self._holds.get(figures.by_number[number].id):
                hold.move(motion)
        for key, text in figures.said:
            if thing := station.get(key):
                voices.say(station, thing, text)

    def let_go(self) -> None:
        """They stand where they are, until the next step."""
        while self._holds:
            self._holds.popitem()[1].release()

    def withdraw(self) -> None:
        self.let_go()
        for key in list(self._shown):
            self._withdraw(key)

    def _review(self, key: str) -> None:
        station, figure = self._station, self._figures.by_id.get(key)
        if key in self._shown and self._shown[key][0] is not figure:
            self._withdraw(key)
        if figure is None or self._is_being_made(key):
            return
        thing = station.get(key)
        if not figure.is_adopted and (
            thing is None or thing.owner != station.id or key not in self._shown
        ):
            self._create(figure)
            return
        sent = self._shown.setdefault(key, (figure, {}))[1]
        if news := {k: v for k, v in figure.properties.items() if k not in sent or sent[k] != v}:
            sent |= news
            station.change(key, news)
        if figure.is_lent:
            sent.pop(STEPS, None)  # They are its borrower's business now.
            if hold := self._holds.pop(key, None):
                hold.release()
        elif thing and key not in self._holds:
            self._holds[key] = station.acquire(key, [ROOT])
            self._reckoning.forget(figure.number)

    def _is_being_made(self, key: str) -> bool:
        asked = self._creating.get(key)
        if asked is None or not asked.done():
            return asked is not None
        del self._creating[key]
        if (failure := asked.exception()) and str(failure) != self._last_refusal:
            self._last_refusal = str(failure)
            log.info("a passer-by could not be made: %s", failure)
        return failure is not None  # It is tried again at its next review.

    def _create(self, figure: Figure) -> None:
        who, look = figure.person, figure.person.look
        if look.figure not in self._hashes:
            return
        looks = {"figure": self._hashes[look.figure], "colour": look.colour or None}
        looks |= {"vehicle": look.vehicle or None, ROUTINE: who.sorts[0]}
        properties = {**looks, "scale": who.scale, SHARED: True, **figure.properties}
        motion = self._reckoning.standing(figure.number, self._figures.clock_s)
        self._creating[who.id] = self._station.create(
            CHARACTER, who.name, motion, properties, object_id=who.id
        )
        self._shown[who.id] = figure, dict(figure.properties)

    def _withdraw(self, key: str) -> None:
        figure, sent = self._shown.pop(key)
        self._creating.pop(key, None)
        if hold := self._holds.pop(key, None):
            hold.release()
        if figure.is_adopted:
            self._station.change(key, {name: None for name in (STEPS, "watching") if name in sent})
        else:
            self._station.delete(key)
