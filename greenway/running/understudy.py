"""A process that does all of a part's start that needs no hub, window or device, and then waits.

Its arguments are those of a part. Its first line of input has those of the part that it becomes,
which has the same command.
"""

import gc
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from greenway.cli import main, parse, use_one_blas_thread


def stand_by() -> int:
    use_one_blas_thread()
    options = parse(sys.argv[1:])
    # Whatever is wrong, the part meets it again, and reports it.
    with suppress(Exception):
        options.prepare(options)
    gc.collect()
    gc.freeze()
    with suppress(BrokenPipeError):
        os.write(1, b'{"event": "ready"}\n')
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
