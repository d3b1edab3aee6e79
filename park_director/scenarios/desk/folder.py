"""Watches the folder of a venue's own scenarios."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from park_director.scenarios.chart import Chart, ScenarioError
from park_director.scenarios.files import digest_of, name_of, read_source, scenario_files, text_of
from park_director.scenarios.registry import Registry

_LOOKS_EVERY_S = 0.5
_Stamp = tuple[tuple[Path, int, int], ...]

log = logging.getLogger(__name__)


@dataclass
class Filed:
    chart: Chart | None = None  # the last that could be read
    mistake: str = ""
    digest: str = ""


class Folder:
    def __init__(
        self, path: Path, registry: Registry, places: list[str], is_ours: Callable[[str], bool]
    ) -> None:
        self._path, self._registry, self._places, self._is_ours = path, registry, places, is_ours
        self.filed: dict[str, Filed] = {}
        self._seen: dict[str, _Stamp] = {}
        self._read: dict[str, _Stamp] = {}
        self._changed: list[str] = []
        self._looked_s: float | None = None
        self._problem = ""

    def step(self, now_s: float) -> str | None:
        """The name of a scenario whose file has come, changed or gone. One is read at a time."""
        if self._looked_s is None or now_s - self._looked_s >= _LOOKS_EVERY_S:
            before, self._seen = self._seen, self._stamps()
            # A file is left alone until it holds still, as an editor may be halfway through it.
            self._changed = [
                name
                for name in sorted({*self._seen, *self._read})
                if self._seen.get(name) != self._read.get(name)
                and (self._looked_s is None or self._seen.get(name) == before.get(name))
            ]
            self._looked_s = now_s
        if not self._changed:
            return None
        name = self._changed.pop(0)
        if name in self._seen:
            self._read[name] = self._seen[name]
            self._load(name, [path for path, _, _ in self._seen[name]])
        else:
            del self._read[name], self.filed[name]
        return name

    def _stamps(self) -> dict[str, _Stamp]:
        try:
            paths = scenario_files(self._path)
        except ScenarioError as error:
            if str(error) != self._problem:
                self._problem = str(error)
                log.warning("%s", error)
            return self._seen
        stamps: dict[str, _Stamp] = {}
        for path in paths:
            if self._is_ours(name := name_of(path)):
                with suppress(OSError):
                    status = path.stat()
                    stamps[name] = (
                        *stamps.get(name, ()),
                        (path, status.st_ctime_ns, status.st_size),
                    )
        return stamps

    def _load(self, name: str, paths: list[Path]) -> None:
        filed, path = self.filed.setdefault(name, Filed()), paths[0]
        try:
            text = text_of(path)
            filed.digest = digest_of(text)
            if len(paths) > 1:
                raise ScenarioError(f"{paths[1].name} has the same name. Remove one of them.")
            filed.chart = read_source(text, path, self._registry, self._places)
            filed.chart.file, filed.mistake = path.name, ""
        except ScenarioError as error:
            filed.mistake = str(ScenarioError(error.problem, error.line, path.name))
            log.warning("%s", ScenarioError(error.problem, error.line, str(path)))
