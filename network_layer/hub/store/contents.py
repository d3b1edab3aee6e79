"""A venue's kept objects, parks and assets."""

import json
from collections.abc import Container, Iterable
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from network_layer.hub.store.database import Database
from network_layer.hub.store.errors import DamageError, StoreError
from network_layer.wire.fields import check
from network_layer.world.motion import Motion, Parent
from network_layer.world.objects import WorldObject, content_hash, new_id

MAX_ASSETS_BYTES = 2 * 1024**3
MAX_PARKS = 8  # whose places are remembered, besides the venue's own latest


class ParkRecord(NamedTuple):
    """A park in which the kept objects stand, or once stood."""

    hash: str = ""  # of its packed brief, which is among the assets
    seed: int = 0
    generator_version: int = 0


class Store:
    """Opening a store begins a new epoch, later than `after_epoch`, unless it is only to be read.

    A call returns only when its change is on the disk. Any thread may make one.
    """

    def __init__(self, path: Path | str, *, read_only: bool = False, after_epoch: int = 0) -> None:
        self._file = Database(path) if read_only else Database.made_if_missing(path)
        try:
            last = self._file.rows("SELECT id, epoch FROM venue") or [(new_id(), 0)]
            self.venue: str = last[0][0]
            self.epoch: int = last[0][1]
            self.park = self._first_park("SELECT * FROM park")
            if (type(self.venue), type(self.epoch)) != (str, int):
                raise DamageError(self._file.path, "its venue's id or epoch is garbled")
            if not read_only:
                self.objects()  # Damage must come to light before anything is written.
                self._file.start_writing(self.epoch)
                self.epoch = max(self.epoch, after_epoch) + 1
                self._file.write(self._put_epoch)
        except Exception:
            self._file.close()
            raise

    def close(self) -> None:
        self._file.close()

    @property
    def commits(self) -> int:
        return self._file.commits

    def trouble(self) -> str:
        """Why changes are not being kept, and what to do; or nothing. It is cheap to ask."""
        self._file.check()
        return self._file.trouble

    def copy_to(self, path: Path) -> None:
        """One moment of the store, even while a hub writes to it."""
        self._file.copy_to(path)

    def verify(self) -> None:
        """Read everything, which finds what SQLite cannot: damage inside a value."""
        self.objects()
        for (name,) in self._file.rows("SELECT hash FROM assets"):
            for (content,) in self._file.rows("SELECT content FROM assets WHERE hash = ?", name):
                if not isinstance(content, bytes) or content_hash(content) != name:
                    raise DamageError(self._file.path, f"asset {name} does not match its hash")

    def objects(self) -> list[WorldObject]:
        with self._file.explaining("cannot be read"):
            return [self._object(*row) for row in self._file.rows("SELECT * FROM objects")]

    def save(self, thing: WorldObject) -> None:
        self._file.write(lambda db: _put_object(db, thing))

    def delete(self, object_id: str) -> None:
        def change(db: Connection) -> None:
            db.execute("DELETE FROM objects WHERE id = ?", (object_id,))
            db.execute("DELETE FROM places WHERE object = ?", (object_id,))

        self._file.write(change)

    def save_park(
        self,
        record: ParkRecord,
        packed_brief: bytes,
        moved: Iterable[WorldObject] = (),
        *,
        own: bool = True,
    ) -> None:
        """In one step: remember where everything stands, open another park, and save `moved`."""
        things = list(moved)

        def change(db: Connection) -> None:
            _remember_places(db)
            for thing in things:
                _put_object(db, thing)
            row = (record.hash, len(packed_brief), packed_brief)
            db.execute("INSERT OR REPLACE INTO assets VALUES (?, ?, ?)", row)
            _put_park(db, record, own)

        self._file.write(change)
        self.park = record

    def own_park(self) -> ParkRecord:
        """The latest that was the venue's own and not a relay's. Its brief is among the assets."""
        return self._first_park("SELECT hash, seed, generator_version FROM parks WHERE own")

    def places_in(self, park: ParkRecord) -> dict[str, Motion]:
        """Where kept objects stood when the venue last left that park, by their ids."""
        rows = self._file.rows(
            "SELECT object, parent, heading_rad, x, y, z FROM places"
            " WHERE hash = ? AND generator_version = ?",
            *(park.hash, park.generator_version),
        )
        return {
            object_id: Motion((x, y, z), heading_rad, parent=Parent(locale))
            for object_id, locale, heading_rad, x, y, z in rows
        }

    def asset_size(self, content_hash: str) -> int | None:
        rows = self._file.rows("SELECT size FROM assets WHERE hash = ?", content_hash)
        return int(rows[0][0]) if rows else None

    def asset_chunk(self, content_hash: str, offset: int, length: int) -> bytes:
        ((rowid,),) = self._file.rows("SELECT rowid FROM assets WHERE hash = ?", content_hash)
        return self._file.blob("assets", "content", rowid, offset, length)

    def save_asset(self, content_hash: str, content: bytes, in_use: Container[str]) -> None:
        """A full store makes room by dropping the oldest assets that are not `in_use`."""

        def change(db: Connection) -> None:
            sizes = db.execute("SELECT hash, size FROM assets ORDER BY rowid").fetchall()
            briefs = {name for (name,) in db.execute("SELECT hash FROM parks")}
            excess = sum(size for _, size in sizes) + len(content) - MAX_ASSETS_BYTES
            for old_hash, size in sizes:
                if excess > 0 and old_hash not in in_use and old_hash not in briefs:
                    db.execute("DELETE FROM assets WHERE hash = ?", (old_hash,))
                    excess -= size
            if excess > 0:
                raise StoreError(
                    f"{self._file.path} holds {MAX_ASSETS_BYTES >> 30} GB of figures in use"
                )
            db.execute("INSERT INTO assets VALUES (?, ?, ?)", (content_hash, len(content), content))

        self._file.write(change)

    def _first_park(self, query: str) -> ParkRecord:
        return ParkRecord(*next(iter(self._file.rows(query)), ()))

    def _put_epoch(self, db: Connection) -> None:
        db.execute("DELETE FROM venue")
        db.execute("INSERT INTO venue VALUES (?, ?)", (self.venue, self.epoch))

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
            raise DamageError(self._file.path, f"object {object_id}: {error}") from None
        return thing


