"""Reads the items of the world. Steps say when one changes hands, whenever its parent does."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from avatars_hanim.acting import contact_s, in_hands, release_s, rests_at_rad, touched
from avatars_hanim.items import COLOURS, DOOR, DOOR_M, VESSELS
from network_layer import Model, Station, WorldObject
from network_layer.kinds.acting import HAND_SITES, ITEM, Item, Step
from park_world import Park, Spot
from wall_renderer.viewing.items.models import MODEL_SCALES
from wall_renderer.viewing.items.pieces import Piece, Pouring, item_outfit
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.people.wardrobe import Wardrobe

HUNG_WITHIN_M = 3.0  # a door goes in the doorway that is this near
_FLOW_S = 0.15
_SIDES = {site: side for side, site in HAND_SITES.items()}

_Use = tuple[int, Actor, Step]


class Stock:
    def __init__(self, station: Station, wardrobe: Wardrobe) -> None:
        self._station, self._wardrobe = station, wardrobe
        self._things: dict[str, WorldObject] = {}
        self._shown: dict[str, tuple[WorldObject, Piece]] = {}

    def observe(self, things: Sequence[WorldObject], actors: Mapping[str, Actor]) -> None:
        """What a program has put in a hand is carried, though no step says so."""
        self._things = {thing.id: thing for thing in things if thing.kind == ITEM}
        for thing in self._things.values():
            carrier = actors.get(thing.motion.parent.name)
            side = _SIDES.get(thing.motion.parent.site or "")
            if carrier and side and all(step.item != thing.id for step in carrier.steps):
                carrier.steps = (*carrier.steps, Step("carry", 0.0, side=side, item=thing.id))

    def find(self, object_id: str) -> Piece | None:
        """As it was last shown."""
        return self._shown[object_id][1] if object_id in self._shown else None

    def pieces(
        self, park: Park, actors: Sequence[Actor], time_s: float
    ) -> list[tuple[WorldObject, Piece]]:
        """`actors` are in the order of their bodies."""
        uses: dict[str, list[_Use]] = defaultdict(list)
        for number, actor in enumerate(actors if self._things else ()):
            for step in actor.steps:
                uses[step.item].append((number, actor, step))
        self._shown = {thing.id: (thing, piece) for thing, piece in self._read(park, uses, time_s)}
        return list(self._shown.values())

    def _read(
        self, park: Park, uses: Mapping[str, list[_Use]], time_s: float
    ) -> Iterator[tuple[WorldObject, Piece]]:
        for thing in self._things.values():
            was, piece = self._shown.get(thing.id, (None, None))
            if not (piece and was is thing and _stays(thing, piece, time_s)):
                piece = self._at_rest(park, thing, time_s)
            if piece and thing.id in uses:
                piece = self._in_use(thing, piece, uses[thing.id], time_s)
            if piece:
                yield thing, piece

    def _at_rest(self, park: Park, thing: WorldObject, time_s: float) -> Piece | None:
        # A correction would be eased in, and slide it from the carrier's feet to the table.
        motion = thing.motion if _is_settled(thing) else self._station.placement(thing.id)
        if not motion or (locale := motion.parent.name) not in park.locales:
            return None
        item, model, level = Item.of(thing), Model.of(thing), _level(thing, time_s)
        spot = Spot(motion.position, motion.heading_rad)
        is_makers = model.figure and MODEL_SCALES[0] <= model.scale <= MODEL_SCALES[1]
        if is_makers and (outfit := self._wardrobe.model(model.figure)):
            return Piece(thing.id, outfit, "", level, locale, spot, model.scale)
        return _piece_of(park, thing.id, item.looks_like, item.colour, level, locale, spot)

    def _in_use(self, thing: WorldObject, piece: Piece, uses: list[_Use], time_s: float) -> Piece:
        carriers = (a for _, a, _ in uses if thing.id in in_hands(a.steps, time_s).values())
        carrier = next(carriers, None)
        locale = carrier.track.locale if carrier else piece.locale
        uses = [use for use in uses if use[1].track.locale == locale]
        rests, pouring = piece.rests, None
        for _, actor, step in sorted(uses, key=lambda use: use[2].starts_s):
            if step.point is None or step.starts_s > time_s:
                continue
            if step.action == "pick_up" and thing.motion.parent.site:
                last = self.find(thing.id)
                rests = Spot(step.point, last.rests.heading_rad if last else 0.0)
            elif step.action == "put_down" and thing.motion.parent.site:
                rests = Spot(step.point, rests_at_rad(step, actor.root, piece.sort))
            elif step.action in ("pour", "fill"):
                pouring = _pouring(step, time_s) or pouring
        handlers = tuple(dict.fromkeys(number for number, _, _ in uses))
        return replace(piece, locale=locale, rests=rests, handlers=handlers, pouring=pouring)


def _piece_of(
    park: Park, item_id: str, sort: str, colour: str, level: float, locale: str, spot: Spot
) -> Piece:
    """With Greenway's own looks."""
    sort, scale = sort if sort in VESSELS or sort == DOOR else "parcel", 1.0
    if sort == DOOR:
        doors = park.locales[locale].doors_near(spot.position, HUNG_WITHIN_M)
        for door in sorted(doors, key=lambda d: math.dist(d.spot.position, spot.position))[:1]:
            spot, scale = door.spot, door.width_m / DOOR_M[0]
    return Piece(
        item_id,
        item_outfit(sort, colour if colour in COLOURS else ""),
        sort,
        level,
        locale,
        spot,
        scale,
    )


def _is_settled(thing: WorldObject) -> bool:
    return thing.motion.still and thing.motion.parent.site is None


def _stays(thing: WorldObject, piece: Piece, time_s: float) -> bool:
    """A maker's model has to be asked for in every frame."""
    busy = piece.handlers or "figure" in thing.properties
    return _is_settled(thing) and not busy and piece.level == _level(thing, time_s)


def _level(thing: WorldObject, time_s: float) -> float:
    level = Item.of(thing).level_at(time_s)
    return min(level, 1.0) if level > 0.0 else 0.0


def _pouring(step: Step, time_s: float) -> Pouring | None:
    ends_s = min(release_s(step), step.cut_s or math.inf)
    flow = min(time_s - contact_s(step), ends_s - time_s, _FLOW_S) / _FLOW_S
    if not (step.point and touched(step, time_s) and flow > 0.05):
        return None
    x, y, z = step.point
    into = step.action == "fill"
    return Pouring((x, y if into else y + VESSELS["glass"].base_m, z), into, flow)
