"""All that one tablet does with poses and clips."""

from collections.abc import Callable

from avatars_hanim.library import Entry
from avatars_hanim.posing import Sketch
from handheld_app.library.errands import Errands
from handheld_app.library.keeping import Keeping
from handheld_app.library.player import Player, captured, character_of
from handheld_app.library.thumbnails import Covers
from handheld_app.library.timeline import Timeline
from handheld_app.posing.control import Control
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from network_layer import POSE, Saved, Station


class Library:
    def __init__(self, station: Station, notices: Notices, now: Callable[[], float]) -> None:
        self._errands = Errands(station, notices)
        self.keeping = Keeping(station, notices, self._errands, now)
        self.player = Player(station, self._errands)
        self.timeline = Timeline(self.player, self.keeping)
        self.covers = Covers()
        self._control: Control | None = None

    def apply(self, control: Control, pose: Entry | Sketch) -> None:
        def arrived(sketch: Sketch) -> None:
            if control is self._control:
                self.player.pose(control, sketch)

        if isinstance(pose, Entry):
            self.player.fetch(pose.saved.sketch, arrived)
        else:
            self.player.pose(control, pose)

    def play(self, control: Control, entry: Entry) -> None:
        """It is fetched first, so that a damaged one is reported here and not only on the wall."""
        saved = entry.saved
        self.player.fetch(
            saved.sketch,
            lambda _: self.player.play(control.character_id, saved.sketch, saved.loops),
        )

    def save_pose(self, control: Control) -> None:
        key = captured(control)
        if key.joints or any(key.pelvis):
            self.keeping.save(POSE, Sketch([key]), Saved(figure=character_of(control).figure))
        else:
            control.notices.say(tr("Move the figure first, then save its pose."))

    def step(self, control: Control | None) -> None:
        self._control = control
        self._errands.step()
        self.keeping.step()
        self.timeline.step(control)

    def forget(self) -> None:
        """The next person finds an empty timeline, and nothing of this one's playing."""
        self.player.stop_all_own()
        self.timeline = Timeline(self.player, self.keeping)
