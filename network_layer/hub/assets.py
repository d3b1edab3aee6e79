"""Large things by content hash, a chunk at a time so that they never hold up a lock."""

from collections.abc import Mapping

from network_layer.hub.passing import Passing
from network_layer.hub.session import RefusalError, Session
from network_layer.hub.store import Store
from network_layer.kinds.show import CLOSED, SHOW_ID, Show
from network_layer.wire import messages as wire
from network_layer.world.objects import WorldObject, content_hash

MAX_UPLOADS = 4


class Assets:
    def __init__(self, store: Store, objects: Mapping[str, WorldObject]) -> None:
        self._store, self._objects = store, objects
        self._passing, self._was_closed = Passing(self._in_use), False

    def size(self, its_hash: str) -> int | None:
        content = self._passing.get(its_hash)
        return self._store.asset_size(its_hash) if content is None else len(content)

    def is_kept(self, its_hash: str) -> bool:
        return self._store.asset_size(its_hash) is not None

    def chunk(self, its_hash: str, offset: int, length: int) -> bytes:
        if (content := self._passing.get(its_hash)) is None:
            return self._store.asset_chunk(its_hash, offset, length)
        return content[offset : offset + length]

    def step(self) -> None:
        """What visitors uploaded goes as the hall closes."""
        is_closed = Show.given(self._objects.get(SHOW_ID)).hours == CLOSED
        if is_closed and not self._was_closed:
            self._passing.clear()
        self._was_closed = is_closed

    def upload(self, session: Session, ask: wire.Upload) -> wire.Answer:
        if ask.size > (most := session.role.upload_bytes) or not most:
            limit = f" over {most:,} bytes" if most else ""
            raise RefusalError(f"the {session.role.name} role may not upload{limit}")
        size_of = self._store.asset_size if session.role.stores else self.size
        if size_of(ask.hash) is not None:
            session.uploads.pop(ask.hash, None)
            return wire.Uploaded(ask.request, ask.size)
        if ask.hash not in session.uploads and len(session.uploads) >= MAX_UPLOADS:
            raise RefusalError(f"a station may upload {MAX_UPLOADS} things at once")
        content = session.uploads.setdefault(ask.hash, bytearray())
        if ask.offset == len(content):
            content += ask.content
        if len(content) >= ask.size:
            del session.uploads[ask.hash]
            if len(content) != ask.size or content_hash(bytes(content)) != ask.hash:
                raise RefusalError("the upload does not match its hash")
            if session.role.stores:
                self.keep(ask.hash, bytes(content))
            else:
                self.keep_in_passing(ask.hash, bytes(content), session.sender)
        return wire.Uploaded(ask.request, len(content))

    def download(self, session: Session, ask: wire.Download) -> wire.Answer:
        size = self.size(ask.hash)
        if size is None:
            raise RefusalError(f"the hub has nothing with the hash {ask.hash}")
        content = self.chunk(ask.hash, min(ask.offset, size), wire.CHUNK_BYTES)
        return wire.Chunk(ask.request, size, content)

    def keep(self, its_hash: str, content: bytes) -> None:
        if not self.is_kept(its_hash):
            self._store.save_asset(its_hash, content, self._in_use())

    def keep_in_passing(self, its_hash: str, content: bytes, sender: str) -> None:
        self._passing.add(its_hash, content, sender)

    def _in_use(self) -> set[str]:
        """An object uses an asset by having its hash as the value of a property."""
        values = (value for thing in self._objects.values() for value in thing.properties.values())
        return {value for value in values if isinstance(value, str)}
