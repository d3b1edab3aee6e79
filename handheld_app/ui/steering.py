"""The pad that walks a figure, and the little map that shows where to."""

import math
from typing import Any

import numpy as np
from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, ColorProperty, ListProperty, ObjectProperty

from handheld_app import palette, wording
from handheld_app.drawing.park_map import map_coordinates, paint_patch, patch_centre
from handheld_app.posing.steering import Steering
from handheld_app.posing.studio import Scene
from handheld_app.ui.shell import Panel
from handheld_app.ui.textures import texture_of
from handheld_app.ui.widgets import Slab
from network_layer import ROOT
from park_world import Locale, Park, Xz

_TRAVEL = 0.3  # of the pad's width, from its middle to a full push
_TURNS = np.linspace(0.0, 2.0 * np.pi, 48, endpoint=False)
_RIM = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=-1)


class Pad(Slab):
    knob = ListProperty([0.0, 0.0])  # pixels from the middle
    knob_colour = ColorProperty(palette.TEAL)
    locked = BooleanProperty(False)
    steering: Steering | None = None
    _finger: int | None = None

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if math.dist(touch.pos, self.center) > self.width / 2 or touch.is_mouse_scrolling:
            return False
        if self.steering and not self.steering.active and self.steering.take():
            touch.grab(self)
            self._finger, touch.ud["steering"] = touch.uid, self.steering
            self._push(touch)
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self and touch.uid == self._finger:
            self._push(touch)

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            # After a lost lease, another finger may have taken the pad over.
            if touch.uid == self._finger or touch.ud["steering"] is not self.steering:
                touch.ud["steering"].let_go()

    def _push(self, touch: MotionEvent) -> None:
        if (steering := touch.ud["steering"]).active:
            travel = _TRAVEL * self.width
            x, y = touch.x - self.center_x, touch.y - self.center_y
            reach = max(math.hypot(x, y), travel)
            self.knob = [travel * x / reach, travel * y / reach]
            steering.stick = (x / reach, y / reach)


class ParkMap(Slab):
    """It turns with the figure, so that up on the pad is up on the map."""

    patch = ObjectProperty(None, allownone=True)
    vertices = ListProperty()

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._painted: tuple[Locale, Xz, float] | None = None
        self._coordinates = _RIM
        self.bind(pos=self._lay_out, size=self._lay_out)

    def show(self, park: Park, scene: Scene) -> None:
        x, y, z = scene.position
        centre, locale = patch_centre((x, z)), park.locales.get(scene.locale)
        if locale and (painted := (locale, centre, round(y))) != self._painted:
            self._painted, self.patch = painted, texture_of(paint_patch(park, *painted))
        self._coordinates = map_coordinates(centre, (x, z), scene.heading_rad, _RIM)
        self._lay_out()

    def _lay_out(self, *_: object) -> None:
        rim = _RIM * 0.48 * self.width + self.center
        self.vertices = np.hstack([rim, self._coordinates]).ravel().tolist()


class WalkPanel(Panel):
    def refresh(self) -> None:
        pad, steering, studio = self.ids.pad, self.tablet.steering, self.tablet.studio
        if not (steering and studio):
            return
        scene, pad.steering = studio.scene(), steering
        self.ids.map.show(self.tablet.park, scene)
        driver = scene.others.get(ROOT)
        pad.locked = bool(driver)
        self.ids.driver.text = wording.plain(driver.name) if driver else ""
        if steering.active:
            pad.knob_colour = palette.rgba(self.tablet.station.colour)
        else:
            pad.knob = [0.0, 0.0]
            pad.knob_colour = palette.rgba(driver.colour) if driver else palette.TEAL
