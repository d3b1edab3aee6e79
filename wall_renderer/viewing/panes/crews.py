"""Each pane's camera from frame to frame, and the fades between its shots."""

import math
from collections.abc import Sequence

import numpy as np

from network_layer import CHARACTER, wrapped
from network_layer.kinds.bus import BOARDING
from network_layer.kinds.racing import RACING
from network_layer.kinds.show import EYES
from park_world import Park
from wall_renderer.bus.camera import BusCamera
from wall_renderer.cameras.following import EyesCamera, ShoulderCamera
from wall_renderer.cameras.sightlines import UP
from wall_renderer.cameras.smoothing import Fade
from wall_renderer.cameras.stage import AimedCamera, Business, StageCamera
from wall_renderer.drawing.camera import Camera
from wall_renderer.viewing.people.actors import Actor

ABOVE_A_SPOT_M = 2.6
ASKEW_RAD = 0.4
FROM_THE_FEET_RAD = {"l": -0.4, "r": 0.4}  # by the side that a pillow is on


class RiderCrew:
    def __init__(self, actor: Actor) -> None:
        self.actor, self.fade = actor, Fade()
        self._rig: ShoulderCamera | EyesCamera | BusCamera | None = None
        self._camera: Camera | None = None
        self._framed_heat = ""

    @property
    def through_eyes(self) -> bool:
        rig = self._rig
        return rig.through_eyes if isinstance(rig, BusCamera) else isinstance(rig, EyesCamera)

    def film(self, park: Park, aspect: float, elapsed_s: float, cued: str | None = None) -> Camera:
        """A camera that has lost its rider holds still, and fades."""
        actor, track = self.actor, self.actor.track
        wanted = cued == EYES if cued else actor.rider.through_eyes
        if actor.is_free and self._camera:
            self._rig = None
            return self._camera
        if track.jumped or (isinstance(self._rig, ShoulderCamera) and self._rig.lost):
            self._rig = None
        if self._is_askew_at_the_start():
            self._rig = None
        aboard = None if actor.thing.properties.get("bus_stage") == BOARDING else actor.aboard
        due = self._rig is None or self.through_eyes != wanted
        due |= isinstance(self._rig, BusCamera) != bool(aboard)
        if self.fade.cuts(due, elapsed_s) or self._camera is None:
            if aboard:
                self._rig = BusCamera(aboard, through_eyes=wanted)
            else:
                self._rig = EyesCamera(track) if wanted else ShoulderCamera(park, track, aspect)
            self._camera = None
        if isinstance(self._rig, BusCamera):
            self._camera = self._rig.follow(aboard, aspect, elapsed_s) if aboard else self._camera
        elif isinstance(self._rig, EyesCamera):
            head, hands = actor.head_and_hands()
            self._camera = self._rig.follow(park, track, head, hands, aspect, elapsed_s)
        elif self._rig:
            self._camera = self._rig.follow(park, track, aspect, elapsed_s)
        assert self._camera
        return self._camera

    def _is_askew_at_the_start(self) -> bool:
        """A racer who was wheeled back to the mark has left the camera at one side."""
        actor, camera = self.actor, self._camera
        held = (
            actor.racer.state == RACING and not actor.racer.off_s and actor.balance.still_for_s > 0
        )
        if not (held and camera) or self._framed_heat == actor.racer.heat.id:
            return False
        self._framed_heat = actor.racer.heat.id
        x, _, z = (camera.target - camera.eye).tolist()
        return abs(wrapped(math.atan2(x, z) - actor.track.heading_rad)) > ASKEW_RAD


class StageCrew:
    def __init__(self, actor: Actor) -> None:
        self.actor, self.fade = actor, Fade()
        self._rig: StageCamera | AimedCamera | None = None
        self._camera: Camera | None = None

    def film(
        self, park: Park, star: Actor, others: Sequence[Actor], aspect: float, elapsed_s: float
    ) -> Camera:
        if self.actor.track.jumped or (self._rig and self._rig.lost):
            self._rig = None
        due = self._rig is None or star is not self.actor
        if self.fade.cuts(due, elapsed_s) or self._camera is None:
            self.actor, self._rig = star, _stage_camera(park, star, others)
        actor, rig = self.actor, self._rig
        if isinstance(rig, StageCamera):
            business = _business(actor, others)
            self._camera = rig.follow(
                park, actor.track, actor.height_m, aspect, elapsed_s, business
            )
        elif rig:
            self._camera = rig.follow(park, actor.track, ABOVE_A_SPOT_M, aspect, elapsed_s)
        assert self._camera
        return self._camera


def _stage_camera(park: Park, star: Actor, others: Sequence[Actor]) -> StageCamera | AimedCamera:
    if star.thing.kind == CHARACTER:
        return StageCamera(park, star.track, star.height_m, _business(star, others))
    return AimedCamera(park, star.track)


def _business(star: Actor, others: Sequence[Actor]) -> Business | None:
    if not star.steps:
        return None
    here = {
        actor.thing.id: actor.track.position + actor.crown_m * UP
        for actor in others
        if actor.track.locale == star.track.locale
    }
    here.pop(star.thing.id, None)
    step = max(star.steps, key=lambda step: (step.action != "carry", step.starts_s))
    about = here.get(step.target, np.array(step.point) if step.point else None)
    pillows = (step.side for step in star.steps if step.action == "lie_down")
    best_rad = FROM_THE_FEET_RAD.get(next(pillows, ""))
    return Business(about, np.reshape(list(here.values()), (-1, 3)), star.crown_m, best_rad)
