"""The connection to a store's file. A write returns only when it is on the disk."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from network_layer.hub.store import files
from network_layer.hub.store.errors import (
    FAILURES,
    DamageError,
    DiskFullError,
    StoreError,
    explained,
)
from network_layer.hub.store.schema import SCHEMA_VERSION, migrate, version_of

IN_MEMORY = ":memory:"
MAX_LOG_BYTES = 4 * 1024 * 1024


class Database:
    """It only reads until `start_writing`, and again from the moment that damage is noticed.

    Changes go to the log. Only a checkpoint writes to the file itself, so checkpoints are made
    here, after a look at the file, and never by SQLite on its own.
    """

    def __init__(self, path: Path | str) -> None:
        self.commits = 0
        self.path = Path(path)
        self.trouble = ""  # why the latest change was not kept
        self._on_disk = path != IN_MEMORY
        self._damage: str | None = None
        self._lock = threading.RLock()
        self._bystander: sqlite3.Connection | None = None
        self._left_as: tuple[int, ...] = ()
        with self.explaining("cannot be opened"):
            if self._on_disk:
                files.examine(self.path)
                self._db = files.reader(self.path)
            else:
                self._db = sqlite3.connect(IN_MEMORY, check_same_thread=False)
                migrate(self._db)

    @classmethod
    def made_if_missing(cls, path: Path | str) -> "Database":
        file = Path(path)
        try:
            if path != IN_MEMORY and not (file.exists() or files.log_of(file).exists()):
                files.create(file)
        except FAILURES as error:
            raise explained(file, "cannot be made", error) from None
        return cls(path)

    def start_writing(self, epoch: int) -> None:
        """A store of an older version is copied first, and then migrated."""
        if not self._on_disk:
            return
        with self.explaining("cannot be opened"):
            files.release_reserve(self.path)
            if (version := version_of(self._db)) < SCHEMA_VERSION:
                files.copy(self._db, self.path.with_stem(f"{self.path.stem}.v{version}.{epoch}"))
            self._db.close()
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                f"PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {MAX_LOG_BYTES};"
            )
            migrate(self._db)
            # The last connection to close makes a checkpoint, unless it can only read.
            self._bystander = files.reader(self.path)
            version_of(self._bystander)
            self._left_as = self._stamp()
            files.hold_reserve(self.path)

    def close(self) -> None:
        with self._lock:
            self.check()
            bystander, self._bystander = self._bystander, None
            if bystander and self._damage is None:
                bystander.close()
            self._db.close()
            if bystander:
                bystander.close()
                files.hold_reserve(self.path, left_free_bytes=0)

    def check(self) -> None:
        """Notice whether something else has changed the file, and if so whether it is sound."""
        with self._lock, suppress(StoreError), self.explaining("cannot be read"):
            if self._bystander and self._damage is None and self._stamp() != self._left_as:
                if self._stamp()[:1] != self._left_as[:1]:
                    raise DamageError(self.path, "it was removed or replaced while in use")
                files.examine(self.path)
                self._left_as = self._stamp()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, self.explaining("cannot be read"):
            return self._db.execute(query, values).fetchall()

    def blob(self, table: str, column: str, rowid: int, offset: int, length: int) -> bytes:
        with (
            self._lock,
            self.explaining("cannot be read"),
            self._db.blobopen(table, column, rowid, readonly=True) as blob,
        ):
            blob.seek(offset)
            return blob.read(length)

    def write(self, change: Callable[[sqlite3.Connection], object]) -> None:
        """All of `change` is kept, or none."""
        with self._lock:
            try:
                self._commit(change)
            except DiskFullError:
                # After a checkpoint the log is used again from its start, which needs no room.
                self._checkpoint()
                self._commit(change)
            self.trouble, self.commits = "", self.commits + 1
            with suppress(OSError):
                if self._bystander and files.log_of(self.path).stat().st_size > MAX_LOG_BYTES:
                    self._checkpoint()

    def copy_to(self, path: Path) -> None:
        with self._lock:
            try:
                files.copy(self._db, path)
            except FAILURES as error:
                raise explained(path, "cannot be written", error) from None

    @contextmanager
    def explaining(self, trouble: str) -> Iterator[None]:
        try:
            try:
                yield
            except FAILURES as error:
                raise explained(self.path, trouble, error) from None
        except StoreError as error:
            if isinstance(error, DamageError):
                self._damage = error.cause
            self.trouble = str(error)
            raise

    def _commit(self, change: Callable[[sqlite3.Connection], object]) -> None:
        self.check()
        with self.explaining("cannot be written"):
            if self._damage is not None:
                raise DamageError(self.path, self._damage)
            with self._db:
                change(self._db)

    def _checkpoint(self) -> None:
        with suppress(StoreError), self.explaining("cannot be written"):
            try:
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            finally:
                self._left_as = self._stamp()

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns
