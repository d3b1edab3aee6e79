"""Unpacks and checks a backup inside the data folder, and sees it put in place."""

import errno
import fcntl
import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from greenway.errors import GreenwayError, InputError
from greenway.keeping import archive
from greenway.keeping.archive import Manifest
from greenway.keeping.backing_up import verified_kinds
from greenway.keeping.running import Stages, finish_restore
from greenway.keeping.switches import carry_over_switches
from greenway.venue.data_folder import DataFolder
from network_layer.hub.credentials import Credentials, CredentialsError
from network_layer.hub.store import DamageError, Store, StoreError
from network_layer.hub.store.errors import DiskFullError
from network_layer.hub.store.files import files_of, flush

HUB_ANSWERS_WITHIN_S = 60.0
_POLL_S = 0.05


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    kinds: Counter[str]  # how many kept objects there are of each
    set_aside: Path | None  # the folder with all that was replaced
    running: bool
    other_tokens: bool  # The backup has tokens that differ from those that stay in use.
    other_venue: bool  # The store that it replaced was not an earlier or later state of this one.
    same_switches: bool  # The show, the blocks and the rules of talk stayed as they were.
    venue_text: bytes | None  # the venue file, as it was at the time


def check_backup(backup: Path) -> tuple[Manifest, Counter[str]]:
    with tempfile.TemporaryDirectory() as scratch, _writing(Path(scratch).parent):
        return _unpack(backup, Path(scratch))


def restore(backup: Path, folder: DataFolder, *, tokens: bool) -> Restored:
    """Nothing is changed unless all of the backup is sound, and has room beside the store."""
    archive.read_archive(backup)
    folder.create()
    if folder.path.stat().st_uid != os.geteuid():
        raise InputError(f"{folder.path} is another user's: restore as the one who runs the venue")
    stages = Stages(folder)
    with _writing(folder.path), _locked(folder.path / "restore.lock") as alone:
        if not alone:
            raise InputError(f"another backup is being restored to {folder.path}")
        if stages.begun.exists():
            _hand_over(folder, stages)
        try:
            for stale in (stages.draft, stages.ready):
                shutil.rmtree(stale, ignore_errors=True)
            stages.draft.mkdir(0o700)
            manifest, kinds = _unpack(backup, stages.draft)
            present = _venue_of(folder.store)
            other_venue = present not in (None, _venue_of(stages.draft / archive.STORE))
            same_switches = _bring_up_to_date(stages.draft / archive.STORE, folder.store)
            other_tokens = _choose_tokens(backup, stages.draft, folder, tokens)
            venue_text = _take(stages.draft / archive.VENUE_FILE)
            aside = stages.choose_aside()
            flush(stages.draft)
            stages.draft.rename(stages.ready)
            running = _hand_over(folder, stages)
        finally:
            stages.withdraw()
    set_aside = aside if aside.exists() else None
    return Restored(
        manifest, kinds, set_aside, running, other_tokens, other_venue, same_switches, venue_text
    )


def _unpack(backup: Path, into: Path) -> tuple[Manifest, Counter[str]]:
    manifest = archive.read_archive(backup, into)
    try:
        return manifest, verified_kinds(into / archive.STORE)
    except DamageError as error:
        raise InputError(f"the store in {backup} is damaged ({error.cause})") from None
    except StoreError as error:
        raise InputError(str(error).replace(str(into / archive.STORE), str(backup))) from None


def _venue_of(path: Path) -> str | None:
    with suppress(StoreError), closing(Store(path, read_only=True)) as store:
        return store.venue
    return None


def _bring_up_to_date(unpacked: Path, present: Path) -> bool:
    """Gives it a later epoch and, if True, the present switches.

    Stations and partners take a write of an earlier epoch for a late one, and ignore it.
    The present store may be damaged, or on a machine that is gone. The time is later than any
    epoch that it can have reached, since a hub starts less often than once a second.
    """
    epoch = int(time.time())
    with suppress(StoreError), closing(Store(present, read_only=True)) as store:
        epoch = max(epoch, store.epoch)
    with closing(Store(unpacked, after_epoch=epoch)) as store:
        same_switches = carry_over_switches(present, store)
    for leftover in set(unpacked.parent.glob(f"{unpacked.stem}.*")) - set(files_of(unpacked)):
        leftover.unlink()
    return same_switches


def _choose_tokens(backup: Path, draft: Path, folder: DataFolder, wanted: bool) -> bool:
    """Tokens that were withdrawn must not come back unasked. True if the backup's were declined."""
    unpacked = draft / archive.CREDENTIALS
    try:
        theirs = Credentials.read(unpacked)
    except CredentialsError:
        if wanted:
            raise InputError(f"{backup} holds no tokens that can be used") from None
        unpacked.unlink(missing_ok=True)
        return False
    try:
        present = Credentials.read(folder.path / archive.CREDENTIALS)
    except CredentialsError:
        return False
    if not wanted:
        unpacked.unlink()
    return not wanted and present != theirs


def _take(path: Path) -> bytes | None:
    content = path.read_bytes() if path.exists() else None
    path.unlink(missing_ok=True)
    return content


def _hand_over(folder: DataFolder, stages: Stages) -> bool:
    """True if a running hub did it. Its lock is not tried again soon, which could shut it out."""
    for patience_s in (HUB_ANSWERS_WITHIN_S, 0.0):
        with _locked(folder.hub_lock) as no_hub:
            if no_hub:
                finish_restore(folder)
                return False
        deadline = time.monotonic() + patience_s
        while stages.waiting() and time.monotonic() < deadline:
            time.sleep(_POLL_S)
        if not stages.waiting():
            return True
    raise GreenwayError(
        f"the hub did not take the backup in {HUB_ANSWERS_WITHIN_S:g} s. "
        "Stop the venue, and restore again."
    )


@contextmanager
def _locked(path: Path) -> Iterator[bool]:
    with path.open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield False
        else:
            yield True


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, StoreError) as error:
        number = getattr(error, "errno", None)
        full = isinstance(error, DiskFullError) or number in (errno.ENOSPC, errno.EDQUOT)
        cause = "its disk is full. Free some space there" if full else error
        raise InputError(f"the backup cannot be unpacked in {folder}: {cause}") from None
