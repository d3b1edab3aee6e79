"""Tries a new version on a copy of the venue, while the real one goes on running."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from greenway.errors import GreenwayError
from greenway.upgrading.releases import greenway
from greenway.venue.document import Document
from greenway.venue.reading import read_venue

TRIAL_S = 10
# None of these leads to a device, a port, a projector or another venue.
_CARRIED = (
    "version",
    "verbs",
    "language",
    "park",
    "characters",
    "life",
    "daylight",
    "ride",
    "races",
)
_HARMLESS = """\
osc.enabled = false
console.enabled = false
audio.output = "file"
walls = [{ size = "320x180", max_fps = 5 }]
"""


def trial_text(venue: Path) -> str:
    table = {key.lower(): value for key, value in Document(venue).table.items()}
    carried = {key: table[key] for key in _CARRIED if key in table}
    if not read_venue(venue).tablet_windows:
        carried["tablets"] = []
    return _HARMLESS + "".join(f"{key} = {_toml(value)}\n" for key, value in carried.items())


def try_out(release: Path, venue: Path, backup: Path | None) -> None:
    greenway(release, venue, "check", venue)
    # Beside the real file, since paths start from its folder.
    file = venue.with_name(".upgrade-trial.toml")
    data = file.with_suffix(".data")
    try:
        shutil.rmtree(data, ignore_errors=True)
        file.unlink(missing_ok=True)
        with file.open("x", encoding="utf-8") as written:
            written.write(trial_text(venue))
            os.fchmod(written.fileno(), 0o644)

        if backup:
            greenway(release, venue, "restore", backup, "--venue", file)
        ran = greenway(release, venue, "run", file, "--headless", "--seconds", TRIAL_S, "--json")
        summary = json.loads(ran)
        if summary["restarts"] or not (summary["frames"] and summary["riders"]):
            raise GreenwayError(
                "its trial run had {restarts} restarts, {frames} frames and {riders} riders".format(
                    **summary
                )
            )
    finally:
        file.unlink(missing_ok=True)
        shutil.rmtree(data, ignore_errors=True)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
