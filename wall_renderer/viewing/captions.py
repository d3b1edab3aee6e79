"""Which signs go where."""

import math
from collections.abc import Iterable, Iterator

from network_layer import Rider
from wall_renderer.drawing.scene import Label
from wall_renderer.drawing.signs import ArrowKeys, Dashboard, Tag
from wall_renderer.gpu.textures import Size
from wall_renderer.scenery.shapes import UP
from wall_renderer.viewing.actors import Actor
from wall_renderer.viewing.panes import Shot

MARGIN = 22  # in the units of signs
CROWDING = 6  # a name tag fades as it comes this near another, or the pane's edge
TAGS_FADE_FROM_M, TAGS_GONE_AT_M = 18.0, 24.0
ABOVE_HEAD_M = 0.22
HINT_AFTER_S = 1.0
POWER_STEP_W = 5  # finer than this, the number only flickers


def _unit_px(width: int, height: int) -> float:
    """In steps, so that signs are not painted anew for every frame of a pane that slides."""
    return max(round(16 * min(height / 720, width / 640)), 4) / 16


def captions(shot: Shot, actors: Iterable[Actor]) -> Iterator[Label]:
    pane, subject = shot.pane, shot.subject
    unit = _unit_px(pane.width, pane.height)
    margin_px = MARGIN * unit
    left, bottom = pane.left + margin_px, pane.top + pane.height - margin_px
    if subject and not subject.is_rider:
        if subject.thing.name.strip():
            yield Label(Tag(subject.thing.name, 28), unit, (left, bottom), anchor=(0, 1))
        return
    yield from _name_tags(shot, actors, unit)
    if subject:
        rider = Rider.of(subject.thing)
        steps = round(rider.power_w / POWER_STEP_W) if math.isfinite(rider.power_w) else 0
        dashboard = Dashboard(round(subject.motion.speed_m_s * 3.6), steps * POWER_STEP_W)
        yield Label(dashboard, unit, (left, bottom), anchor=(0, 1))
        if rider.by_keyboard and subject.still_for_s > HINT_AFTER_S:
            opacity = min(2 * (subject.still_for_s - HINT_AFTER_S), 1.0)
            right = pane.left + pane.width - margin_px
            yield Label(ArrowKeys(), unit, (right, bottom), (1, 1), opacity)


def offline_sign(size: Size) -> Label:
    unit = _unit_px(*size)
    return Label(Tag("Reconnecting…"), unit, (size[0] / 2, MARGIN * unit), (0.5, 0), 0.85)


def _name_tags(shot: Shot, actors: Iterable[Actor], unit: float) -> Iterator[Label]:
    """Where two would overlap, the nearer one stays. The subject's place is kept empty."""
    pane = shot.pane
    named = [actor for actor in actors if actor is shot.subject or actor.thing.name.strip()]
    distances_m = {actor: float(pane.distances_m(actor.position)) for actor in named}
    placed: list[tuple[float, float, int]] = []
    for actor in sorted(named, key=distances_m.__getitem__):
        if distances_m[actor] >= TAGS_GONE_AT_M:
            return
        x, y = pane.pixels(actor.position + (actor.outfit.height_m + ABOVE_HEAD_M) * UP).tolist()
        if math.isnan(x):
            continue
        tag = Tag(actor.thing.name)
        width, height = tag.size_px(unit)
        if actor is shot.subject:
            # A tag on or above the rider's head would seem to name them.
            placed += [(x, y, height), (x, y + height, height)]
            continue
        gaps_px = [
            min(x - pane.left, pane.left + pane.width - x) - width / 2,
            *(max(abs(x - u) - (width + w) / 2, abs(y - v) - height) for u, v, w in placed),
        ]
        nearness = (TAGS_GONE_AT_M - distances_m[actor]) / (TAGS_GONE_AT_M - TAGS_FADE_FROM_M)
        opacity = min(nearness, min(gaps_px) / (CROWDING * unit) + 1.0, shot.opacity(actor))
        if opacity > 0:
            placed.append((x, y, width))
            yield Label(tag, unit, (x, y), opacity=opacity)
