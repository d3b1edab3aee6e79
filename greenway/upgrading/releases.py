"""The versions that are installed side by side, and their commands."""

import contextlib
import os
import pwd
import shutil
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from greenway.errors import GreenwayError
from network_layer.hub.store.files import flush

WITHIN_S = 1800.0
_LEFT_OUT = shutil.ignore_patterns(
    ".*", "__pycache__", "node_modules", "*.egg-info", "*.data", "*.invitation", "*.relay"
)


class Releases:
    def __init__(self, prefix: Path) -> None:
        self.prefix, self._folder = prefix, prefix / "releases"

    @property
    def current(self) -> Path:
        return (self.prefix / "current").resolve()

    def named(self, name: str) -> Path:
        return self._folder / name

    def add(self, source: Path) -> Path:
        release = self._folder / time.strftime("%Y-%m-%d-%H%M%S")
        while release.exists():
            release = release.with_name(f"{release.name}+")
        shutil.copytree(source, release, ignore=_LEFT_OUT, symlinks=True)
        # The venue's user must be able to read it, and nobody to change it.
        run(["chmod", "-R", "a+rX,go-w", release], "the copy")
        run([release / "install" / "setup"], "install/setup", umask=0o022)
        return release

    def point(self, link: str, release: Path) -> None:
        draft = self.prefix / f".{link}"
        draft.unlink(missing_ok=True)
        draft.symlink_to(release.relative_to(self.prefix))
        draft.replace(self.prefix / link)
        flush(self.prefix)

    def prune(self) -> None:
        kept = (self.current, (self.prefix / "previous").resolve())
        for release in self._folder.iterdir():
            if release not in kept:
                shutil.rmtree(release, ignore_errors=True)


def greenway(release: Path, venue: Path, *arguments: object) -> str:
    """Runs one of its commands as the owner of the venue's folder."""
    options: dict[str, Any] = {"cwd": venue.parent}
    if (owner := venue.parent.stat().st_uid) != os.geteuid():
        user = pwd.getpwuid(owner)
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": user.pw_dir}
        groups = os.getgrouplist(user.pw_name, user.pw_gid)
        options |= {"user": owner, "group": user.pw_gid, "extra_groups": groups, "env": environment}
    command = [release / ".venv" / "bin" / "greenway", *arguments]
    return run(command, f"`greenway {arguments[0]}`", **options)


def run(command: Sequence[object], what: str, **options: Any) -> str:
    """Gives what it printed. However this ends, none of its processes is left running."""
    try:
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            **options,
        )
    except OSError as error:
        raise GreenwayError(f"{what} cannot be run: {error.strerror}") from None
    with process:
        try:
            output, errors = process.communicate(timeout=WITHIN_S)
        except subprocess.TimeoutExpired:
            raise GreenwayError(f"{what} did not end in {WITHIN_S / 60:g} minutes") from None
        finally:
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        last_words = errors.strip().rpartition("\n")[2].removeprefix("greenway: ").rstrip(".")
        raise GreenwayError(f"{what} failed: {last_words or f'status {process.returncode}'}")
    return str(output)
