"""Name tags: for those in sight, also through a door, and never through a wall."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from character_data.rotations import Floats
from network_layer.client.guests import shown_name
from network_layer.client.partners import city_of
from network_layer.kinds.racing import PACER, Pacer
from park_world import Park
from park_world.routes.ground import back_through
from wall_renderer.cameras.sightlines import UP, in_sight
from wall_renderer.cameras.smoothing import stepped
from wall_renderer.drawing.camera import Camera
from wall_renderer.drawing.scene import Label
from wall_renderer.signs.numbers import race_time
from wall_renderer.signs.plates import Tag
from wall_renderer.viewing.moment import Moment
from wall_renderer.viewing.panes.layout import Shot
from wall_renderer.viewing.people.actors import Actor

CROWDING = 6  # a tag fades as it comes this many units from another, or from the pane's edge
FADE_FROM_M, GONE_AT_M = 18.0, 24.0
ABOVE_HEAD_M = 0.22
MOST_IN_A_PANE, MOST_SHOWN = 16, 10  # that are tried, and that find a place
LOOK_EVERY_S = 0.25
FADES_S = 0.3


@dataclass
class _Sighting:
    seen: bool = False
    shown: float = 0.0
    look_in_s: float = 0.0


class NameTags:
    """Call `labels` for each shot of a frame, and then `end_frame`."""

    def __init__(self) -> None:
        self._before: dict[tuple[Actor | None, Actor], _Sighting] = {}
        self._now: dict[tuple[Actor | None, Actor], _Sighting] = {}

    def end_frame(self) -> None:
        self._before, self._now = self._now, {}

    def labels(
        self, moment: Moment, shot: Shot, unit: float, but_for: Collection[Actor]
    ) -> Iterator[Label]:
        """Of two that overlap, a speaker's or else the nearer stays. The subject's is left out."""
        pane, park, elapsed_s = shot.pane, moment.park, moment.elapsed_s
        named = [
            a for a in moment.actors.values() if (a.name and not a.passes) or a is shot.subject
        ]
        named, crowns = apparent_crowns(park, pane.camera, named, GONE_AT_M)
        distances_m, pixels = pane.distances_m(crowns), pane.pixels(crowns + ABOVE_HEAD_M * UP)
        rows = np.flatnonzero((distances_m < GONE_AT_M) & np.isfinite(pixels[:, 0]))
        placed: list[tuple[float, float, int]] = []
        ranked = rows[np.argsort(distances_m[rows])].tolist()
        if moment.speakers.by_figure:
            is_lit = moment.speakers.is_lit
            ranked.sort(key=lambda n: not (named[n] is shot.subject or is_lit(named[n].thing.id)))
        for row in ranked[:MOST_IN_A_PANE]:
            if len(placed) >= MOST_SHOWN:
                return
            actor, (x, y) = named[row], pixels[row].tolist()
            tag = tag_of(moment, actor)
            width, height = tag.size_px(unit)
            if actor is shot.subject or actor in but_for:
                # A tag on or above the rider's head would seem to name them.
                placed += [(x, y, height), (x, y + height, height)] * (not shot.through_eyes)
                continue
            gaps_px = [
                min(x - pane.left, pane.left + pane.width - x) - width / 2,
                *(max(abs(x - u) - (width + w) / 2, abs(y - v) - height) for u, v, w in placed),
            ]
            nearness = (GONE_AT_M - float(distances_m[row])) / (GONE_AT_M - FADE_FROM_M)
            opacity = min(nearness, min(gaps_px) / (CROWDING * unit) + 1.0, shot.opacity(actor))
            if opacity > 0 and (shown := self._shown(park, shot, actor, crowns[row], elapsed_s)):
                placed.append((x, y, width))
                yield Label(tag, unit, (x, y), opacity=opacity * shown * actor.solidity**0.5)

    def _shown(
        self, park: Park, shot: Shot, actor: Actor, crown: Floats, elapsed_s: float
    ) -> float:
        key, camera = (shot.subject, actor), shot.pane.camera
        sighting = self._now[key] = self._before.get(key) or _Sighting()
        sighting.look_in_s -= elapsed_s
        if sighting.look_in_s <= 0:
            sighting.look_in_s, face = LOOK_EVERY_S, crown - 0.15 * UP
            sighting.seen = in_sight(park, camera.locale, camera.eye, face, actor.track.locale)
        sighting.shown = stepped(sighting.shown, sighting.seen, elapsed_s / FADES_S)
        return sighting.shown


def tag_of(moment: Moment, actor: Actor) -> Tag:
    if actor.is_ghost:
        return Tag(actor.name, colour=actor.colour, note=race_time(Pacer.of(actor.thing).time_s))
    city = "" if actor.thing.kind == PACER else city_of(moment.station, actor.thing)
    colour, lit = actor.colour if actor.rides else None, moment.speakers.is_lit(actor.thing.id)
    name = actor.name if actor.rides else shown_name(moment.station, actor.thing).strip()
    return Tag(name, colour=colour, note=city, lit=lit)


def apparent_crowns(
    park: Park, camera: Camera, actors: list[Actor], within_m: float
) -> tuple[list[Actor], Floats]:
    """The tops of heads, in the camera's coordinates: of those here, and those framed by a door."""
    doors = park.locales[camera.locale].doors_near(camera.eye, within_m)
    found, crowns, eye = [], [], complex(camera.eye[0], camera.eye[2])
    for actor in actors:
        here = actor.track.locale == camera.locale
        if actor.rides and here and abs(actor.spot - eye) > within_m:
            continue
        x, y, z = actor.track.position.tolist()
        crown = (x, y + actor.crown_m, z)
        if here:
            found.append(actor)
            crowns.append(crown)
            continue
        for door in doors:
            if door.to == actor.track.locale and math.dist(crown, door.exit.position) < within_m:
                seems = back_through(door, np.array(crown))
                if door.crossing(camera.eye, seems) is not None:
                    found.append(actor)
                    crowns.append(tuple(seems))
                    break
    return found, np.reshape(crowns, (-1, 3))