def _put_object(db: Connection, thing: WorldObject) -> None:
    motion = thing.motion
    place = (motion.parent.name, motion.parent.site, *motion.position, motion.heading_rad)
    tables = map(json.dumps, (thing.joints, thing.properties, thing.pelvis))
    db.execute(
        "INSERT OR REPLACE INTO objects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (thing.id, thing.kind, thing.name, *place, *tables),
    )


def _remember_places(db: Connection) -> None:
    """Not of what rides on something, or is in a locale that is nowhere in the park."""
    db.execute(
        "DELETE FROM places"
        " WHERE (hash, generator_version) IN (SELECT hash, generator_version FROM park)"
    )
    db.execute(
        "INSERT INTO places SELECT id, hash, generator_version, parent, x, y, z, heading_rad"
        " FROM objects, park WHERE site IS NULL AND parent NOT LIKE '@%'"
    )


def _put_park(db: Connection, record: ParkRecord, own: bool) -> None:
    was_own = db.execute("SELECT hash, seed, generator_version FROM parks WHERE own").fetchone()
    db.execute("DELETE FROM park")
    db.execute("INSERT INTO park VALUES (?, ?, ?)", record)
    if own:
        db.execute("UPDATE parks SET own = FALSE")
    db.execute("REPLACE INTO parks VALUES (?, ?, ?, ?)", (*record, own or was_own == record))
    db.execute(
        "DELETE FROM parks WHERE rowid IN"
        " (SELECT rowid FROM parks WHERE NOT own ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (MAX_PARKS,),
    )
    db.execute(
        "DELETE FROM places"
        " WHERE (hash, generator_version) NOT IN (SELECT hash, generator_version FROM parks)"
    )
