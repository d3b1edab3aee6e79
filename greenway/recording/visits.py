"""Which visits a recording holds, and taking one out of it."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from greenway.errors import GreenwayError, InputError
from greenway.recording.blocks import SUFFIX, Kind, Writer, claim, value_of
from greenway.recording.changes import Change, apply, changes
from greenway.recording.contents import News, Scene, Visit, plain
from greenway.recording.reading import Recording
from network_layer import WorldObject
from network_layer.wire import messages as wire

__all__ = ["Visit", "erase_visit", "recordings_in", "visits_in"]

_SAME_START_S = 1.0


def recordings_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{SUFFIX}"))


def visits_in(path: Path) -> list[Visit]:
    """Raises InputError if the file cannot be read."""
    with Recording(path) as recording:
        return recording.visits


def erase_visit(path: Path, rider_id: str, began_s: float) -> bool:
    """Takes out its figure, voice, words and name, in one step. False if it is not there.

    Raises GreenwayError if the file is damaged or still being recorded, and leaves it as it was.
    """
    with Recording(path) as recording:
        own = (each for each in recording.visits if each.rider == rider_id)
        if not (gone := [each for each in own if abs(each.began_s - began_s) < _SAME_START_S]):
            return False
        if not claim(recording.file):
            raise InputError(f"{path} is still being recorded. Stop that first.")
        draft = path.with_name(f".{path.name}.new")
        draft.unlink(missing_ok=True)
        try:
            writer = Writer(draft, spare_bytes=0)
            try:
                _Eraser(gone).copy(recording, writer)
            finally:
                writer.close()
            age = path.stat()
            os.utime(draft, ns=(age.st_atime_ns, age.st_mtime_ns))
            recording.close()
            draft.replace(path)
        except OSError as error:
            raise GreenwayError(f"{path} cannot be rewritten: {error.strerror}") from None
        finally:
            draft.unlink(missing_ok=True)
    return True


class _Eraser:
    def __init__(self, gone: list[Visit]) -> None:
        self._gone, self._rider = gone, gone[0].rider
        self._names = {visit.visitor for visit in gone} - {""}
        self._true: dict[str, WorldObject] = {}
        self._kept: dict[str, WorldObject] = {}
        self._tickets: set[str] = set()  # of the visitor's commands, whose answers may quote them

    def copy(self, recording: Recording, writer: Writer) -> None:
        for block in recording.blocks:
            if block.kind == Kind.SCENE:
                value = plain(self._scene(recording.read(block, Scene)))
            elif block.kind == Kind.NEWS:
                left = ((at_s, self._left_of(message)) for at_s, message in recording.news(block))
                entries = tuple((at_s, wire.encode(m)) for at_s, some in left for m in some)
                value = plain(News(entries))
            elif block.kind == Kind.VISIT and recording.read(block, Visit) in self._gone:
                continue
            else:
                value = value_of(block, recording.file)
            writer.add(block.kind, block.at_s, value)

    def _scene(self, scene: Scene) -> Scene:
        self._true = {thing.id: thing for thing in scene.objects}
        self._kept = {thing.id: thing for thing in filter(None, map(self._shown, scene.objects))}
        return replace(scene, objects=tuple(self._kept.values()))

    def _left_of(self, message: wire.Message) -> list[Any]:
        if isinstance(message, Change):
            changed_id = apply(self._true, message)
            before = self._kept.pop(changed_id, None)
            if after := self._shown(self._true.get(changed_id)):
                self._kept[changed_id] = after
            return changes(before, after)
        # A last word may arrive after the visit has ended, but not once another has begun.
        rider = self._kept.get(self._rider)
        if rider is None or Visit.of(rider) is None:
            if isinstance(message, wire.Voice) and message.speaker == self._rider:
                return []
            if isinstance(message, wire.Event) and self._rider in message.details.values():
                if isinstance(ticket := message.details.get("ticket"), str):
                    self._tickets.add(ticket)
                return []
        if isinstance(message, wire.Event):
            if str(message.details.get("ticket")) in self._tickets:
                return []
            return [replace(message, details=self._unnamed(message.details))]
        return [message]

    def _shown(self, thing: WorldObject | None) -> WorldObject | None:
        if thing is None or Visit.of(thing) in self._gone:
            return None
        if Visit.of(thing):  # Another visitor may have been given the same name.
            return thing
        name = "" if thing.name in self._names else thing.name
        return thing.but(name=name, properties=self._unnamed(thing.properties))

    def _unnamed(self, value: Any) -> Any:
        """Scoreboards and ghosts have the name too."""
        if isinstance(value, dict):
            return {key: self._unnamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self._unnamed, value))
        return "" if isinstance(value, str) and value in self._names else value
