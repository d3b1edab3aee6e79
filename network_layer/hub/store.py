"""What a venue keeps, in SQLite. A call returns only when its change is on the disk."""

import json
import sqlite3
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from network_layer.wire.fields import check
from network_layer.world.motion import Motion, Parent
from network_layer.world.objects import WorldObject, new_id

MAX_ASSETS_BYTES = 2 * 1024**3

# Entry n takes a store from schema version n to n + 1. Released entries never change.
_MIGRATIONS = (
    """
    CREATE TABLE venue (id TEXT NOT NULL, epoch INTEGER NOT NULL);
    CREATE TABLE park (
        hash TEXT NOT NULL, seed INTEGER NOT NULL, generator_version INTEGER NOT NULL);
    CREATE TABLE objects (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL,
        parent TEXT NOT NULL, site TEXT,
        x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL, heading_rad REAL NOT NULL,
        joints TEXT NOT NULL, properties TEXT NOT NULL, pelvis TEXT NOT NULL);
    CREATE TABLE assets (hash TEXT PRIMARY KEY, size INTEGER NOT NULL, content BLOB NOT NULL);
    """,
)
SCHEMA_VERSION = len(_MIGRATIONS)


class StoreError(Exception):
    """The store cannot be read or written. The message names the file and the cause."""


class ParkRecord(NamedTuple):
    """The park in which the kept objects stand."""

    hash: str = ""  # of its packed brief, which is among the assets
    seed: int = 0
    generator_version: int = 0


class Store:
    """Opening a store begins a new epoch, unless it is only to be read."""

    def __init__(self, path: Path | str, *, read_only: bool = False) -> None:
        self._path = path
        with self._explained("cannot be opened"):
            source = f"{Path(path).absolute().as_uri()}?mode=ro" if read_only else path
            self._db = sqlite3.connect(source, check_same_thread=False, uri=read_only)
            try:
                self._migrate()
                last: tuple[str, int] = self._row("SELECT id, epoch FROM venue") or (new_id(), 0)
                self.venue, self.epoch = last if read_only else self._begin_epoch(*last)
                self.park = ParkRecord(*self._row("SELECT * FROM park") or ())
            except Exception:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def objects(self) -> list[WorldObject]:
        with self._explained("cannot be read"):
            return [self._object(*row) for row in self._db.execute("SELECT * FROM objects")]

    def save(self, thing: WorldObject) -> None:
        motion = thing.motion
        place = (motion.parent.name, motion.parent.site, *motion.position, motion.heading_rad)
        tables = map(json.dumps, (thing.joints, thing.properties, thing.pelvis))
        self._commit(
            "INSERT OR REPLACE INTO objects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (thing.id, thing.kind, thing.name, *place, *tables),
        )

    def delete(self, object_id: str) -> None:
        self._commit("DELETE FROM objects WHERE id = ?", (object_id,))

    def save_park(self, record: ParkRecord, packed_brief: bytes) -> None:
        with self._explained("cannot be written"), self._db:
            row = (record.hash, len(packed_brief), packed_brief)
            self._db.execute("INSERT OR REPLACE INTO assets VALUES (?, ?, ?)", row)
            self._db.execute("DELETE FROM park")
            self._db.execute("INSERT INTO park VALUES (?, ?, ?)", record)
        self.park = record

    def asset_size(self, content_hash: str) -> int | None:
        row = self._row("SELECT size FROM assets WHERE hash = ?", content_hash)
        return int(row[0]) if row else None

    def asset_chunk(self, content_hash: str, offset: int, length: int) -> bytes:
        (rowid,) = self._row("SELECT rowid FROM assets WHERE hash = ?", content_hash)
        with (
            self._explained("cannot be read"),
            self._db.blobopen("assets", "content", rowid, readonly=True) as blob,
        ):
            blob.seek(offset)
            return blob.read(length)

    def save_asset(self, content_hash: str, content: bytes, in_use: Container[str]) -> None:
        """A full store makes room by dropping the oldest assets that are not `in_use`."""
        with self._explained("cannot be written"), self._db:
            sizes = self._db.execute("SELECT hash, size FROM assets ORDER BY rowid").fetchall()
            excess = sum(size for _, size in sizes) + len(content) - MAX_ASSETS_BYTES
            for old_hash, size in sizes:
                if excess > 0 and old_hash not in in_use and old_hash != self.park.hash:
                    self._db.execute("DELETE FROM assets WHERE hash = ?", (old_hash,))
                    excess -= size
            if excess > 0:
                raise StoreError(
                    f"{self._path} holds {MAX_ASSETS_BYTES >> 30} GB of figures in use"
                )
            row = (content_hash, len(content), content)
            self._db.execute("INSERT INTO assets VALUES (?, ?, ?)", row)

    def _migrate(self) -> None:
        (version,) = self._row("PRAGMA user_version")
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"{self._path} has schema version {version}, and this Greenway reads up to "
                f"{SCHEMA_VERSION}: upgrade Greenway"
            )
        if version == 0 and self._row("SELECT 1 FROM sqlite_master"):
            raise StoreError(f"{self._path} is a database of some other program")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        for number, script in enumerate(_MIGRATIONS[version:], start=version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _begin_epoch(self, venue: str, epoch: int) -> tuple[str, int]:
        with self._db:
            self._db.execute("DELETE FROM venue")
            self._db.execute("INSERT INTO venue VALUES (?, ?)", (venue, epoch + 1))
        return venue, epoch + 1

    def _object(self, object_id: str, kind: str, name: str, *rest: Any) -> WorldObject:
        parent, site, x, y, z, heading_rad, joints, properties, pelvis = rest
        motion = Motion((x, y, z), heading_rad, parent=Parent(parent, site))
        try:
            pose = {joint: tuple(rotation) for joint, rotation in json.loads(joints).items()}
            thing = WorldObject(
                object_id, kind, name, self.venue, None, motion, json.loads(properties), pose
            )
            thing = replace(thing, pelvis=tuple(json.loads(pelvis)))
            check(thing, WorldObject, "its")
        except (ValueError, TypeError, AttributeError) as error:
            raise StoreError(f"{self._path}: object {object_id} is damaged: {error}") from None
        return thing

    def _row(self, query: str, *values: object) -> Any:
        with self._explained("cannot be read"):
            return self._db.execute(query, values).fetchone()

    def _commit(self, statement: str, values: tuple[object, ...]) -> None:
        with self._explained("cannot be written"), self._db:
            self._db.execute(statement, values)

    @contextmanager
    def _explained(self, trouble: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StoreError(f"{self._path} {trouble}: {error}") from None
