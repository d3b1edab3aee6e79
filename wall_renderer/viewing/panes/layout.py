"""Decides which panes the wall has: one for each active bike, a stage, or else the tour."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from network_layer import AIM_S, CHARACTER
from park_world import Park
from wall_renderer.cameras.smoothing import eased, stepped
from wall_renderer.cameras.tour import Tour
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.textures import Size
from wall_renderer.maps.whereabouts import on_map
from wall_renderer.projection.projectors import Box
from wall_renderer.viewing.panes.columns import Column, boxes, crowded
from wall_renderer.viewing.panes.crews import RiderCrew, StageCrew
from wall_renderer.viewing.people.actors import Actor

ViewSetting = Literal["auto", "rider", "stage"]
IDLE_AFTER_S = 30.0
STAGE_LINGERS_S = 15.0  # beside riders
STAGE_KEEPS_S = 1.0  # so that two characters posed at once do not take turns every frame
SLIDES_S = 0.7
FOLDS_S = 1.2
MOST_RIDERS = 8
FADES_WITHIN_M, GONE_WITHIN_M = 1.9, 1.2  # from a camera
SUBJECT_LEEWAY_M = 0.7


@dataclass(frozen=True)
class Shot:
    pane: Pane
    subject: Actor | None  # the rider that it follows, or the character or spot on its stage
    settled: Size  # of the pane, when it has stopped sliding
    opened: float  # how far it has slid open, from 0 to 1
    veil: float  # how far it has faded to dark
    through_eyes: bool = False

    @cached_property
    def spot(self) -> complex:
        """Of its camera, on the map."""
        return on_map(self.pane.camera.eye.tolist())

    def opacity(self, actor: Actor) -> float:
        """People fade as the camera nears them, before they fill the picture."""
        camera, own = self.pane.camera, actor is self.subject
        if actor.track.locale != camera.locale or (own and (self.through_eyes or not actor.rides)):
            return 1.0
        if actor.rides and abs(actor.spot - self.spot) > FADES_WITHIN_M:
            return 1.0
        x, y, z = actor.track.position.tolist()
        nearest = (x, min(max(camera.eye[1], y), y + actor.crown_m), z)
        away_m = math.dist(camera.eye, nearest) + own * SUBJECT_LEEWAY_M
        return min(max((away_m - GONE_WITHIN_M) / (FADES_WITHIN_M - GONE_WITHIN_M), 0.0), 1.0)


class _Slot:
    """A pane, from when it begins to open until it has shut."""

    def __init__(self) -> None:
        self.wanted, self.lower = False, False
        self.opened = self.aspect = 0.0
        self.settled: Size = (1, 1)

    def settle_for(self, box: Box, elapsed_s: float) -> None:
        """The lens suits the pane that is coming, so a slide uncovers the picture."""
        if self.wanted and min(box[2:]) > 0:
            self.settled = box[2:]
        aspect = self.settled[0] / self.settled[1]
        self.aspect = self.aspect or aspect
        self.aspect *= (aspect / self.aspect) ** eased(elapsed_s, SLIDES_S / 2)

    def slide(self, elapsed_s: float) -> None:
        self.opened = stepped(self.opened, self.wanted, elapsed_s / SLIDES_S)


class PaneLayout:
    def __init__(self, park: Park, view: ViewSetting) -> None:
        self.tour = Tour(park)
        self._view = view
        self._rides: dict[Actor, tuple[_Slot, RiderCrew]] = {}
        self._touring, self._staging = _Slot(), _Slot()
        self._stage_crew: StageCrew | None = None
        self._star: Actor | None = None
        self._folded = 0.0
        self._cued_star: Actor | None = None
        self._cameras: Mapping[int, str] = {}

    def cue(self, star: Actor | None, place: str, cameras: Mapping[int, str]) -> None:
        """What show control has chosen. A wall for riders alone gives up no room to it."""
        self._cued_star = star if star and star.thing.kind == CHARACTER else None
        self._cameras = cameras
        self.tour.keep_to(place, is_seen=bool(self._touring.opened))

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
        """`riders` are this wall's own, and `characters` may take the stage.

        The shots are from left to right.
        """
        starting = not (self._rides or self._touring.opened or self._staging.opened)
        active = self._choose_riders(riders, now_s)
        self._choose_star(characters, bool(active), now_s)
        on_place = self.tour.is_kept and self._view != "rider"
        self._staging.wanted &= not (on_place and self._view == "stage")
        self._touring.wanted = on_place or not (active or self._staging.wanted)
        if self._touring.wanted and not (self._touring.opened or starting):
            self.tour.move_on()

        folding = crowded(len(active), self._staging.wanted, size)
        if not self._folded:
            for rank, actor in enumerate(active):
                self._rides[actor][0].lower = bool(rank % 2)
        self._folded = stepped(self._folded, folding, math.inf if starting else elapsed_s / FOLDS_S)
        slots = self._in_order(riders)
        for slot in (*slots, self._staging):
            slot.slide(math.inf if starting else elapsed_s)
        columns = [Column(slot.opened, slot.lower) for slot in slots]
        now = boxes(columns, self._staging.opened, self._folded, size)
        columns = [Column(slot.wanted, slot.lower) for slot in slots]
        settled = boxes(columns, self._staging.wanted, folding, size)

        self._rides = {a: ride for a, ride in self._rides.items() if a in active or ride[0].opened}
        if not self._staging.opened:
            self._stage_crew = None
        shots = []
        for slot, box, goal in zip((*slots, self._staging), now, settled, strict=True):
            if slot.opened:
                slot.settle_for(goal, elapsed_s)
                shots.append(self._shot(park, slot, box, everyone, elapsed_s))
        return [shot for shot in shots if shot.pane.width and shot.pane.height]

    def _choose_riders(self, riders: Sequence[Actor], now_s: float) -> list[Actor]:
        """By number. If there are too many, those who have panes keep them."""
        active = [r for r in riders if now_s - r.ridden_at_s < IDLE_AFTER_S and not r.is_free]
        active.sort(key=lambda rider: (rider not in self._rides, _place_in_hall(rider)))
        active = sorted(active[: 0 if self._view == "stage" else MOST_RIDERS], key=_place_in_hall)
        for actor in active:
            if actor not in self._rides:
                rows = [slot.lower for slot, _ in self._rides.values() if slot.wanted]
                slot, _ = self._rides[actor] = (_Slot(), RiderCrew(actor))
                slot.wanted, slot.lower = True, 2 * sum(rows) < len(rows)
        for actor, (slot, _) in self._rides.items():
            slot.wanted = actor in active
        return active

    def _choose_star(self, characters: Sequence[Actor], ridden: bool, now_s: float) -> None:
        """The most recently posed character or aimed spot, or else the first."""

        def recency(actor: Actor) -> tuple[float, tuple[int, int]]:
            # Write numbers also order the poses that were made before this wall started.
            writes = (actor.thing.written.get(joint, (0, 0)) for joint in actor.thing.joints)
            return actor.handled_at_s, max(writes, default=(-1, -1))

        if self._cued_star:
            self._star, self._staging.wanted = self._cued_star, self._view != "rider"
            return
        star = self._star
        if not (star and star in characters and now_s - star.handled_at_s < STAGE_KEEPS_S):
            star = self._star = max(characters, key=recency, default=None)
        lingers_s = STAGE_LINGERS_S if ridden else IDLE_AFTER_S
        lingers_s = AIM_S if star and star.thing.kind != CHARACTER else lingers_s
        # A stage that has given way to riders does not come back when they leave.
        lingers_s = lingers_s if self._staging.wanted else STAGE_KEEPS_S
        posing = star is not None and now_s - star.handled_at_s < lingers_s
        self._staging.wanted = {"auto": posing, "rider": False, "stage": bool(star)}[self._view]

    def _in_order(self, riders: Sequence[Actor]) -> list[_Slot]:
        """The tour is in the middle, so that a bike's pane comes in from that bike's side."""
        places = sorted(map(_place_in_hall, riders))
        actors = sorted(self._rides, key=_place_in_hall)
        slots = [self._rides[actor][0] for actor in actors]
        middle = places[(len(places) - 1) // 2] if places else (math.inf, "")
        slots.insert(sum(_place_in_hall(actor) <= middle for actor in actors), self._touring)
        return slots

    def _shot(
        self, park: Park, slot: _Slot, box: Box, everyone: Sequence[Actor], elapsed_s: float
    ) -> Shot:
        subject, through_eyes = None, False
        if slot is self._touring:
            camera, veil = self.tour.camera(slot.aspect, elapsed_s), self.tour.veil
        elif slot is self._staging:
            shown = self._stage_crew and self._stage_crew.actor
            star = (self._star if slot.wanted else shown) or self._star or shown
            assert star
            stage = self._stage_crew = self._stage_crew or StageCrew(star)
            camera = stage.film(park, star, everyone, slot.aspect, elapsed_s)
            subject, veil = stage.actor, stage.fade.veil
        else:
            crew = next(crew for each, crew in self._rides.values() if each is slot)
            cued = self._cameras.get(crew.actor.rider.bike)
            camera = crew.film(park, slot.aspect, elapsed_s, cued)
            subject, veil, through_eyes = crew.actor, crew.fade.veil, crew.through_eyes
        return Shot(Pane(camera, *box), subject, slot.settled, slot.opened, veil, through_eyes)


def _place_in_hall(actor: Actor) -> tuple[float, str]:
    return actor.rider.bike if actor.rider.bike > 0 else math.inf, actor.thing.id
