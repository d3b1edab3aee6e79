"""Operators' rays, and the spots that they aim the stage at."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from network_layer import AIM, RAY, Motion, Pointer, Station, WorldObject
from park_world import PARK_LOCALE, Park
from park_world.things import as_xyz
from wall_renderer.cameras.lens import direction
from wall_renderer.cameras.sightlines import UP, in_sight
from wall_renderer.drawing.scene import Beam
from wall_renderer.palette import Colour
from wall_renderer.viewing.panes.layout import Shot
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.people.dress import bytes_of
from wall_renderer.viewing.people.handling import is_visiting

NOTICED_WITHIN_M = 60.0
AFTER_A_RAY_S = 3.0  # the stage stays, in case the finger comes down again
_BACK_M = np.arange(0.0, 20.0, 0.25)
_CLEAR_SAMPLES = 20


class Pointing:
    """A ray that no pane shows calls the stage, as an aim does. Else it would point for nobody."""

    def __init__(self) -> None:
        self.beams: tuple[Beam, ...] = ()
        self.sights: dict[str, Actor] = {}  # what the stage may show, by id
        self._rays_seen_s: dict[str, float] = {}

    def observe(
        self,
        park: Park,
        station: Station,
        things: Sequence[WorldObject],
        shots: Sequence[Shot],
        now_s: float,
        elapsed_s: float,
    ) -> None:
        """`shots` are those of the last frame."""
        self._rays_seen_s = {
            ray: at_s for ray, at_s in self._rays_seen_s.items() if now_s - at_s < AFTER_A_RAY_S
        }
        sights = {ray: self.sights[ray] for ray in self._rays_seen_s}
        beams = []
        for thing in things:
            motion = station.placement(thing.id) if thing.kind in (RAY, AIM) else None
            if not motion or motion.parent.name not in park.locales:
                continue
            if thing.kind == RAY:
                footing = park.locales[motion.parent.name].footing(motion.position)
                flat = motion.position[1] > footing.height_m + 0.1  # as on water
                normal, colour = UP if flat else footing.normal, _rgb(Pointer.of(thing).colour)
                beams.append(Beam(motion.parent.name, np.array(motion.position), normal, colour))
                if is_visiting(thing):
                    continue
                if thing.id not in sights and any(_shows(park, s, beams[-1]) for s in shots):
                    continue
                self._rays_seen_s[thing.id] = now_s
            motion = _in_the_open(park, motion)
            sight = sights[thing.id] = self.sights.get(thing.id) or Actor(park, thing, motion)
            sight.observe(park, thing, motion, now_s, elapsed_s)
            if thing.id not in self.sights:
                sight.handled_at_s = now_s
        self.beams, self.sights = tuple(beams), sights


def _in_the_open(park: Park, motion: Motion) -> Motion:
    """A spot in a fountain or a tower is shown from before it, where a camera has room."""
    locale = park.locales[motion.parent.name]
    points = motion.position - np.outer(_BACK_M, direction(motion.heading_rad))
    points[:, 1] = np.maximum(locale.ground_m(points), motion.position[1])
    clear = locale.clearance_m(points + 1.3 * UP) > 0.15
    if locale.name != PARK_LOCALE:
        clear &= locale.on_floor(points) & (_BACK_M < 10.0)
    roomy = np.lib.stride_tricks.sliding_window_view(clear, _CLEAR_SAMPLES).all(axis=1)
    first = int(roomy.argmax())
    return replace(motion, position=as_xyz(points[first + 2])) if first else motion


def _shows(park: Park, shot: Shot, beam: Beam) -> bool:
    pane, point = shot.pane, beam.spot + 1.5 * UP
    if shot.subject is None or pane.camera.locale != beam.locale:
        return False
    if pane.distances_m(point) > NOTICED_WITHIN_M or not pane.sees(point[None], 1.0)[0]:
        return False
    return in_sight(park, beam.locale, pane.camera.eye, point, beam.locale) or bool(
        np.isinf(park.locales[beam.locale].ceiling_m(point))
    )


def _rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes_of(colour) or Colour.GOLD.bytes
    return red / 255, green / 255, blue / 255
