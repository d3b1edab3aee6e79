"""Scenario files as the commands find and check them, with no venue running."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import park_director
from character_data.saving import write_whole
from greenway.errors import InputError, suggestion
from greenway.parks import venue_park
from greenway.venue.scenarios import scenarios_folder
from greenway.venue.settings import Venue
from park_director.bus import HOVERBUS, bus_registry
from park_director.life import life_registry
from park_director.physics.live import with_physics_words
from park_director.scenarios import Chart, ScenarioError, read_file
from park_director.scenarios.files import PYTHON, SUFFIX, name_of, scenario_files
from park_director.scenarios.words.spots import place_names


@contextmanager
def mistakes_as_input() -> Iterator[None]:
    try:
        yield
    except ScenarioError as error:
        raise InputError(str(error)) from None


def file_named(typed: str, venue: Venue) -> Path:
    """A path, or the name of one of the venue's scenarios or of a built-in one."""
    path = Path(typed)
    if path.suffix or len(path.parts) != 1 or path.is_file():
        return path
    with mistakes_as_input():
        own = scenario_files(scenarios_folder(venue))
    known = {name_of(each): each for each in (*built_in_files(), *own)}
    if name_of(path) not in known:
        raise InputError(f'there is no file or scenario "{typed}". {suggestion(typed, known)}')
    return known[name_of(path)]


def built_in_files() -> list[Path]:
    return sorted(Path(park_director.__file__).parent.rglob(f"*{SUFFIX}"))


def read_scenario(path: Path, venue: Venue) -> Chart:
    registry = bus_registry() if name_of(path) == HOVERBUS else with_physics_words(life_registry())
    with mistakes_as_input():
        return read_file(path, registry, place_names(venue_park(venue)))


def venue_scenarios(venue: Venue) -> list[Chart]:
    """Raises InputError at the first mistake."""
    folder, names = scenarios_folder(venue), dict[str, Path]()
    if venue.life.scenarios is not None and not folder.exists():
        raise InputError(f"{venue.file}: life.scenarios names {folder}, which is not there.")
    with mistakes_as_input():
        paths = scenario_files(folder)
    for path in paths:
        if (first := names.setdefault(name_of(path), path)) != path:
            raise InputError(f"{first}: {path.name} has the same name. Remove one of them.")
    return [read_scenario(path, venue) for path in paths]


def file_away(source: Path, name: str, text: str, folder: Path) -> Path:
    """A file that it replaces is set aside, under a name that is not loaded."""
    path = folder / (name + (PYTHON if source.suffix.lower() == PYTHON else SUFFIX))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        same_name = [each for each in scenario_files(folder) if name_of(each) == name]
        if any(each.samefile(source) for each in same_name):
            return source
        for each in same_name:
            if each != path or each.read_bytes() != text.encode():
                write_whole(each.with_name(f"{each.name}.before"), each.read_bytes())
        write_whole(path, text.encode())
        for each in same_name:
            if each != path:
                each.unlink()
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
    return path
