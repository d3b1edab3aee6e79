"""Writes the files that a tablet's Export button asks for."""

import itertools
import logging
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from avatars_hanim.library import Entry, Shelf
from avatars_hanim.posing import SketchError, sketch_clip, unpack_sketch
from character_data import Figure, FigureError, unpack_figure
from character_data.formats import save_figure
from character_data.motion import Clip
from network_layer import RefusedError, Station, fetch

SUFFIXES = (".bap", ".bvh", ".glb")
_PATIENCE_S = 30.0
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # to Windows

log = logging.getLogger(__name__)


def motion_of(
    entry: Entry, content: Callable[[str], bytes], figure: Figure | None = None
) -> tuple[Figure, Clip]:
    """On the figure that it was made on, if on no other. `content` gives what a hash names."""
    sketch = unpack_sketch(content(entry.saved.sketch))
    figure = figure or unpack_figure(content(entry.saved.figure))
    return figure, sketch_clip(sketch, figure, entry.title)


def file_stem(title: str) -> str:
    """Letters, digits and hyphens, so that it can name no other folder on any system."""
    stem = re.sub(r"\W+", "-", title).strip("-") or "export"
    return f"{stem}-export" if _DEVICES.fullmatch(stem) else stem


def write_exports(folder: Path, title: str, figure: Figure, clip: Clip) -> Path:
    """All the files or none, under a name that nothing has. Gives it, without a suffix."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        stem = folder / (file_stem(title) + f"-{number}" * (number > 1))
        made: list[Path] = []
        try:
            for suffix in SUFFIXES:
                stem.with_suffix(suffix).touch(exist_ok=False)
                made.append(stem.with_suffix(suffix))
            for path in made:
                save_figure(path, figure, [clip])
            made = []
        except FileExistsError:
            continue
        finally:
            for path in made:
                path.unlink()
        break
    return stem


class Exporter:
    """Call `step` often. It writes on a thread, one entry at a time."""

    def __init__(self, station: Station, folder: Path) -> None:
        self._station, self._folder, self._shelf = station, folder.absolute(), Shelf(station)
        self._writer = ThreadPoolExecutor(1, "exporting")
        self._job: tuple[Entry, Future[dict[str, str]]] | None = None
        self._telling: Future[None] | None = None

    def step(self) -> None:
        if not self._station.online or (self._telling and not self._telling.done()):
            return
        if self._job is None:
            if entry := next(filter(_waits, reversed(self._shelf.entries())), None):
                self._job = entry, self._writer.submit(self._export, entry)
            return
        entry, outcome = self._job
        now = self._shelf.get(entry.id)
        if now is None or now.saved.exports_done == entry.saved.exports_asked:
            self._job = None
        elif outcome.done():  # Told until the hub has it, so that nothing is written twice.
            answer = {"exports_done": entry.saved.exports_asked, **outcome.result()}
            self._telling = self._station.change(entry.id, answer)

    def _export(self, entry: Entry) -> dict[str, str]:
        try:
            motion = motion_of(entry, lambda name: fetch(self._station, name, None, _PATIENCE_S))
            stem = write_exports(self._folder, entry.title, *motion)
        except TimeoutError:
            problem = "the hub did not answer"
        except OSError as error:
            problem = f"{self._folder}: {error.strerror}"
        except (FigureError, SketchError, RefusedError) as error:
            problem = str(error)
        except Exception as error:  # Anyone may upload a figure, and none may stop the director.
            problem = repr(error)
        else:
            log.info("exported %r as %s%s", entry.title, stem, ", ".join(SUFFIXES))
            return {"export_path": str(stem), "export_problem": ""}
        log.warning("%r cannot be exported: %s", entry.title, problem)
        return {"export_path": "", "export_problem": problem[:1000]}


def _waits(entry: Entry) -> bool:
    return entry.saved.exports_asked > entry.saved.exports_done
