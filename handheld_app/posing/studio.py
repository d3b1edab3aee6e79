"""What each finger on the stage is doing, and the scene that results."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field

from character_data import BoxLevel
from character_data.rotations import Floats
from handheld_app.posing.camera import Camera, Orbit, Pixel, Viewport
from handheld_app.posing.control import Control
from handheld_app.posing.picking import Pick, pick
from handheld_app.posing.puppet import Posture, Puppet
from handheld_app.posing.sharing.leases import Claim
from handheld_app.posing.turning import Swing, twist
from network_layer import Holder, Quaternion
from park_world import PARK_LOCALE, Xyz

ORBIT_RAD_PER_DP = 0.009


@dataclass(eq=False)
class _Grip:
    """A finger on a box."""

    joint: str
    touched: Pick
    pixel: Pixel
    claim: Claim
    swing: Swing | None = None  # made afresh after a twist, which moves the touched point


@dataclass(eq=False)
class _Twister:
    """A second finger, which twists the box that another grips."""

    grip: _Grip
    pixel: Pixel


@dataclass(frozen=True)
class Scene:
    """All that the stage shows. An equal scene needs no new picture."""

    posture: Posture
    camera: Camera
    locale: str = PARK_LOCALE
    position: Xyz = (0.0, 0.0, 0.0)
    heading_rad: float = 0.0
    pose: dict[str, Quaternion] = field(default_factory=dict)  # the joints that are not standing
    mine: tuple[str, ...] = ()
    others: dict[str, Holder] = field(default_factory=dict)
    selected: str | None = None
    twisting: tuple[str, ...] = ()


class Studio:
    def __init__(self, puppet: Puppet, control: Control) -> None:
        self.puppet, self.control = puppet, control
        self.viewport, self.orbit = Viewport(), Orbit()
        self.level: BoxLevel = "simple"
        self.twist_mode = False
        self.selected: str | None = None  # the joint touched last
        self.turns = 0
        self._grips: dict[Hashable, _Grip] = {}
        self._twisters: dict[Hashable, _Twister] = {}
        self._lookers: dict[Hashable, Pixel] = {}
        self._posed: tuple[BoxLevel, dict[str, Quaternion], Xyz] = (self.level, {}, (0, 0, 0))
        self._posture = puppet.posture(*self._posed)
        self._camera = puppet.camera(self.orbit, self.viewport)

    def camera(self) -> Camera:
        if (self.orbit, self.viewport) != (self._camera.orbit, self._camera.viewport):
            self._camera = self.puppet.camera(self.orbit, self.viewport)
        return self._camera

    def posture(self) -> Posture:
        posed = (self.level, *self.control.shown())
        if posed != self._posed:
            self._posed, self._posture = posed, self.puppet.posture(*posed)
        return self._posture

    def scene(self) -> Scene:
        posture, placement = self.posture(), self.control.placement()
        self._drop_lost_grips()
        twisting = {twister.grip.joint for twister in self._twisters.values()}
        if self.twist_mode:
            twisting |= {grip.joint for grip in self._grips.values()} | {self.selected or ""}
        # Rounded, so that a placement which is easing to a stop does stop being redrawn.
        x, y, z = (round(value, 3) for value in placement.position)
        return Scene(
            posture,
            self.camera(),
            placement.parent.name,
            (x, y, z),
            round(placement.heading_rad, 3),
            self._posed[1],
            tuple(self.control.taken),
            self.control.others(),
            self.selected,
            tuple(sorted(twisting.intersection(posture.boxes.names))),
        )

    def down(self, finger: Hashable, pixel: Pixel) -> None:
        posture = self.posture()
        self._drop_lost_grips()
        # The second finger of a pinch may well land on the figure.
        touched = None if self._lookers else pick(posture, self.camera(), pixel)
        joint = posture.boxes.names[touched.box] if touched else None
        grips = {grip.joint: grip for grip in self._grips.values()}
        if touched and joint and joint not in grips:
            if claim := self.control.begin([joint]):
                self._grips[finger] = _Grip(joint, touched, pixel, claim)
                self.selected = joint
        elif grips:
            self._twisters[finger] = _Twister(grips[joint or next(reversed(grips))], pixel)
        else:
            self._lookers[finger] = pixel

    def move(self, finger: Hashable, pixel: Pixel) -> None:
        self._drop_lost_grips()
        if finger in self._lookers:
            self._look(finger, pixel)
        elif twister := self._twisters.get(finger):
            self._twist(twister.grip, twister.pixel, pixel)
            twister.pixel = pixel
        elif (grip := self._grips.get(finger)) and pixel != grip.pixel:
            if self.twist_mode:
                self._twist(grip, grip.pixel, pixel)
            else:
                self._swing(grip, pixel)
            grip.pixel = pixel

    def up(self, finger: Hashable) -> None:
        self._lookers.pop(finger, None)
        self._twisters.pop(finger, None)
        if grip := self._grips.pop(finger, None):
            self.control.finish(grip.claim)

    def zoom(self, factor: float, pixel: Pixel) -> None:
        self.look_from(self.camera().zoomed(factor, pixel, pixel))

    def look_from(self, orbit: Orbit) -> None:
        """Not while a box is gripped, which would leap to stay under its finger."""
        if not self._grips:
            self.orbit = orbit

    def show_level(self, level: BoxLevel) -> None:
        self._lift_fingers()
        self.level = level

    def leave(self) -> None:
        self._lift_fingers()
        self.control.leave()

    def step(self) -> None:
        self.control.step()

    def _lift_fingers(self) -> None:
        for finger in [*self._grips, *self._twisters, *self._lookers]:
            self.up(finger)

    def _swing(self, grip: _Grip, pixel: Pixel) -> None:
        posture, camera = self.posture(), self.camera()
        grip.swing = grip.swing or Swing(posture, camera, grip.touched, grip.pixel)
        self._turn(grip, grip.swing.follow(posture, camera, pixel))

    def _twist(self, grip: _Grip, before: Pixel, after: Pixel) -> None:
        slide = (after[0] - before[0], after[1] - before[1])
        self._turn(grip, twist(self.posture(), self.camera(), grip.touched.box, slide))
        grip.swing = None

    def _turn(self, grip: _Grip, rotation: Floats) -> None:
        if grip.claim.open:
            grip.claim.write({grip.joint: tuple(rotation.tolist())})
            self.turns += 1

    def _look(self, finger: Hashable, pixel: Pixel) -> None:
        before, self._lookers[finger] = self._lookers[finger], pixel
        other = next((at for key, at in self._lookers.items() if key != finger), None)
        if other is None:
            rate = -ORBIT_RAD_PER_DP / self.viewport.dp
            self.look_from(
                self.orbit.turned(rate * (pixel[0] - before[0]), rate * (pixel[1] - before[1]))
            )
        else:
            factor = max(math.dist(pixel, other), 1.0) / max(math.dist(before, other), 1.0)
            self.look_from(
                self.camera().zoomed(factor, _between(before, other), _between(pixel, other))
            )

    def _drop_lost_grips(self) -> None:
        """A finger whose lease has ended does nothing more until it lifts."""
        self._grips = {key: grip for key, grip in self._grips.items() if grip.claim.open}
        grips = self._grips.values()
        self._twisters = {key: each for key, each in self._twisters.items() if each.grip in grips}


def _between(first: Pixel, second: Pixel) -> Pixel:
    return ((first[0] + second[0]) / 2, (first[1] + second[1]) / 2)
