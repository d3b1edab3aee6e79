"""A tablet's real posing logic with no window, on a simulated hub."""

import numpy as np

from handheld_app.posing.camera import Viewport
from handheld_app.posing.control import Control
from handheld_app.posing.fingers.picking import handles
from handheld_app.posing.notices import Notices
from handheld_app.posing.studio import Studio
from handheld_app.posing.tools import Tools

SKY = (20, 700)


class Poser:
    def __init__(self, venue, character, puppet, name, role="operator"):
        self.venue, self.station = venue, venue.station(name, role)
        self.notices = Notices(self.station, lambda: venue.now)
        self.control = Control(self.station, character, puppet, self.notices, lambda: venue.now)
        self.studio = Studio(puppet, self.control)
        self.studio.looking.viewport = Viewport((400, 400), (800, 800))
        self.tools = Tools(self.studio)

    @property
    def notice(self):
        return self.notices.current().text

    def on(self, joint):
        """A pixel of its box, if any shows."""
        posture = self.studio.posture()
        return next(handles(posture, self.studio.camera(), posture.boxes.names.index(joint)), None)

    def place(self, joint):
        posture = self.studio.posture()
        return posture.pivot(posture.skeleton.index[joint])

    def pixel(self, joint):
        return self.studio.camera().project(self.place(joint))[:2]

    def slide(self, finger, start, slide, steps=12):
        for pixel in np.linspace(start, np.add(start, slide), steps + 1)[1:].tolist():
            self.studio.move(finger, tuple(pixel))
        return tuple(pixel)

    def touch(self, finger, joint, slide=(40, 40)):
        self.studio.selected = None  # or its ring's knobs might be in the way
        self.studio.down(finger, start := self.on(joint))
        return self.slide(finger, start, slide)

    def drag(self, joint, slide=(40, 40)):
        self.touch("drag", joint, slide)
        self.studio.up("drag")
        self.wait()

    def press(self, joint, tag):
        self.studio.selected = joint
        next(offer for offer in self.tools.offers(False) if offer.tag == tag).act()
        self.wait()

    def wait(self, seconds=0.7):
        for _ in range(round(seconds / 0.1)):
            self.venue.advance(0.1)
            self.studio.step()
