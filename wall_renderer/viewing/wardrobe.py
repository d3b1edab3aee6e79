"""Outfits by content hash, made ready off the frame loop."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor

from avatars_hanim import vehicle_names
from character_data import Figure
from network_layer import Figures
from wall_renderer.drawing.models import Model
from wall_renderer.viewing.outfits import Outfit, fit_out, stand_in

log = logging.getLogger(__name__)


class Wardrobe:
    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="wardrobe")
        self._fittings: dict[tuple[str, str | None], Future[Outfit]] = {}
        self._wanted: set[tuple[str, str | None]] = set()

    def outfit(self, figure_hash: str, vehicle: str | None) -> Outfit:
        """The stand-in, until the figure is ready. An unknown vehicle becomes the first known."""
        if vehicle is not None and vehicle not in vehicle_names():
            vehicle = vehicle_names()[0]
        key = (figure_hash, vehicle)
        self._wanted.add(key)
        if key not in self._fittings and (figure := self._figures.get(figure_hash)):
            self._fittings[key] = self._worker.submit(_fit_out_or_log, figure, vehicle)
        fitting = self._fittings.get(key)
        return fitting.result() if fitting and fitting.done() else stand_in()

    def tidy(self) -> set[Model]:
        """Drop what nobody has asked for since the last call. Gives the models that remain."""
        for key in self._fittings.keys() - self._wanted:
            self._fittings.pop(key).cancel()
        self._wanted = set()
        ready = [fitting.result() for fitting in self._fittings.values() if fitting.done()]
        return {model for outfit in (stand_in(), *ready) for model in outfit.models}

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)


def _fit_out_or_log(figure: Figure, vehicle: str | None) -> Outfit:
    try:
        return fit_out(figure, vehicle)
    except Exception as error:  # Anyone may upload a figure, and none may stop the wall.
        log.warning("figure %r cannot be shown: %s", figure.name, error)
        return stand_in()
