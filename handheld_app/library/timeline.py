"""What the timeline's buttons do, between the draft, the open character and the library."""

from avatars_hanim.library import Entry
from avatars_hanim.posing import MAX_KEYS, MAX_SKETCH_S, Key, Sketch, sketch_pose
from handheld_app.library.draft import Draft, Origin
from handheld_app.library.film import Film
from handheld_app.library.keeping import Keeping
from handheld_app.library.player import Player, captured, character_of
from handheld_app.posing.control import Control
from handheld_app.posing.sharing.changes import same
from handheld_app.translation import tr
from network_layer import CLIP, Saved


class Timeline:
    def __init__(self, player: Player, keeping: Keeping) -> None:
        self.draft = Draft()
        self.film = Film(self.draft)
        self._player, self._keeping = player, keeping
        self._uploaded: tuple[Sketch, str] | None = None
        self._previewing: Control | None = None

    @property
    def entry(self) -> Entry | None:
        """The saved clip that the draft came from, if the venue still has it."""
        return self._keeping.shelf.get(self.draft.origin.entry_id) if self.draft.origin else None

    @property
    def would_overwrite(self) -> bool:
        """Whether saving in place would replace what this draft did not save itself."""
        origin, entry = self.draft.origin, self.entry
        if not (origin and entry and self.draft.unsaved):
            return False
        return not origin.own or origin.sketch_hash != entry.saved.sketch

    def add(self, control: Control) -> None:
        if self._has_room(control):
            self.draft.add(captured(control))
            self._edited(control, -1)

    def select(self, control: Control, index: int) -> None:
        """The figure takes the key's pose, so that it can be changed. A second tap deselects."""
        draft = self.draft
        draft.selected = None if draft.selected == index else index
        self.film.show(index)
        if draft.selected is not None:
            self._player.pose(control, Sketch([draft.keys[index]]))

    def replace(self, control: Control) -> None:
        if (index := self._selected(control)) is None:
            return
        if _alike(pose := captured(control), self.draft.keys[index]):
            control.notices.say(tr("Move the figure first, then tap Replace."))
        else:
            self.draft.replace(index, pose)
            self._edited(control, index)

    def duplicate(self, control: Control) -> None:
        if (index := self._selected(control)) is not None and self._has_room(control):
            self.draft.duplicate(index)
            self._edited(control, index + 1)

    def delete(self, control: Control) -> None:
        if (index := self._selected(control)) is not None:
            self.draft.delete(index)
            self._edited(control, None)

    def undo(self, control: Control) -> None:
        self.draft.undo()
        self._edited(control, None)

    def toggle_loop(self, control: Control) -> None:
        self.draft.loops = not self.draft.loops
        if self._elapsed_s(control) is not None:
            self.play(control)

    def play(self, control: Control) -> None:
        if sketch := self._moving(control):

            def start(sketch_hash: str) -> None:
                self._uploaded = sketch, sketch_hash
                self._player.play(control.character_id, sketch_hash, self.draft.loops)

            self.draft.selected = None
            self._player.upload(sketch, start)

    def save(self, control: Control, as_new: bool = False) -> None:
        draft, over = self.draft, None if as_new else self.entry
        if (sketch := self._moving(control)) is None:
            return
        if over and not draft.unsaved:
            control.notices.say(tr("Nothing has changed since it was saved."), icon="tick")
            return
        page, saved = draft.page, Saved(figure=character_of(control).figure, loops=draft.loops)

        def note(entry_id: str, sketch_hash: str) -> None:
            if draft.page == page:
                draft.origin = Origin(entry_id, sketch, sketch_hash, saved.loops, own=True)

        self._keeping.save(CLIP, sketch, saved, note, over)

    def begin(self, entry: Entry | None = None) -> None:
        """A new clip, or a saved one once it has arrived."""

        def take(origin: Origin | None) -> None:
            self.draft.begin(origin)
            self.film.show(0 if origin else None)

        if entry is None:
            take(None)
            return
        saved = entry.saved

        def arrived(sketch: Sketch) -> None:
            self._uploaded = sketch, saved.sketch
            take(Origin(entry.id, sketch, saved.sketch, saved.loops, own=False))

        self._player.fetch(saved.sketch, arrived)

    def step(self, control: Control | None) -> None:
        """Show what is scrubbed on this tablet alone; or else have the film follow what plays."""
        sketch = self.draft.sketch
        if self._previewing and not (control is self._previewing and self.film.scrubbing):
            self._previewing.preview(None)
            self._previewing = None
        if control is None or sketch is None:
            return
        if self.film.scrubbing:
            joints, pelvis = sketch_pose(sketch, control.puppet.figure, self.film.time_s)
            turns = {name: (x, y, z, w) for name, (x, y, z, w) in joints.items()}
            control.preview(control.posed() | turns, pelvis)
            self._previewing = control
        elif (elapsed_s := self._elapsed_s(control)) is not None and self.draft.selected is None:
            self.film.time_s = elapsed_s

    def _elapsed_s(self, control: Control) -> float | None:
        """Along the draft, if that is what the character plays."""
        now, sketch = control.performer.performance, self.draft.sketch
        if not (now and sketch and self._uploaded):
            return None
        if self._uploaded[0] is not sketch or self._uploaded[1] != character_of(control).clip:
            return None
        elapsed_s = max(control.station.park_time() - now.at_s - sketch.lead_s, 0.0)
        return min(elapsed_s % sketch.loop_s if now.loops else elapsed_s, sketch.duration_s)

    def _edited(self, control: Control, key: int | None) -> None:
        self._player.stop_own(control.character_id)
        self.film.show(key)

    def _selected(self, control: Control) -> int | None:
        if self.draft.selected is None:
            control.notices.say(tr("Tap one of the clip's pictures first."))
        return self.draft.selected

    def _moving(self, control: Control) -> Sketch | None:
        if len(self.draft.keys) > 1:
            return self.draft.sketch
        control.notices.say(tr("A clip needs two poses. Move the figure, then tap Add."))
        return None

    def _has_room(self, control: Control) -> bool:
        if not self.draft.has_room:
            control.notices.say(
                tr(
                    "A clip holds {poses} poses and {minutes} minutes.",
                    poses=MAX_KEYS,
                    minutes=round(MAX_SKETCH_S / 60),
                ),
                icon="warning",
            )
        return self.draft.has_room


def _alike(first: Key, second: Key) -> bool:
    """But for the wire's rounding."""
    if first.joints.keys() != second.joints.keys() or not same(first.pelvis, second.pelvis):
        return False
    return all(same(tuple(turn), tuple(second.joints[name])) for name, turn in first.joints.items())
