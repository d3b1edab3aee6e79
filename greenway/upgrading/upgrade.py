"""An upgrade, step by step. From the switch until it has succeeded, a journal can undo it."""

import json
import logging
import os
import signal
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from greenway.errors import GreenwayError, InputError
from greenway.files import read_record, write_record
from greenway.running.vitals import is_locked
from greenway.upgrading import service
from greenway.upgrading.releases import Releases, greenway
from greenway.upgrading.trial import try_out
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer.hub.store.files import flush
from network_layer.world.limits import AtMost

INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_WHAT = "journal of an upgrade"

log = logging.getLogger(__name__)

Text = Annotated[str, AtMost(4096)]


@dataclass(frozen=True)
class _Journal:
    old: Text  # the release's name
    venue: Text
    backup: Text  # made once the venue had stopped; none until then
    units: Annotated[tuple[Text, ...], AtMost(2)]  # that were running


class Upgrade:
    def __init__(self, prefix: Path, venue: Path) -> None:
        """A machine that runs only the relay has a folder for `venue`, but no such file."""
        self._releases, self._venue = Releases(prefix), venue
        self._journal = prefix / "upgrade.json"

    def carry_out(self, source: Path) -> Path:
        """Gives the new release. If it raises, the old one is in place, with its data."""
        try:
            return self._upgrade(source)
        except (GreenwayError, OSError, ValueError, KeyError, KeyboardInterrupt) as error:
            for number in INTERRUPTS:
                signal.signal(number, signal.SIG_IGN)
            outcome = "It was rolled back" if self.roll_back() else "Nothing was changed"
            cause = "it was interrupted" if isinstance(error, KeyboardInterrupt) else error
            kind = InputError if isinstance(error, InputError) else GreenwayError
            raise kind(f"no upgrade: {str(cause).rstrip('.')}. {outcome}.") from None
        finally:
            if not self._journal.exists():  # Or the fallback is still needed.
                self._releases.prune()

    def roll_back(self) -> bool:
        """Whether there was anything to undo. It can be cut short itself, and run again."""
        if not self._journal.exists():
            return False
        journal = read_record(self._journal, _WHAT, _Journal)
        old, venue = self._releases.named(journal.old), Path(journal.venue)
        log.info("Going back to %s.", old)
        service.order("stop", service.active_units())
        self._releases.point("current", old)
        try:
            if journal.backup:
                greenway(old, venue, "restore", journal.backup, "--venue", venue, "--tokens")
        except GreenwayError as error:
            raise GreenwayError(
                f"the old version is back, but its data is not: {error}. "
                "Mend that, and run `greenway upgrade --recover`."
            ) from None
        self._end_journal()
        # At boot they wait for this to end, so it must not wait for them.
        service.order("start", journal.units, "--no-block")
        return True

    def _upgrade(self, source: Path) -> Path:
        releases, venue = self._releases, self._venue
        old, units = releases.current, service.active_units()
        folder = DataFolder(read_venue(venue)) if venue.exists() else None
        if folder and is_locked(folder.hub_lock) and service.VENUE not in units:
            raise InputError("the venue runs, but not as a service: stop it first")
        backup = self._back_up(old, folder, "before")
        log.info("Installing the new version beside the old one. That takes some minutes.")
        new = releases.add(source)
        log.info("Trying it on a copy of the venue.")
        greenway(new, venue, "relay", "--help")
        if folder:
            try_out(new, venue, backup)

        log.info("Switching to it.")
        excused = service.troubles(units)
        os.sync()
        releases.point("fallback", old)  # whose command reads the journal at boot
        write_record(self._journal, _WHAT, _Journal(old.name, str(venue), "", units))
        service.order("stop", units)
        if last := self._back_up(old, folder, "at"):
            write_record(self._journal, _WHAT, _Journal(old.name, str(venue), str(last), units))
        releases.point("current", new)
        service.order("start", units)
        service.await_health(units, excused)
        releases.point("previous", old)
        self._end_journal()
        return new

    def _back_up(self, old: Path, folder: DataFolder | None, when: str) -> Path | None:
        if not (folder and folder.store.exists()):
            return None
        name = f"{self._venue.stem}-{time.strftime('%Y-%m-%d-%H%M%S')}-{when}-upgrade.zip"
        backups, owner = self._venue.with_name("backups"), self._venue.parent.stat()
        if not backups.exists():
            backups.mkdir(0o700)
            os.chown(backups, owner.st_uid, owner.st_gid, follow_symlinks=False)
        made = greenway(
            old, self._venue, "backup", backups / name, "--venue", self._venue, "--json"
        )
        log.info("Backed up to %s.", backups / name)
        return Path(json.loads(made)["backup"])

    def _end_journal(self) -> None:
        self._journal.unlink()
        flush(self._journal.parent)
