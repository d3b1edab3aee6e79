"""An operator who keeps writing, and remembers what the hub has confirmed.

No write replaces another, so each that is lost still shows at the end. Pages are made, and get
numbered lines. Scraps are made to be deleted.
"""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any

from network_layer import Motion, Parent, Station, WorldObject
from network_layer.kinds.venues import HALL
from network_layer.world.objects import new_id

KIND = "ledger"
_LINES_ON_A_PAGE = 100
_SCRAP_EVERY = 20

Write = tuple[str, int | str]  # an object's id; and a line's number, "made", "scrap" or "deleted"


class Ledger:
    def __init__(self, station: Station) -> None:
        self.confirmed = 0
        self.lost: set[Write] = set()
        self._station, self._page, self._count = station, "", 0
        self._asked: deque[tuple[Future[Any], Write]] = deque()
        self._lines: dict[str, list[int]] = {}  # by page
        self._scraps: list[str] = []
        self._deleted: set[str] = set()

    @property
    def is_settled(self) -> bool:
        self._take_answers()
        return not self._asked

    def write(self) -> None:
        """It waits for no answer, so some writes are under way when the hub goes."""
        self._take_answers()
        self._count += 1
        station, number = self._station, self._count
        if not self._page or len(self._lines[self._page]) >= _LINES_ON_A_PAGE:
            self._make("made")
        elif number % _SCRAP_EVERY == 0:
            self._make("scrap")
        elif number % _SCRAP_EVERY == _SCRAP_EVERY // 2 and self._scraps:
            scrap = self._scraps.pop(0)
            self._asked.append((station.delete(scrap), (scrap, "deleted")))
        else:
            answer = station.change(self._page, {str(number): _words(number)})
            self._asked.append((answer, (self._page, number)))

    def audit(self, things: Iterable[WorldObject]) -> None:
        """Once it is settled, and `things` have been read afterwards."""
        kept = {thing.id: thing for thing in things if thing.kind == KIND and thing.kept}
        self.lost |= {(key, "made") for key in (*self._lines, *self._scraps) if key not in kept}
        self.lost |= {(key, "deleted") for key in self._deleted if key in kept}
        for page, lines in self._lines.items():
            found = kept[page].properties if page in kept else {}
            self.lost |= {(page, line) for line in lines if found.get(str(line)) != _words(line)}

    def _make(self, what: str) -> None:
        key, motion = new_id(), Motion(parent=Parent(HALL))
        answer = self._station.create(KIND, "", motion, kept=True, object_id=key)
        self._asked.append((answer, (key, what)))

    def _take_answers(self) -> None:
        """A write that is not confirmed may be kept or not."""
        while self._asked and self._asked[0][0].done():
            answer, (key, what) = self._asked.popleft()
            if answer.exception():
                self._page = "" if key == self._page else self._page
                continue
            self.confirmed += 1
            if isinstance(what, int):
                self._lines[key].append(what)
            elif what == "made":
                self._page, self._lines[key] = key, []
            elif what == "scrap":
                self._scraps.append(key)
            else:
                self._deleted.add(key)


def _words(line: int) -> int:
    return line * 7919 % 100_003
