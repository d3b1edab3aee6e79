"""What can be added to the park: the cast, props, toys to throw, and copies of makers' models."""

import itertools
import math
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from avatars_hanim import cast_figure, cast_names, prop_figure, prop_names, prop_solid
from avatars_hanim.playthings import body_figure
from character_data import Figure, pack_figure
from handheld_app import wording
from handheld_app.translation import tr, translatable
from handheld_app.venues.belonging import is_own
from network_layer import CHARACTER, MODEL, Character, Figures, Model, Motion, Station
from network_layer.client.bodies import make_body
from network_layer.kinds.bodies import LOOSE_SORTS
from park_world import Spot

PROP_TITLES = {
    "balloons": translatable("Balloons"),
    "present": translatable("Present"),
    "ball": translatable("Ball"),
    "cone": translatable("Cone"),
    "bench": translatable("Bench"),
    "parasol": translatable("Parasol"),
    "flower tub": translatable("Flowers"),
    "flag": translatable("Flag"),
    "crate": translatable("Crate"),
    "toadstool": translatable("Toadstool"),
    "podium": translatable("Podium"),
    "arch": translatable("Arch"),
}
TOY_TITLES = PROP_TITLES | {
    "giant ball": translatable("Giant ball"),
    "skittle": translatable("Skittle"),
    "barrel": translatable("Barrel"),
}
_FROM_CATALOGUE = "prop"  # a property: which one it is
_PATIENCE_S = 30.0


@dataclass(frozen=True)
class Ware:
    shelf: str  # "figures", "props", "toys" or "models"
    key: str
    title: str
    model: Model | None = None  # a maker's


class Stock:
    """Figures are built off the frame loop."""

    def __init__(self, station: Station, figures: Figures) -> None:
        self._station, self._figures = station, figures
        self._workshop, self._porter = (
            ThreadPoolExecutor(1, "stock"),
            ThreadPoolExecutor(1, "adding"),
        )
        self._built: dict[tuple[str, str], Future[Figure]] = {}

    def wares(self, shelf: str) -> list[Ware]:
        if shelf == "figures":
            return [Ware(shelf, name, wording.sentence_case(name)) for name in cast_names()]
        if shelf == "props":
            return [Ware(shelf, name, tr(PROP_TITLES[name])) for name in prop_names()]
        if shelf == "toys":
            return [Ware(shelf, sort, tr(TOY_TITLES[sort])) for sort in LOOSE_SORTS]
        wares: dict[str, Ware] = {}
        for thing in filter(is_own, self._station.objects(MODEL)):
            if _FROM_CATALOGUE not in thing.properties:
                model = Model.of(thing)
                wares.setdefault(model.figure, Ware(shelf, thing.id, thing.name, model))
        return list(wares.values())

    def figure(self, ware: Ware) -> Figure | None:
        """Ask again until it is there."""
        if ware.model:
            return self._figures.get(ware.model.figure)
        if (key := (ware.shelf, ware.key)) not in self._built:
            self._built[key] = self._workshop.submit(_build, ware)
        return self._built[key].result() if self._built[key].done() else None

    def add(self, ware: Ware, motion: Motion) -> Future[str]:
        """Gives the id of the new object, which the venue keeps."""
        return self._porter.submit(self._add, ware, motion)

    def close(self) -> None:
        for worker in (self._workshop, self._porter):
            worker.shutdown(wait=False, cancel_futures=True)

    def _add(self, ware: Ware, motion: Motion) -> str:
        station = self._station
        name = _unused(ware.title, (thing.name for thing in filter(is_own, station.objects())))
        if ware.shelf == "toys":
            foot, locale = Spot(motion.position, motion.heading_rad), motion.parent.name
            return make_body(station, ware.key, foot, locale, name=name).result(_PATIENCE_S)
        kind, properties = CHARACTER if ware.shelf == "figures" else MODEL, self._properties(ware)
        return station.create(kind, name, motion, properties, kept=True).result(_PATIENCE_S)

    def _properties(self, ware: Ware) -> dict[str, Any]:
        if ware.model:
            return ware.model.properties()
        figure = _build(ware)
        if ware.shelf == "figures":
            return Character(self._upload(figure)).properties()
        solid = prop_solid(ware.key)
        radius_m = math.hypot(*np.abs(figure.bounds())[:, ::2].max(axis=0))
        model = Model(self._upload(figure), 1.0, self._upload(solid) if solid else "", radius_m)
        return model.properties() | {_FROM_CATALOGUE: ware.key}

    def _upload(self, figure: Figure) -> str:
        return self._station.upload(pack_figure(figure)).result(_PATIENCE_S)


def _build(ware: Ware) -> Figure:
    if ware.shelf == "toys":
        return body_figure(ware.key)
    return cast_figure(ware.key) if ware.shelf == "figures" else prop_figure(ware.key)


def _unused(title: str, names: Iterable[str]) -> str:
    taken, stem = {name.casefold() for name in names}, title[:28]
    numbered = itertools.chain([title], (f"{stem} {n}" for n in itertools.count(2)))
    return next(name for name in numbered if name.casefold() not in taken)
