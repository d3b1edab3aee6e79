"""What the wall remembers about each rider and character from one frame to the next."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from avatars_hanim import standing_pose
from avatars_hanim.acting import Seen, Where, over_s
from avatars_hanim.library import Afoot, Doing, Layers, Performer
from avatars_hanim.posing import Posed
from character_data.rotations import Floats, from_euler, to_matrix
from network_layer import Character, Motion, Rider, WorldObject
from network_layer.client.planks import Plank
from network_layer.kinds.acting import Step, steps_of
from network_layer.kinds.acts import FLOATS
from network_layer.kinds.limp import LIMP
from network_layer.kinds.racing import PACER, Pacer, Racer
from network_layer.kinds.riding import FREE
from park_world import Park, Spot
from park_world.things import as_xyz, turned
from wall_renderer.bus.traffic import Aboard
from wall_renderer.cameras.sightlines import UP
from wall_renderer.cameras.smoothing import FADE_OUT_S, TOO_SLOW_TO_FADE_S, eased, stepped
from wall_renderer.cameras.tracks import ALOFT_ABOVE_M, ASTRAY_M, Track
from wall_renderer.maps.whereabouts import on_map
from wall_renderer.viewing.people.balance import Balance
from wall_renderer.viewing.people.dress import colour_of_rider, rides
from wall_renderer.viewing.people.handling import Handling
from wall_renderer.viewing.people.outfits import Outfit, Stance
from wall_renderer.viewing.people.passers_by import passes
from wall_renderer.viewing.people.saddle import eye_and_hands

GHOST_OPACITY = 0.45
APPEARS_S = 0.5
RIDER_EYES_M = 1.5
GAZE_REACH_M = 5.0
EYES, ABOVE_A_SEAT, ABOVE_A_BED = 0.93, 0.53, 0.2  # of its height
ARRIVED_M = 0.3


class Actor:
    """`observe` it every frame, and then ask for its `stance`."""

    motion: Motion
    posed: Posed
    performer: Performer
    outfit: Outfit

    def __init__(
        self, park: Park, thing: WorldObject, motion: Motion, *, arriving: bool = False
    ) -> None:
        """A rider who is `arriving` fades in."""
        self.thing, self.track = thing, Track(park, motion)
        self.rides = rides(thing)
        self.passes = passes(thing)
        self.nearness = 1.0  # A passer-by fades into the distance.
        self._read(thing)
        self.spot = on_map(motion.position)
        self._presence = 0.0 if self.rides and (arriving or self.is_free) else 1.0
        self._last_stance: Stance | None = None
        self._parting = False  # It fades where it was, before it shows where it is.
        self._handling, self._layers = Handling(), Layers()
        self.aboard: Aboard | None = None  # Set it before `observe`.
        self.afoot: Afoot | None = None
        self._being_put = False
        self._sunk_m = 0.0  # by sitting or lying
        self.planks: Sequence[Plank] = ()  # of see-saws. Set them before `observe`.
        self.steps: tuple[Step, ...] = ()
        self.handled_at_s = -math.inf  # when it was last held, posed or moved, or played something
        self.in_use = False  # whether someone seems to be on its bike
        self.ridden_at_s = -math.inf  # when that was last known
        self.in_a_crowd = False  # and not at the front of it
        self.balance = Balance()
        self._shows_news = False
        self._gaze = np.array([0.0, 0.0, 1.0])  # a direction in its own space

    def _read(self, thing: WorldObject) -> None:
        rider = self.rider = Rider.of(thing)  # all defaults, for a character
        self.racer = Racer.of(thing) if "race_state" in thing.properties else Racer()
        self._steps = () if self.rides else tuple(steps_of(thing))
        self.is_ghost = thing.kind == PACER and Pacer.of(thing).ghost
        self.is_free = self.rides and rider.stage == FREE
        self.name = (rider.visitor if self.rides else "").strip() or thing.name.strip()
        self.colour = colour_of_rider(rider)

    def can_play(self, thing: WorldObject) -> bool:
        """One who has got on or off a vehicle, or joined or left the crowd, needs another actor."""
        return thing is self.thing or (rides(thing), passes(thing)) == (self.rides, self.passes)

    @property
    def solidity(self) -> float:
        """From 0 for one who is not drawn, to 1."""
        return self._presence * self.nearness * (GHOST_OPACITY if self.is_ghost else 1.0)

    @property
    def scale(self) -> float:
        return Character.of(self.thing).size if "scale" in self.thing.properties else 1.0

    @property
    def height_m(self) -> float:
        return self.outfit.height_m * self.scale

    @property
    def crown_m(self) -> float:
        """The height of the top of its head."""
        return self.height_m - self._sunk_m

    @property
    def root(self) -> Spot:
        return Spot(as_xyz(self.track.position), self.track.heading_rad)

    def seen(self) -> Seen:
        eyes_m = RIDER_EYES_M if self.rides else self.crown_m - (1 - EYES) * self.height_m
        return Seen(as_xyz(self.track.position), height_m=eyes_m)

    def observe(
        self, park: Park, thing: WorldObject, motion: Motion, now_s: float, elapsed_s: float
    ) -> None:
        if not self.rides and self._handling.is_ours(self.thing, thing, self._shows_news, now_s):
            self.handled_at_s = now_s
        before = self.rider
        if thing.properties is not self.thing.properties:
            self._read(thing)
        if self.rides and thing.motion is not self.thing.motion:
            self._being_put = _is_put(self.track, thing.motion)
        self.thing, self.motion, self.steps = thing, motion, self._steps
        if self.passes and motion.position[1] > self.track.footing.height_m + ALOFT_ABOVE_M:
            self.track.aloft = True  # Life may lift it off the ground.
        follow = self.track.follow_roughly if self.in_a_crowd else self.track.follow
        if self.aboard or (self.passes and thing.properties.get(FLOATS) is True):
            self.track.carry(motion)
        else:
            follow(park, motion, thing.motion, elapsed_s)
        self.track.board(self.planks, elapsed_s)
        if self._being_put:  # It stays out of sight while the correction is eased in.
            self.track.jumped = True
            self._being_put = math.dist(motion.position, thing.motion.position) > ARRIVED_M
        if self.rides:
            rider, self.spot = self.rider, on_map(self.track.position.tolist())
            signs = (rider.bell_at_s, rider.through_eyes) != (before.bell_at_s, before.through_eyes)
            moves = motion.speed_m_s > 0.1 or motion.phase_rad_s or motion.turn_rad_s
            # A bike that keeps visits says for itself when it is free.
            self.in_use = bool(signs or moves or rider.power_w > 0 or rider.began_s)
            self.balance.follow(
                motion, self.track, self.aboard, elapsed_s, through_eyes=rider.through_eyes
            )
            self._come_and_go(elapsed_s)

    def _come_and_go(self, elapsed_s: float) -> None:
        self._parting |= self.track.jumped or self.is_free
        if elapsed_s > TOO_SLOW_TO_FADE_S:
            self._presence, self._parting = float(not self.is_free), False
        elif self._parting:
            self._presence = stepped(self._presence, 0.0, elapsed_s / FADE_OUT_S)
            self._parting = self._presence > 0
        else:
            self._presence = stepped(self._presence, 1.0, elapsed_s / APPEARS_S)

    def stance(
        self, actors: Mapping[str, "Actor"], where: Where, park_time_s: float, elapsed_s: float
    ) -> Stance:
        track, position = self.track, self.track.position
        if self._parting and self._last_stance:
            return self._last_stance
        if self.rides:
            self._last_stance = Stance(
                position,
                track.heading_rad,
                self.posed.joints,
                crank_rad=self.motion.phase_rad,
                ridden_m=self.balance.ridden_m,
                steer_rad=self.balance.steer_rad,
                pitch_rad=self.balance.pitch_rad,
                lean_rad=self.balance.lean_rad,
                locale=track.locale,
            )
            return self._last_stance
        character = Character.of(self.thing)
        wanted = np.array([0.0, 0.0, 1.0])
        eyes = EYES * self.outfit.height_m * UP
        watched = actors.get(character.watching)
        if watched and watched is not self and watched.track.locale == track.locale:
            to_rider = watched.track.position + RIDER_EYES_M * UP - position - self.scale * eyes
            wanted = turned(to_rider, -track.heading_rad) / max(math.hypot(*to_rider), 0.1)
        self._gaze += (wanted - self._gaze) * eased(elapsed_s, 0.3)
        look_at, wave_s = eyes + GAZE_REACH_M * self._gaze, park_time_s - character.waved_at_s
        figure = self.outfit.model.figure
        posed = self.performer.posed(
            *(character, figure, park_time_s, self.posed, self.thing.holders),
            lambda: standing_pose(figure, park_time_s, look_at, wave_s).rotations,
        )
        self._shows_news = self.performer.is_news(park_time_s)
        if is_limp := LIMP in self.thing.properties:  # It plays no clip.
            posed = self.posed
        self._layers.slack.note(is_limp, posed, park_time_s)
        self._layers.hold(self.thing.holders, park_time_s)
        self._sink(park_time_s, elapsed_s)
        layered = self.steps or self._layers.in_fingers or self._layers.slack.matters
        return Stance(
            position,
            track.heading_rad,
            posed.joints,
            time_s=park_time_s,
            look_at=look_at,
            wave_s=wave_s,
            pelvis=posed.pelvis,
            scale=self.scale,
            locale=track.locale,
            walker=self.afoot.walker if self.afoot else None,
            layers=self._layers if layered else None,
            doing=Doing(self.root, self.steps, where, self.scale) if layered else None,
        )

    def _sink(self, time_s: float, elapsed_s: float) -> None:
        crown_m = self.height_m
        if self._layers.slack.is_limp:
            crown_m = max(crown_m + 1.5 * self.posed.pelvis[1] * self.scale, 0.3 * crown_m)
        for step in self.steps:
            above = {"sit": ABOVE_A_SEAT, "lie_down": ABOVE_A_BED}.get(step.action)
            if above and step.starts_s + 0.8 < time_s < over_s(step) - 1.2:
                crown_m = min(crown_m, step.amount + above * self.height_m)
        self._sunk_m += (self.height_m - crown_m - self._sunk_m) * eased(elapsed_s or 9.0, 0.35)

    def head_and_hands(self) -> Floats:
        """`(2, 3)`, from a rider's position: where to look out from, and what to keep in view."""
        angles_rad = (self.track.heading_rad, -self.balance.pitch_rad, -self.balance.lean_rad)
        return np.asarray(eye_and_hands(self.outfit) @ to_matrix(from_euler(angles_rad, "YXZ")).T)


def _is_put(track: Track, news: Motion) -> bool:
    """Whether it is said to stand somewhere that it cannot have rolled to."""
    here = news.parent.name == track.locale and news.parent.site is None
    return here and news.still and math.dist(news.position, track.position) > ASTRAY_M
