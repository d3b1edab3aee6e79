"""Starts a venue's parts as separate processes, keeps them running, and stops them all.

`health`, `restart` and `ask` may be called from any thread, and never wait for a part.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Self

from greenway.errors import GreenwayError, InputError, suggestion
from greenway.running.desktop import desktop_size, side_by_side
from greenway.running.keeper import Keeper, PartHealth
from greenway.running.launcher import Launcher
from greenway.running.part import Part
from greenway.venue.settings import TabletEntry, Venue, WallEntry
from greenway.venue.tables.audio import headsets

STOP_WITHIN_S = 8.0
POLL_S = 0.05

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(
        self,
        venue: Venue,
        *,
        headless: bool,
        unattended: bool = False,
        on_line: Callable[[str], None] | None = None,
    ) -> None:
        """When `unattended`, nobody could mend a failed start or reopen a window, so it does."""
        self._venue, self._headless, self._unattended = venue, headless, unattended
        self._on_line, self._launcher = on_line, Launcher(hears_errors=bool(on_line))
        self._keepers: tuple[Keeper, ...] = ()
        self._all_launched = False

    @property
    def restarts(self) -> int:
        return sum(keeper.restarts for keeper in self._keepers)

    @property
    def closed_by_user(self) -> bool:
        """Closing a wall's window ends the venue; closing a tablet's ends only that tablet."""
        return not self._unattended and any(wall.closed_by_user for wall in self.parts("wall"))

    @property
    def has_hub(self) -> bool:
        """Whether its hub has been up, which proves that no other runs this venue."""
        return self._all_launched

    @property
    def has_opened(self) -> bool:
        """Whether every part has been up."""
        return self._all_launched and all(
            keeper.has_been_up or keeper.state == "closed" for keeper in self._keepers
        )

    def keepers(self, command: str) -> list[Keeper]:
        return [keeper for keeper in self._keepers if keeper.part.command == command]

    def parts(self, command: str) -> list[Part]:
        return [keeper.part for keeper in self.keepers(command)]

    def health(self) -> tuple[PartHealth, ...]:
        return tuple(keeper.health() for keeper in self._keepers)

    def restart(self, name: str, command: str | None = None) -> None:
        """`command` tells a bike from a wall of the same name."""
        self._named(name, command).restart_wanted = True

    def ask(self, name: str, command: str | None, action: str, *arguments: Any) -> Future[Any]:
        """A part that is not running, or that ends first, answers with a GreenwayError."""
        keeper = self._named(name, command)
        if keeper.state == "running":
            return keeper.part.send(action, *arguments)
        refusal: Future[Any] = Future()
        refusal.set_exception(GreenwayError(f"{name} is {keeper.state}"))
        return refusal

    def start(self, interrupted: Callable[[], bool] = lambda: False) -> None:
        """Polls until every part is up."""
        while not (self.has_opened or interrupted() or self.closed_by_user):
            self.poll()
            time.sleep(POLL_S)

    def poll(self) -> None:
        """Unless unattended, a part that cannot even start stops the venue."""
        if not self._keepers:
            # The hub goes first: if this venue is already running, no second wall may join it.
            self._launch("hub", "Hub")
        for keeper in self._keepers:
            on_trial = not (self._unattended or keeper.has_been_up or keeper.part.status)
            keeper.poll(quiet=on_trial)
            if on_trial and keeper.failed_with is not None:
                kind = InputError if keeper.failed_with == 2 else GreenwayError
                raise kind(keeper.part.failure or f"{keeper.complaint} as it started")
        if not self._all_launched and self._keepers[0].has_been_up:
            self._launch_stations()
            self._all_launched = True
        if self._unattended and self._all_launched and not self._is_starting:
            self._launcher.keep_understudies()

    def stop(self) -> None:
        """Stations go before the hub, so that none of them sees it vanish."""
        self._launcher.close()
        for group in (self._keepers[1:], self._keepers[:1]):
            for keeper in group:
                keeper.part.ask_to_stop()
            deadline = time.monotonic() + STOP_WITHIN_S
            for part in (keeper.part for keeper in group):
                if not part.wait_or_kill(max(deadline - time.monotonic(), 0.0)):
                    log.warning("%s did not stop when asked, and was killed", part.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def _is_starting(self) -> bool:
        return any(keeper.state == "starting" for keeper in self._keepers)

    def _named(self, name: str, command: str | None) -> Keeper:
        keepers = self.keepers(command) if command else self._keepers
        for keeper in keepers:
            if keeper.part.name == name:
                return keeper
        known = suggestion(name, (keeper.part.name for keeper in keepers))
        raise InputError(f'no part is called "{name}". {known}')

    def _launch_stations(self) -> None:
        venue = self._venue
        self._launch("director", "Director")
        headless = ["--headless"] if self._headless else []
        for bike in venue.bikes:
            self._launch("bike", bike.name, f"--name={bike.name}", *headless)
        screens: list[WallEntry | TabletEntry] = [*venue.walls, *venue.tablet_windows]
        for screen, window in zip(screens, self._windows(screens), strict=True):
            command = "wall" if isinstance(screen, WallEntry) else "handheld"
            self._launch(command, screen.name, f"--name={screen.name}", *headless, *window)
        if venue.audio.output != "off":
            self._launch("audio", "Sound")
        for wearer in headsets(venue):
            self._launch("audio", f"The headset of {wearer.name}", f"--name={wearer.name}")

    def _windows(self, screens: list[WallEntry | TabletEntry]) -> list[list[str]]:
        row = None
        if screens and not self._headless and not any(map(_fills_a_display, screens)):
            sizes, desktop = [screen.size for screen in screens], desktop_size()
            # A size that a venue file asks for is kept, even if windows then overlap.
            row = desktop and side_by_side(sizes, desktop, may_shrink=self._venue.file is None)
        return [["--window", *map(str, window)] for window in row] if row else [[] for _ in screens]

    def _launch(self, command: str, name: str, *arguments: str) -> None:
        part = Part(command, name, arguments, self._venue, self._on_line, self._launcher)
        memory_mb = self._venue.limits.memory_mb(command)
        self._keepers += (Keeper(part, memory_mb, reopens=self._unattended),)


def _fills_a_display(screen: WallEntry | TabletEntry) -> bool:
    placed = isinstance(screen, WallEntry) and bool(screen.display or screen.projectors)
    return screen.fullscreen or placed
