"""Pictures of a venue's living park, which is run in this process for as long as they need."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

import numpy as np
from PIL import Image

from greenway.recording.rehearsal import Rehearsal
from greenway.venue.settings import Venue
from network_layer import CHARACTER, Figures, Furnishings
from park_world import Place
from wall_renderer import DAY_HOUR, Photographer
from wall_renderer.cameras.sightlines import UP, in_sight
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.textures import Size
from wall_renderer.viewing.still import StillWatcher
from wall_renderer.viewing.watcher import Reading

OPENING_S = 3.5  # in which the park fills, and people sit down or find their feet
PATIENCE_S = 30.0  # It asks for less life as this runs out.
_LEAD_S, _READS = 1.5, 10  # from choosing a moment to taking it
_LOOKS_EVERY_S = 1.0
_WANTED = 2.0  # so many figures at `_NEAR_M`, or more that are further
_TOO_NEAR_M, _NEAR_M, _TOO_FAR_M = 3.5, 14.0, 60.0


@dataclass(frozen=True)
class Still:
    picture: Image.Image
    figures: tuple[str, ...]  # the names of those who are whole in it, and near enough to count


class Stills:
    """The same venue and the same calls give the same pictures. With no seed, life's is 0."""

    def __init__(self, venue: Venue, size: Size) -> None:
        with ExitStack() as opened:
            self.rehearsal = opened.enter_context(Rehearsal(venue, venue.life.seed or 0))
            self.park, self._is_alive = self.rehearsal.park, venue.life.enabled
            self.photographer = opened.enter_context(Photographer(self.park, size))
            self._station = station = self.rehearsal.station("Wall", "wall")
            self._furnishings = Furnishings(station, self.park)
            self._watcher = StillWatcher(station, self.park, Figures(station))
            opened.callback(self._watcher.close)
            self.rehearsal.advance(OPENING_S if self._is_alive else 1.0)
            self._opened = opened.pop_all()

    def of(self, place: Place, hour: float = DAY_HOUR, *, outside: bool = False) -> Still:
        pane = self.photographer.pane_at(place, outside=outside)
        if self._is_alive:
            self._wait_for_life(pane)
        for _ in range(_READS):
            self.rehearsal.advance(_LEAD_S / _READS)
            reading = self.read(pane, hour)
        return Still(self.photographer.draw(reading.scene), tuple(self._in_view(pane, 0.0)))

    def read(self, pane: Pane, hour: float = DAY_HOUR) -> Reading:
        """The world as it is now, once its figures and clips are ready."""
        self._watcher.park = self._furnishings.park
        while True:
            reading = self._watcher.look(pane, hour, self.rehearsal.now)
            if not self.rehearsal.settle():
                return reading

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wait_for_life(self, pane: Pane) -> None:
        for waited_s in np.arange(0.0, PATIENCE_S, _LOOKS_EVERY_S).tolist():
            away_m = self._in_view(pane, _LEAD_S).values()
            life = sum(min(_NEAR_M / each_m, 1.0) for each_m in away_m)
            if life > _WANTED * max(1 - 6 * waited_s / PATIENCE_S, 0.0):
                return
            self.rehearsal.advance(_LOOKS_EVERY_S)

    def _in_view(self, pane: Pane, after_s: float) -> dict[str, float]:
        """How far away each will be by then. Nobody counts while someone blocks the camera."""
        camera, found = pane.camera, {}
        for thing in self._station.objects(CHARACTER):
            motion = thing.motion.at(self._station.park_time() + after_s)
            feet = np.array(motion.position)
            away_m = float(pane.distances_m(feet + UP))
            if motion.parent.name != camera.locale or away_m > _TOO_FAR_M:
                continue
            shows = ~np.isnan(pane.pixels(feet + np.outer((0.3, 1.7), UP))[:, 0])
            if after_s and away_m < _TOO_NEAR_M and shows.any():
                return {}
            head = feet + 1.3 * UP
            if shows.all() and in_sight(self.park, camera.locale, camera.eye, head, camera.locale):
                found[thing.name] = away_m
        return found
