"""The figure, its floor, and the names of those who hold it. Touches go on to the studio."""

from typing import Any

import numpy as np
from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from handheld_app import palette, wording
from handheld_app.drawing.boxes import draw_boxes
from handheld_app.drawing.labels import free_place
from handheld_app.drawing.scenery import draw_floor
from handheld_app.palette import Rgba
from handheld_app.posing.studio import Scene, Studio
from handheld_app.ui.quad_layer import QuadLayer
from handheld_app.ui.widgets import Chip
from network_layer import ROOT
from park_world import Park

_WHEEL_ZOOM = {
    "scrolldown": 1.15,
    "scrollup": 1 / 1.15,
}  # Kivy names the page's way, not the wheel's


class Stage(Widget):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.studio: Studio | None = None
        self._floor, self._figure = QuadLayer(depth=False), QuadLayer(depth=True)
        self.canvas.add(self._floor.context)
        self.canvas.add(self._figure.context)

    def show(self, scene: Scene, studio: Studio, park: Park, own_colour: Rgba) -> None:
        rim = own_colour if ROOT in scene.mine else palette.PAPER
        if ROOT in scene.others:
            rim = palette.rgba(scene.others[ROOT].colour)
        self._floor.show(draw_floor(scene, studio.puppet, park, rim))
        self._figure.show(draw_boxes(scene, own_colour))
        self._show_names(scene)

    def clear(self) -> None:
        self._floor.clear()
        self._figure.clear()
        self.clear_widgets()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.studio is None:
            return False
        if touch.is_mouse_scrolling:
            self.studio.zoom(_WHEEL_ZOOM.get(touch.button, 1.0), touch.pos)
        else:
            touch.grab(self)
            self.studio.down(touch.uid, touch.pos)
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self and self.studio:
            self.studio.move(touch.uid, touch.pos)

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            if self.studio:
                self.studio.up(touch.uid)

    def _show_names(self, scene: Scene) -> None:
        """One chip for each holder, near the first of their joints."""
        posture, camera, dp = scene.posture, scene.camera, scene.camera.viewport.dp
        joints = {h: j for j, h in reversed(scene.others.items()) if j in posture.skeleton.index}
        while len(self.children) > len(joints):
            self.remove_widget(self.children[0])
        while len(self.children) < len(joints):
            self.add_widget(Chip())
        if not joints:
            return
        corners = camera.project(posture.corners)[..., :2]
        taken = np.hstack([corners.min(axis=1), corners.max(axis=1)])
        for chip, (holder, joint) in zip(self.children, joints.items(), strict=True):
            chip.text, chip.colour = wording.plain(holder.name), palette.rgba(holder.colour)
            chip.longest = 160 * dp
            if joint in posture.boxes.names:
                anchor = corners[posture.boxes.names.index(joint)].mean(axis=0)
            else:
                anchor = camera.project(posture.pivot(posture.skeleton.index[joint]))[:2]
            place = free_place(anchor, tuple(chip.size), taken, tuple(self.size), dp)
            chip.pos, taken = place[:2].tolist(), np.vstack([taken, place])
