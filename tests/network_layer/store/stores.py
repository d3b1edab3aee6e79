"""Stores of an earlier version, ways to damage one, and a real disk small enough to fill."""

import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from network_layer import Motion, WorldObject
from tests.checkout import PROJECT

PAGE_BYTES = 4096


def version_1(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
    return path


def statue(name, position=(0.0, 0.0, 0.0), **properties):
    return WorldObject(name, "model", name, "", None, Motion(position), properties)


def overwrite(path, offset, content):
    """From another process, since closing a file drops all of a process's locks on it."""
    command = ["dd", f"of={path}", f"seek={offset}", "oflag=seek_bytes", "conv=notrunc"]
    subprocess.run(command, input=content, check=True, capture_output=True)


DAMAGES = {
    "cut short": lambda path: os.truncate(path, 3 * PAGE_BYTES + 100),
    "emptied": lambda path: os.truncate(path, 0),
    "pages overwritten": lambda path: overwrite(path, PAGE_BYTES, b"\xa5" * 5 * PAGE_BYTES),
    "not a database": lambda path: overwrite(path, 0, b"Dear diary, " * 4000),
}


def fill_disk(folder):
    filler = folder / "filler"
    with pytest.raises(OSError) as full, filler.open("ab", buffering=0) as file:
        for _ in range(10_000):
            file.write(bytes(PAGE_BYTES))
    assert full.value.errno == errno.ENOSPC
    return filler


def on_a_small_disk(story, folder):
    """Runs `story(disk, folder)` where `disk` is a file system of 6 MB, and gives its errors."""
    (disk := folder / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=6m small "$0" && exec "$@"'
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk]
    if subprocess.run([*inside, "true"], capture_output=True, check=False).returncode:
        pytest.skip("this user may not mount a file system in a namespace")
    program = (
        "import pathlib, runpy, sys;"
        "runpy.run_path(sys.argv[1])[sys.argv[2]](*map(pathlib.Path, sys.argv[3:]))"
    )
    what = [story.__code__.co_filename, story.__name__, disk, folder]
    done = subprocess.run(
        [*inside, sys.executable, "-c", program, *what],
        cwd=PROJECT,
        capture_output=True,
        text=True,
        timeout=150,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stderr
