"""The buses and their stops in each frame, and where that puts their passengers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from character_data.rotations import Floats
from network_layer import Motion, WorldObject
from network_layer.kinds.bus import BUS, BUS_STOP, Bus, BusStop
from park_world import PARK_LOCALE, Park
from park_world.bus import Line, deck, line_of
from wall_renderer.bus import stops
from wall_renderer.bus.flying import Flying
from wall_renderer.drawing.figures.bodies import Troupe
from wall_renderer.drawing.scene import Scene

_FADES_S = 1.0  # Another venue's bus is heard of only when it is near.
_READ_WITHIN_M = 150.0
_LAMP = (1.0, 0.75, 0.2)


class Aboard(NamedTuple):
    flying: Flying
    on_deck: Motion  # in the bus's own coordinates
    side: float  # of the seat: 1 on the left


class _Furniture:
    def __init__(self, park: Park, line: Line, number: int) -> None:
        stop = self.stop = line.stops[number]
        self.foot = stops.foot(park, stop)
        sign, berth = stops.stop_models(park, stop)
        self.troupes = []
        for model, at in ((sign, self.foot), (berth, np.zeros(3))):
            placed = np.eye(4)
            placed[:3, :3] = (stop.berth.outward(np.eye(3)) - stop.berth.position).T
            placed[:3, 3] = stop.berth.outward(at)
            matrices = partial(tuple, [placed[None, None, :3].astype(np.float32)])
            casts = model is sign
            self.troupes.append(Troupe((model,), placed[None], matrices, 0.0, casts_shadows=casts))
        lamps = np.vstack(
            [stops.studs(park, stop), self.foot + np.array([0, stops.TOP_M - 0.3, 0])]
        )
        lamps = stop.berth.outward(lamps + np.array([0, 0.15, 0]))
        self.glows = np.column_stack([lamps, np.tile((0.55, *_LAMP, 0.0), (len(lamps), 1))])


class Traffic:
    """`observe` it before the people of a frame, and `add_to` the scene last."""

    def __init__(self, park: Park) -> None:
        self._park = park
        self.buses: dict[str, Flying] = {}
        self._signs: dict[int, BusStop] = {}
        self._furniture: dict[int, _Furniture] = {}
        self._time_s = 0.0

    def observe(self, things: Sequence[WorldObject], time_s: float, elapsed_s: float) -> None:
        found = [thing for thing in things if thing.kind in (BUS, BUS_STOP)]
        before, self.buses, self._signs, self._time_s = self.buses, {}, {}, time_s
        if not (found and (line := line_of(self._park))):
            return
        for thing in found[: 2 * len(line.stops)]:
            if thing.kind == BUS:
                was = before[thing.id].opacity if thing.id in before else 0.0
                opacity = min(was + (elapsed_s or math.inf) / _FADES_S, 1.0)
                self.buses[thing.id] = Flying(line, Bus.of(thing), time_s, opacity)
            elif 0 <= (sign := BusStop.of(thing)).number < len(line.stops):
                self._signs[sign.number] = sign

    def aboard(self, thing: WorldObject) -> tuple[Motion, Aboard] | None:
        """Dead reckoning would have a passenger slide about the deck."""
        parent = thing.motion.parent
        if not (flying := self.buses.get(parent.name)):
            return None
        site = deck.SEATS.get(parent.site or "", deck.GUIDE_AT)
        own = thing.motion.at(self._time_s)
        on_deck = replace(own, position=tuple(np.add(own.position, site).tolist()))
        return flying.carrying(own, site), Aboard(flying, on_deck, math.copysign(1.0, site[0]))

    def add_to(self, scene: Scene) -> Scene:
        if not (self.buses or self._signs):
            return scene
        troupes = [flying.troupe() for flying in self.buses.values()]
        glows: list[Floats] = [scene.glows, *(flying.glows() for flying in self.buses.values())]
        displays = list(scene.displays)
        eyes = [pane.camera.eye for pane in scene.panes if pane.camera.locale == PARK_LOCALE]
        for number, sign in self._signs.items():
            if number not in self._furniture and (line := line_of(self._park)):
                self._furniture[number] = _Furniture(self._park, line, number)
            furniture = self._furniture[number]
            troupes += furniture.troupes
            glows.append(furniture.glows)
            if any(math.dist(eye, furniture.stop.berth.position) < _READ_WITHIN_M for eye in eyes):
                displays += stops.displays(furniture.stop, furniture.foot, sign, self._time_s)
        bodies = scene.bodies.joined(troupes)
        return replace(scene, bodies=bodies, displays=tuple(displays), glows=np.vstack(glows))
