"""The second screen: one character, and the controls round it."""

import numpy as np
from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from handheld_app import palette, wording
from handheld_app.palette import Rgba
from handheld_app.posing.camera import Orbit, Pixel, Viewport
from handheld_app.posing.picking import handles, pick
from handheld_app.posing.studio import Scene, Studio
from handheld_app.posing.tablet import Tablet
from network_layer import ROOT

_CONTROLS = ("pad", "twist", "joints", "reset", "reset_all", "view", "back")


class StudioScreen(FloatLayout):
    name = StringProperty()
    hint = StringProperty()
    ready = BooleanProperty(False)
    steering = BooleanProperty(False)
    quiet = BooleanProperty(False)  # a notice has taken the hint's place

    def __init__(self, tablet: Tablet) -> None:
        self.tablet = tablet
        self.scene: Scene | None = None
        self._own_colour = palette.PAPER
        self._turns_at_press = 0
        super().__init__()

    def refresh(self, own_colour: Rgba, unit: float) -> None:
        tablet, ids, studio = self.tablet, self.ids, self.tablet.studio
        self.name = wording.plain(tablet.character.name) if tablet.character else ""
        ids.stage.studio, ids.pad.control = studio, studio.control if studio else None
        self.ready = bool(studio)
        if studio:
            ids.message.show()
            studio.viewport = Viewport(tuple(ids.room.center), tuple(ids.room.size), unit)
            self._show(studio, own_colour)
            return
        if self.scene:
            ids.stage.clear()
        self.scene, self.hint = None, ""
        if problem := tablet.arrival.problem:
            ids.message.show("warning", wording.DAMAGED, wording.damaged(problem))
        else:
            ids.message.show("waiting", wording.LOADING)

    def press_twist(self) -> None:
        if studio := self.tablet.studio:
            studio.twist_mode, self._turns_at_press = not studio.twist_mode, studio.turns

    def release_twist(self) -> None:
        """A tap leaves it on. Held down through a drag, it works like a shift key."""
        if (studio := self.tablet.studio) and studio.turns != self._turns_at_press:
            studio.twist_mode = False

    def switch_level(self) -> None:
        if studio := self.tablet.studio:
            studio.show_level("full" if studio.level == "simple" else "simple")

    def reset_view(self) -> None:
        if studio := self.tablet.studio:
            studio.look_from(Orbit())

    def where(self, target: str) -> Pixel | None:
        if target in _CONTROLS and (self.scene or target == "back"):
            x, y = self.ids[target].center
            return x, y
        if self.scene is None:
            return None
        posture, camera = self.scene.posture, self.scene.camera
        kind, _, joint = target.partition(":")
        if kind == "pivot" and joint in posture.skeleton.index:
            x, y, _ = camera.project(posture.pivot(posture.skeleton.index[joint])).tolist()
            return x, y
        if kind == "joint" and joint in posture.boxes.names:
            pixels = handles(posture, camera, posture.boxes.names.index(joint))
            return next(filter(self._reaches_the_stage, pixels), None)
        if target == "empty":
            shares = np.array([(x, y) for y in (0.6, 0.8, 0.4) for x in (0.25, 0.75, 0.1, 0.9)])
            spots = [(x, y) for x, y in (shares * self.size).tolist()]
            free = (each for each in spots if pick(posture, camera, each) is None)
            return next(filter(self._reaches_the_stage, free), None)
        return None

    def _reaches_the_stage(self, pixel: Pixel) -> bool:
        covered = any(self.ids[control].collide_point(*pixel) for control in _CONTROLS)
        return self.collide_point(*pixel) and not covered

    def _show(self, studio: Studio, own_colour: Rgba) -> None:
        ids, scene = self.ids, studio.scene()
        self.hint = studio.hint()
        ids.twist.on, ids.joints.on = studio.twist_mode, studio.level == "full"
        if (scene, own_colour) == (self.scene, self._own_colour):
            return
        self.scene, self._own_colour = scene, own_colour
        ids.stage.show_floor(scene, studio.puppet, self.tablet.park, own_colour)
        ids.stage.show_figure(scene, own_colour, [ids.tools, ids.pad, ids.map, ids.view])
        ids.map.show(self.tablet.park, scene)
        ids.reset.useful, ids.reset_all.useful = scene.selected in scene.pose, bool(scene.pose)
        driver = scene.others.get(ROOT)
        ids.pad.locked, ids.driver.text = bool(driver), wording.plain(driver.name) if driver else ""
        self.steering = ROOT in scene.mine
        if self.steering:
            ids.pad.knob_colour = own_colour
        else:
            ids.pad.knob = [0.0, 0.0]
            ids.pad.knob_colour = palette.rgba(driver.colour) if driver else palette.TEAL
