"""Writes a backup. It only reads the data folder, so the venue may run meanwhile."""

import errno
import os
import tempfile
from collections import Counter
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from greenway.errors import InputError
from greenway.keeping import archive
from greenway.keeping.archive import Manifest
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from network_layer.hub.store import DamageError, Store, StoreError
from network_layer.hub.store.errors import DiskFullError
from network_layer.hub.store.files import flush, log_of


def back_up(
    venue: Venue, out: Path, *, secrets: bool, overwrite: bool
) -> tuple[Manifest, Counter[str]]:
    """Also gives the number of kept objects of each kind. `out` appears whole or not at all."""
    folder = DataFolder(venue)
    try:
        _check_ends(folder, out, overwrite)
        # Beside the backup, since the data folder's disk may be the one that is full.
        with tempfile.TemporaryDirectory(prefix=".greenway-backup-", dir=out.parent) as scratch:
            copy, draft = Path(scratch, archive.STORE), Path(scratch, "draft")
            kinds = _copy_store(folder.store, copy, out)
            sources = {archive.STORE: copy} | _other_files(venue, folder, secrets)
            made = datetime.now().astimezone().isoformat(timespec="seconds")
            draft.touch(0o600)
            with draft.open("wb") as file:
                archive.write_archive(file, made, sources)
            flush(draft)
            manifest = archive.read_archive(draft)
            _publish(draft, out, overwrite)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise _no_room(out) from None
        raise InputError(f"{out} cannot be written: {error.strerror}") from None
    return manifest, kinds


def verified_kinds(store_path: Path) -> Counter[str]:
    """Reads all of a store, and counts its objects."""
    with closing(Store(store_path, read_only=True)) as store:
        store.verify()
        return Counter(thing.kind for thing in store.objects())


def _check_ends(folder: DataFolder, out: Path, overwrite: bool) -> None:
    if folder.path.exists() and not os.access(folder.path, os.R_OK | os.X_OK):
        raise InputError(f"this user may not read {folder.path}")
    if not (folder.store.exists() or log_of(folder.store).exists()):
        raise InputError(f"no venue has run with its data in {folder.path}: check --venue")
    if out.resolve().is_relative_to(folder.path.resolve()):
        raise InputError(f"{out} is inside the data folder. Keep backups on another disk.")
    if os.path.lexists(out):
        if not overwrite:
            raise _exists(out)
        if not archive.looks_like_backup(out):
            raise InputError(f"{out} is not a backup, so it is not replaced. Choose another name.")


def _copy_store(path: Path, copy: Path, out: Path) -> Counter[str]:
    try:
        with closing(Store(path, read_only=True)) as store:
            store.copy_to(copy)
        return verified_kinds(copy)
    except DamageError as error:
        raise InputError(f"no backup was made. {DamageError(path, error.cause)}") from None
    except StoreError as error:
        if isinstance(error, DiskFullError) and error.path == copy:
            raise _no_room(out) from None
        raise InputError(f"no backup was made. {error}") from None


def _other_files(venue: Venue, folder: DataFolder, secrets: bool) -> dict[str, Path]:
    found = (path for top in archive.FOLDERS for path in sorted((folder.path / top).rglob("*")))
    files = {
        name: path
        for path in found
        if path.is_file() and not path.name.startswith(".")
        if archive.may_hold(name := path.relative_to(folder.path).as_posix())
    }
    if secrets:
        files[archive.CREDENTIALS] = folder.path / archive.CREDENTIALS
    if venue.file:
        files[archive.VENUE_FILE] = venue.file
    if len(files) >= archive.MAX_FILES:
        raise InputError(f"{folder.path} has over {archive.MAX_FILES:,} files: move old ones away")
    return files


def _publish(draft: Path, out: Path, overwrite: bool) -> None:
    if overwrite:
        draft.replace(out)
    else:
        try:
            os.link(draft, out)  # Unlike renaming, it fails if the name was taken meanwhile.
        except OSError:  # Or the disk has no links, as is usual for a USB stick.
            if os.path.lexists(out):
                raise _exists(out) from None
            draft.rename(out)
    with suppress(OSError):  # Some network disks cannot flush a folder.
        flush(out.parent)


def _exists(out: Path) -> InputError:
    return InputError(f"{out} exists already. Choose another name, or add --overwrite.")


def _no_room(out: Path) -> InputError:
    return InputError(
        f"{out} cannot be written: its disk is full. Free twice the size of the data folder "
        "there, or choose another disk."
    )
