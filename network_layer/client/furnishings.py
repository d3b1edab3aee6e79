"""The park with the models that makers have added, for whatever must not pass through them."""

import logging
import threading
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from character_data import Figure
from network_layer.client.figures import Figures
from network_layer.client.station import Station
from network_layer.kinds import MODEL, Model
from network_layer.world.objects import ROOT
from park_world import Park, Spot
from park_world.plans.from_mesh import layout_of
from park_world.solids.assembly import Fixture

MAX_SOLID_TRIANGLES = 3000
MAX_MODEL_SIDE_M = 200.0
_LOOK_EVERY_S = 0.25

log = logging.getLogger(__name__)


class _Solid(NamedTuple):
    locale: str
    spot: Spot
    shape: str  # a content hash
    scale: float


class Furnishings:
    """Read `park` as often as you like. A change is worked in on another thread."""

    def __init__(self, station: Station, park: Park, folder: Path | None = None) -> None:
        self._station, self._park = station, park
        self.bare = park  # with no models
        self._figures = Figures(station, folder)
        self._solids: set[_Solid] = set()
        self._worker: threading.Thread | None = None
        self._looked_at_s = -_LOOK_EVERY_S

    @property
    def park(self) -> Park:
        time_s = self._station.park_time()
        busy = self._worker is not None and self._worker.is_alive()
        if not busy and abs(time_s - self._looked_at_s) >= _LOOK_EVERY_S:
            self._looked_at_s = time_s
            if (arrived := self._arrived()).keys() != self._solids:
                self._solids = set(arrived)
                self._worker = threading.Thread(target=self._furnish, args=[arrived], daemon=True)
                self._worker.start()
        return self._park

    def _arrived(self) -> dict[_Solid, Figure]:
        arrived = {}
        for thing in self._station.objects(MODEL):
            model, motion = Model.of(thing), thing.motion
            # One that is being dragged would have the whole park worked out anew at every step.
            settled = motion.still and ROOT not in thing.holders
            if model.solid and settled and (shape := self._figures.get(model.solid)):
                spot = Spot(motion.position, motion.heading_rad)
                arrived[_Solid(motion.parent.name, spot, model.solid, model.scale)] = shape
        return arrived

    def _furnish(self, solids: dict[_Solid, Figure]) -> None:
        fixtures = []
        for solid, shape in solids.items():
            meshes = [mesh.positions[mesh.triangles] for mesh in shape.meshes]
            triangles = np.concatenate([np.zeros((0, 3, 3)), *meshes]) * solid.scale
            # Any program may write any model, and a vast one would take all the memory.
            fits = np.abs(triangles).max(initial=0.0) <= MAX_MODEL_SIDE_M
            within = np.abs(solid.spot.position).max() <= self.bare.land.heights.side_m
            if fits and within and len(triangles) <= MAX_SOLID_TRIANGLES:
                fixtures.append(Fixture(solid.locale, solid.spot, layout_of(triangles)))
            else:
                log.warning("model %.12r is too large or too far away to be solid", solid.shape)
        park = replace(self.bare, added=tuple(fixtures))
        _ = park.locales  # The slow part, which must not fall to the caller's thread.
        self._park = park
