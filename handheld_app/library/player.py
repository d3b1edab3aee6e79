"""Puts poses and clips on the open character."""

from collections.abc import Callable

from avatars_hanim.library import Sketches, play
from avatars_hanim.posing import Key, Posed, Sketch, key_of, sketch_pose
from handheld_app.library.errands import Errands
from handheld_app.posing.control import Control
from network_layer import Character, Station
from network_layer.world.limits import MAX_PELVIS_M

_SHOWING = "showing"  # Of two quick taps the later counts, whichever is fetched first.


def character_of(control: Control) -> Character:
    thing = control.station.get(control.character_id)
    return Character.of(thing) if thing else Character()


def captured(control: Control) -> Key:
    """The pose that the figure has been given, whatever plays over it."""
    return key_of(control.puppet.figure, 0.0, Posed(control.posed(), control.pelvis()))


class Player:
    def __init__(self, station: Station, errands: Errands) -> None:
        self.sketches = Sketches(station)
        self._station, self._errands = station, errands
        self._started: dict[str, float] = {}  # by character: the park time of this tablet's clip

    def fetch(self, sketch_hash: str, then: Callable[[Sketch], object]) -> None:
        self._errands.run(self.sketches.load(sketch_hash), then, _SHOWING)

    def pose(self, control: Control, sketch: Sketch) -> None:
        """One step that can be undone, for all that nobody else holds."""
        self.stop_own(control.character_id)
        if not self.started(control.character_id):
            control.mention_clip()
        joints, pelvis = sketch_pose(sketch, control.puppet.figure)
        x, y, z = (min(max(part, -MAX_PELVIS_M), MAX_PELVIS_M) for part in pelvis)
        control.apply(joints, (x, y, z), whole=True)

    def play(self, character_id: str, clip: str, loops: bool) -> None:
        def note(_: None) -> None:
            if thing := self._station.get(character_id):
                self._started[character_id] = Character.of(thing).clip_at_s

        self._errands.run(play(self._station, character_id, clip, loops=loops), note)

    def upload(self, sketch: Sketch, then: Callable[[str], object]) -> None:
        if packed := self._errands.packed(sketch):
            self._errands.run(self._station.upload(packed), then, _SHOWING)

    def started(self, character_id: str) -> bool:
        """Whether this tablet started the character's last clip."""
        thing = self._station.get(character_id)
        return bool(thing and Character.of(thing).clip_at_s == self._started.get(character_id))

    def stop(self, character_id: str) -> None:
        self._errands.run(play(self._station, character_id, None), topic=_SHOWING)

    def stop_own(self, character_id: str) -> None:
        self._errands.drop(_SHOWING)
        if self.started(character_id):
            self.stop(character_id)

    def stop_all_own(self) -> None:
        for character_id in self._started:
            self.stop_own(character_id)
