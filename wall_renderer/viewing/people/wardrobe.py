"""Outfits by content hash, made ready off the frame loop."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from avatars_hanim import recoloured, vehicle_names
from character_data import Figure, unpack_figure
from network_layer import Figures, content_hash
from wall_renderer.drawing.figures.models import Model
from wall_renderer.viewing.people.dress import Dress
from wall_renderer.viewing.people.outfits import Outfit, fit_out, fit_out_model, lighten, stand_in

log = logging.getLogger(__name__)

_AS_MODEL = ""  # in place of a vehicle
_fitted_ahead: dict[Dress, Outfit] = {}


def fit_out_ahead(packed_figure: bytes) -> None:
    """For the first wardrobe that is asked for it, on foot and in its own colours."""
    _fitted_ahead[content_hash(packed_figure), None, ""] = fit_out(unpack_figure(packed_figure))


class Wardrobe:
    """A figure shows as soon as it is fitted out. Its lighter meshes follow."""

    def __init__(self, figures: Figures) -> None:
        self.is_rushed = False  # While it is, what may wait is not begun.
        self._figures = figures
        self._fitter = ThreadPoolExecutor(1, thread_name_prefix="fitting")
        self._lightener = ThreadPoolExecutor(1, thread_name_prefix="lightening")
        self._fittings: dict[Dress, Future[Outfit]] = {}
        self._lightenings: dict[Dress, Future[Outfit]] = {}
        self._wanted: set[Dress] = set()
        self._hurried: set[Dress] = set()

    def outfit(
        self, figure_hash: str, vehicle: str | None, colour: str = "", *, may_wait: bool = False
    ) -> Outfit:
        """The stand-in, until the figure is ready. An unknown vehicle becomes the first known.

        What `may_wait` is fitted out last, so that a crowd does not keep a visitor a stand-in.
        """
        if vehicle is not None and vehicle not in vehicle_names():
            vehicle = vehicle_names()[0]
        return self._wear(figure_hash, vehicle, colour, may_wait)

    def model(self, figure_hash: str, colour: str = "") -> Outfit | None:
        """A maker's model, as one rigid piece. None until it is ready, or if it cannot be shown."""
        outfit = self._wear(figure_hash, _AS_MODEL, colour, may_wait=True)
        return None if outfit is stand_in() else outfit

    def _wear(self, figure_hash: str, vehicle: str | None, colour: str, may_wait: bool) -> Outfit:
        key = (figure_hash, vehicle, colour)
        self._wanted.add(key)
        if key in _fitted_ahead:
            self._fittings[key] = Future()
            self._fittings[key].set_result(_fitted_ahead.pop(key))
        if may_wait and self.is_rushed:
            return self._best(key)
        if not may_wait and key not in self._hurried and self._figures.get(figure_hash):
            self._make_way_for(key)
        if key not in self._fittings and (figure := self._figures.get(figure_hash)):
            self._fittings[key] = self._fitter.submit(_fit_out_or_log, figure, vehicle, colour)
        if self._best(key) is stand_in():  # Until a new colour is ready, an earlier one will do.
            ready = (k for k, job in self._fittings.items() if k[:2] == key[:2] and job.done())
            self._wanted.add(key := next(ready, key))
        return self._best(key)

    def tidy(self) -> set[Model]:
        """Drop what nobody has asked for since the last call. Gives the models that remain."""
        for jobs in (self._fittings, self._lightenings):
            for key in jobs.keys() - self._wanted:
                jobs.pop(key).cancel()
        self._lighten_one()
        self._hurried, self._wanted = self._hurried & self._wanted, set()
        outfits = (stand_in(), *map(self._best, self._fittings))
        return {model for outfit in outfits for model in outfit.models}

    def close(self) -> None:
        for worker in (self._fitter, self._lightener):
            worker.shutdown(wait=False, cancel_futures=True)

    def _make_way_for(self, key: Dress) -> None:
        """Those that leave the queue join it again when they are next asked for."""
        self._hurried.add(key)
        if key in self._fittings and self._fittings[key].done():
            return
        for other in self._fittings.keys() - self._hurried:
            if self._fittings[other].cancel():
                del self._fittings[other]

    def _best(self, key: Dress) -> Outfit:
        jobs = (self._lightenings.get(key), self._fittings.get(key))
        return next((job.result() for job in jobs if job and job.done()), stand_in())

    def _lighten_one(self) -> None:
        """Only while there is nothing else to do, so that it slows no figure's first showing."""
        waiting = [key for key in self._fittings if key not in self._lightenings]
        arriving = (self._figures.load(wanted) for wanted, *_ in self._wanted - set(self._fittings))
        jobs: list[Future[Any]] = [*arriving, *self._fittings.values(), *self._lightenings.values()]
        if waiting and all(job.done() for job in jobs):
            outfit = self._best(waiting[0])
            self._lightenings[waiting[0]] = self._lightener.submit(_lighten_or_log, outfit)


def _fit_out_or_log(figure: Figure, vehicle: str | None, colour: str) -> Outfit:
    try:
        figure = recoloured(figure, colour)
        return fit_out_model(figure) if vehicle == _AS_MODEL else fit_out(figure, vehicle)
    except Exception as error:  # Anyone may upload a figure, and none may stop the wall.
        log.warning("figure %r cannot be shown: %s", figure.name, error)
        return stand_in()


def _lighten_or_log(outfit: Outfit) -> Outfit:
    try:
        return outfit if outfit is stand_in() else lighten(outfit)
    except Exception as error:
        log.warning("figure %r gets no lighter meshes: %s", outfit.model.figure.name, error)
        return outfit
