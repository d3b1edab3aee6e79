"""A process that has imported every part's code, and waits to be told which part it is.

Importing is a third or more of a part's start, so the supervisor keeps one ready.
"""

import importlib
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from greenway.cli import main, use_one_blas_thread

_PARTS = ("hub", "director", "wall", "handheld", "bike", "audio")


def stand_by() -> int:
    use_one_blas_thread()
    for command in _PARTS:
        importlib.import_module(f"greenway.commands.{command}")
    # Unbuffered, because the lines that follow are the part's.
    with os.fdopen(0, "rb", buffering=0, closefd=False) as orders:
        line = orders.readline()
    if not line:
        return 0
    sys.argv[1:] = json.loads(line)
    with suppress(OSError):
        Path("/proc/self/comm").write_text(f"greenway {sys.argv[1]}")
    return main()


if __name__ == "__main__":
    sys.exit(stand_by())
