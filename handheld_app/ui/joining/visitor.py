"""What covers a visitor's tablet: between visits, before it resets, and while the hall rests."""

import math
from functools import partial
from typing import Any

from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, NumericProperty

from avatars_hanim import posing
from handheld_app.drawing.boxes import draw_boxes
from handheld_app.drawing.quads import Quads
from handheld_app.joining.stay import Stay
from handheld_app.palette import WHITE
from handheld_app.posing.camera import Orbit, Viewport
from handheld_app.posing.puppet import Puppet
from handheld_app.posing.studio import Scene
from handheld_app.posing.tablet import Tablet
from handheld_app.ui.shell import Screen
from network_layer.client.show import show_of
from network_layer.kinds.show import CLOSED

_POSE_EVERY_S = 3.0


class VisitorCover(Screen):
    """It takes every touch, so the one that dismisses it poses nothing."""

    def __init__(self, tablet: Tablet, stay: Stay) -> None:
        self.stay = stay
        super().__init__(tablet)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not super().on_touch_down(touch) and self.stay.visit:
            self.stay.visit.begin()
        return True


class GreetingScreen(VisitorCover):
    def refresh(self) -> None:
        """The visitors' own figures take turns to strike a pose."""
        puppets = [each.arrival.puppet for each in self.tablet.entries() if each.arrival.puppet]
        if puppets:
            turn = int(self.tablet.now() / _POSE_EVERY_S)
            subject = puppets[turn % len(puppets)], list(posing.POSES)[turn % len(posing.POSES)]
            self.ids.picture.show(subject, partial(_draw_posed, *subject))


class RestingScreen(VisitorCover):
    """While the hall is calm or closed. Only the key to the settings answers, for staff."""

    is_closed = BooleanProperty(False)

    def refresh(self) -> None:
        self.is_closed = show_of(self.tablet.station).hours == CLOSED

    def on_touch_down(self, touch: MotionEvent) -> bool:
        self.ids.settings.dispatch("on_touch_down", touch)
        return True

    def report(self) -> dict[str, Any]:
        return {"resting": True}


class IdleWarning(VisitorCover):
    left_s = NumericProperty(0)

    def refresh(self) -> None:
        self.left_s = math.ceil(self.stay.visit.left_s) if self.stay.visit else 0

    def report(self) -> dict[str, Any]:
        return {"resets_in_s": self.left_s}


def _draw_posed(puppet: Puppet, pose: str, side_px: int) -> Quads:
    viewport = Viewport((side_px / 2, side_px / 2), (0.85 * side_px, 0.85 * side_px))
    posture = puppet.posture("simple", *posing.sketch_pose(posing.POSES[pose], puppet.figure))
    return draw_boxes(Scene(posture, puppet.camera(Orbit(), viewport)), WHITE)
