"""The real tablet in a process of its own, with the real director and its life on a simulated hub.

The park's time passes only in `advance`.
"""

import json
import sys
from pathlib import Path

from greenway.recording.rehearsal import Rehearsal
from greenway.venue.scenarios import scenarios_folder
from greenway.venue.settings import Venue
from handheld_app import TabletSettings, run_tablet
from network_layer import ROOT
from network_layer.client.show import set_show
from network_layer.kinds.acting import handlers
from network_layer.kinds.life import is_passer_by
from tests.handheld_app.driven import DrivenTablet, obeying
from tests.network_layer.simulation import advance_until


class RehearsedTablet(DrivenTablet):
    def __init__(self, role="operator", size=(800, 480), language="en"):
        self.launch(__spec__.name, [role, size, language], {})

    def until(self, condition, patience_s=20):
        return advance_until(condition, self.advance, 0.5, patience_s)

    def says(self, words):
        self.until(lambda: any(words in text for text in self.state()["texts"]))

    def taps(self, *targets):
        for target in targets:
            self.down(9, *self.until(lambda target=target: self.where(target)))
            self.up(9)
            self.advance(0.1)


class Backstage:
    """What a test may do and see besides the screen."""

    def __init__(self, rehearsal):
        self._rehearsal, self._staff = rehearsal, rehearsal.station("Staff")
        self.advance = rehearsal.advance

    def thing(self, name):
        for thing in self._staff.objects():
            if thing.name == name:
                holder = handlers(thing).get(ROOT)
                plain = json.loads(json.dumps(thing.properties, default=repr))
                motion = self._staff.placement(thing.id)
                about = {"kind": thing.kind, "at": motion.position, "speed": motion.speed_m_s}
                return plain | about | {"holder": holder and holder.name}
        return None

    def passers_by(self, routine=""):
        crowd = filter(is_passer_by, self._staff.objects())
        return {t.name: t.motion.position for t in crowd if routine in t.properties["routine"]}

    def set_show(self, changes):
        set_show(self._staff, **changes)
        self.advance(0.1)

    def add_bike(self):
        self._rehearsal.add_bike()

    def write_scenario(self, name, text):
        folder = Path(scenarios_folder(self._rehearsal.venue))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.scenario").write_text(text)


def _serve(role, size, language):
    on_frame = obeying(others := [])  # A rehearsal would wait for a thread that began after it.
    with Rehearsal(Venue()) as rehearsal:
        others.append(Backstage(rehearsal))
        station = rehearsal.station("Ada", role)
        settings = TabletSettings(tuple(size), True, language=language)
        run_tablet(station, rehearsal.park, settings, on_frame)


if __name__ == "__main__":
    _serve(*json.loads(sys.argv[1]))
