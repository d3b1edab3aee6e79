"""Which signs go where."""

import math
from collections.abc import Iterable, Iterator

from network_layer import Rider
from wall_renderer.drawing.labels import unit_px
from wall_renderer.drawing.scene import Label
from wall_renderer.drawing.signs import ArrowKeys, Dashboard, Tag
from wall_renderer.gpu.textures import Size
from wall_renderer.scenery.shapes import UP
from wall_renderer.viewing.actors import Actor
from wall_renderer.viewing.panes import Shot

MARGIN = 22  # in the units of signs
TAGS_FADE_FROM_M, TAGS_GONE_AT_M = 18.0, 24.0
HINT_AFTER_S = 1.0
POWER_STEP_W = 5  # finer than this, the number only flickers


def captions(shot: Shot, actors: Iterable[Actor], size: Size) -> Iterator[Label]:
    pane, subject, margin_px = shot.pane, shot.subject, MARGIN * unit_px(size)
    left, bottom = pane.left + margin_px, pane.top + pane.height - margin_px
    if subject and not subject.is_rider:
        if subject.thing.name.strip():
            yield Label(Tag(subject.thing.name, 24), (left, bottom), anchor=(0, 1))
        return
    yield from _name_tags(shot, actors)
    if subject:
        rider = Rider.of(subject.thing)
        power_w = (
            round(rider.power_w / POWER_STEP_W) * POWER_STEP_W
            if math.isfinite(rider.power_w)
            else 0
        )
        yield Label(
            Dashboard(round(subject.motion.speed_m_s * 3.6), power_w), (left, bottom), (0, 1)
        )
        if rider.by_keyboard and subject.still_for_s > HINT_AFTER_S:
            opacity = min(2 * (subject.still_for_s - HINT_AFTER_S), 1.0)
            yield Label(ArrowKeys(), (pane.left + pane.width - margin_px, bottom), (1, 1), opacity)


def offline_sign(size: Size) -> Label:
    return Label(Tag("Reconnecting…"), (size[0] / 2, MARGIN * unit_px(size)), (0.5, 0), 0.85)


def _name_tags(shot: Shot, actors: Iterable[Actor]) -> Iterator[Label]:
    """The furthest first, so that the nearest lie on top."""
    pane = shot.pane
    named = [actor for actor in actors if actor is not shot.subject and actor.thing.name.strip()]
    for actor in sorted(named, key=lambda actor: -float(pane.distances_m(actor.position))):
        fade = (TAGS_GONE_AT_M - float(pane.distances_m(actor.position))) / (
            TAGS_GONE_AT_M - TAGS_FADE_FROM_M
        )
        x, y = pane.pixels(actor.position + (actor.outfit.height_m + 0.22) * UP)
        if fade > 0 and math.isfinite(x):
            yield Label(Tag(actor.thing.name), (x, y), opacity=min(fade, 1.0))
