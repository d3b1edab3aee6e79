"""Fetches anything by its content hash, so that it crosses the network only once."""

import contextlib
import os
import re
from pathlib import Path

from character_data.saving import write_whole
from network_layer.client.errors import RefusedError
from network_layer.client.station import Station
from network_layer.world.objects import content_hash

MOST_CACHED_BYTES = 2**30
_HASH = re.compile(r"[0-9a-f]{64}")


def fetch(
    station: Station, wanted_hash: str, folder: Path | None, patience_s: float | None = None
) -> bytes:
    """It blocks, so not for a frame loop. Raises RefusedError if the hub has no such thing."""
    if not _HASH.fullmatch(wanted_hash):
        raise RefusedError("that is not a content hash")
    path = folder / wanted_hash if folder else None
    # The cache is only a shortcut, so trouble with it is no reason to stop.
    with contextlib.suppress(OSError):
        if path and content_hash(cached := path.read_bytes()) == wanted_hash:
            with contextlib.suppress(OSError):
                os.utime(path)
            return cached
    content = station.download(wanted_hash).result(patience_s)
    with contextlib.suppress(OSError):
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content, durable=False)
            drop_the_least_used(path.parent, MOST_CACHED_BYTES)
    return content


def drop_the_least_used(folder: Path, most_bytes: int) -> None:
    """A file's time of change counts as that of its last use."""
    files = {path: path.stat() for path in folder.iterdir() if path.is_file()}
    total_bytes = 0
    for path in sorted(files, key=lambda each: -files[each].st_mtime_ns):
        total_bytes += files[path].st_size
        if total_bytes > most_bytes:
            path.unlink(missing_ok=True)
