"""Writing bytes to a file so that it is never seen half written."""

import errno
import os
import shutil
import threading
from pathlib import Path


def write_whole(path: Path, data: bytes, *, private: bool = False, durable: bool = True) -> None:
    """A full disk leaves the old file as it was. If `durable`, so does a power cut.

    Only its owner can read a `private` one. Raises OSError.
    """
    path = Path(os.path.realpath(path))
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only, or not a file")
    draft = path.with_name(f".greenway-{os.getpid()}-{threading.get_ident()}.part")
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if path.exists() and not private:
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
