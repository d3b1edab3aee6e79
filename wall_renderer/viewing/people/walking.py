"""Moves the legs of every character that could be seen, with one call for each locale."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial

from numpy.typing import ArrayLike

from avatars_hanim.gait import Walker, walk
from avatars_hanim.library import Afoot, is_off_its_feet
from character_data.rotations import Floats
from network_layer.client.planks import with_planks
from park_world import Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.viewing.people.actors import Actor

LEAST_HEIGHT_PX = 8.0  # No step shows in a figure that is smaller.


def walk_all(
    park: Park,
    characters: Sequence[Actor],
    panes: Sequence[Pane],
    locales: Collection[str],
    time_s: float,
) -> None:
    """`locales` are those that the panes show, also through doors."""
    eyes = [(p.camera.locale, p.camera.eye.tolist(), p.pixels_per_rad) for p in panes]
    crowds: dict[str, list[tuple[Walker, list[float], float]]] = defaultdict(list)
    for actor in characters:
        track, model = actor.track, actor.outfit.model
        track.unhindered = is_off_its_feet(actor.steps, time_s)
        if actor.afoot is None or actor.afoot.figure is not model.figure:
            actor.afoot = None if model.is_rigid else Afoot(model.figure)
        if actor.afoot is None:
            continue
        position, reach = track.position.tolist(), actor.height_m / LEAST_HEIGHT_PX
        shows = track.locale in locales and any(
            locale != track.locale or math.dist(eye, position) < reach * pixels_per_rad
            for locale, eye, pixels_per_rad in eyes
        )
        able = shows and not (track.unhindered or track.aloft or track.jumped)
        if actor.afoot.walks(actor.thing, able=able):
            for door in track.doors:
                actor.afoot.walker.carry(door.matrix)
            crowds[track.locale].append((actor.afoot.walker, position, track.heading_rad))
    for locale, crowd in crowds.items():
        walkers, positions, headings_rad = zip(*crowd, strict=True)
        ground_m: Callable[[ArrayLike], Floats] = park.locales[locale].ground_m
        if lifted := [a for a in characters if a.track.lift.height_m and a.track.locale == locale]:
            ground_m = partial(with_planks, ground_m, lifted[0].planks)
        walk(walkers, positions, headings_rad, time_s, ground_m)
