"""A station's world from one camera that does not move, for a picture with no captions."""

import math
from collections.abc import Sequence
from dataclasses import replace

from network_layer import Figures, Station, WorldObject
from network_layer.kinds.life import is_passer_by
from park_world import Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.textures import Size
from wall_renderer.viewing.panes.layout import PaneLayout, Shot
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.people.passers_by import DRAWN_WITHIN_M
from wall_renderer.viewing.watcher import Reading, Watcher


class StillWatcher(Watcher):
    """Read it for a second or so first, in which people fade in and find their stride."""

    def __init__(self, station: Station, park: Park, figures: Figures) -> None:
        super().__init__(station, park, figures)
        self._layout = self._tripod = _Tripod(park, "auto")

    def look(self, pane: Pane, hour: float, now_s: float) -> Reading:
        self._tripod.pane = pane
        reading = self.read((pane.width, pane.height), now_s)
        return replace(reading, scene=replace(reading.scene, labels=(), hour=hour, complete=True))

    def _sifted(
        self, things: Sequence[WorldObject], told: str, now_s: float, park_time_s: float
    ) -> list[WorldObject]:
        """A wall fits out every passer-by in advance. One picture needs only those near it."""
        camera = self._tripod.pane.camera

        def is_near(thing: WorldObject) -> bool:
            motion = thing.motion
            is_here = motion.parent.name == camera.locale
            return is_here and math.dist(motion.position, camera.eye) < DRAWN_WITHIN_M

        near = [thing for thing in things if not is_passer_by(thing) or is_near(thing)]
        return super()._sifted(near, told, now_s, park_time_s)


class _Tripod(PaneLayout):
    pane: Pane

    def arrange(
        self,
        park: Park,
        riders: Sequence[Actor],
        characters: Sequence[Actor],
        everyone: Sequence[Actor],
        size: Size,
        now_s: float,
        elapsed_s: float,
    ) -> list[Shot]:
        return [Shot(self.pane, None, size, opened=1.0, veil=0.0)]
