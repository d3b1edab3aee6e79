"""Fills the cache from other processes: on several cores, and leaving the wall's memory clear."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from park_world import Park

MOST_BAKERS = 4  # each takes some 250 MB
Job = Callable[[Park, slice], object]


def share_out(job: Job, park: Park) -> None:
    """Each baker does a slice. What one fails to do is found undone, and done, by the caller."""
    count = min(os.cpu_count() or 1, MOST_BAKERS)
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    unheard = subprocess.DEVNULL
    with suppress(OSError), ExitStack() as running:
        bakers = [
            running.enter_context(
                subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=unheard, stderr=unheard, env=environment
                )
            )
            for _ in range(count)
        ]
        for number, baker in enumerate(bakers):
            assert baker.stdin
            pickle.dump((job, replace(park), slice(number, None, count)), baker.stdin)
            baker.stdin.flush()
        for baker in bakers:
            baker.wait()


def serve() -> None:
    """Its input is a pipe from the wall alone. It stops when that closes, so none outlives it."""
    job, park, share = pickle.load(sys.stdin.buffer)
    threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()
    job(park, share)
