"""`greenway scenario`: the actions that need only files. `scenario_running` has the others."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from greenway.commands import arguments
from greenway.commands.directing import scenario_running
from greenway.errors import InputError
from greenway.files import write_file
from greenway.scenario_files import file_named, mistakes_as_input, read_scenario, venue_scenarios
from greenway.venue.reading import read_venue
from greenway.venue.scenarios import scenarios_folder
from park_director.bus import bus_registry
from park_director.life import life_registry
from park_director.physics.live import with_physics_words
from park_director.scenarios import Registry
from park_director.scenarios.drawing.formats import FORMATS
from park_director.scenarios.files import text_of
from park_director.scenarios.models.words import model_registry
from park_director.scenarios.words import with_own_words

_FILE = "a file, or the name of a built-in scenario or of one of the venue's"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def add(
        name: str, about: str, run: Callable[[argparse.Namespace], None]
    ) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=about, description=about, allow_abbrev=False)
        action.set_defaults(run=run)
        return action

    check = add("check", "Look for mistakes. A Python file is run.", _check)
    check.add_argument("files", nargs="*", metavar="FILE", help="default: all of the venue's own")
    draw = add("draw", "Draw its states.", _draw)
    draw.add_argument("--out", type=Path, help="an .svg, .png or .dot file; default: NAME.svg")
    show = add("show", "Print its text, to start one's own from.", _show)
    words = add("words", "List the steps, conditions, spots and sorts that files may use.", _words)
    for action in (draw, show):
        action.add_argument("file", metavar="FILE", help=_FILE)
    for action in (check, draw, show):
        arguments.add_venue_option(action)
    for action in (check, words):
        arguments.add_json(action)
    scenario_running.configure(add)


def _check(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    charts = [read_scenario(file_named(typed, venue), venue) for typed in options.files]
    rows = [
        {
            "name": chart.name,
            "title": chart.title,
            "for": list(chart.sorts),
            "states": sorted(name for name in chart.paths if name and name[0] != "#"),
            "buttons": chart.buttons,
            "dials": list(chart.dials),
            "warnings": [
                f'{chart.file}, line {state.line}: nothing switches to "{state.name}".'
                for state in chart.unreached
            ],
        }
        for chart in charts or venue_scenarios(venue)
    ]
    if options.json:
        arguments.show({"scenarios": rows}, as_json=True)
        return
    for row in rows:
        print(f"{row['name']}: no mistakes.", *row["warnings"], sep="\n")
    if not rows:
        print(f"There are no scenarios in {scenarios_folder(venue)}.")


def _draw(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    chart = read_scenario(file_named(options.file, venue), venue)
    out: Path = options.out or Path(f"{chart.name}.svg")
    if out.suffix.lower() not in FORMATS:
        raise InputError(f"{out}: a drawing's name ends in {', '.join(FORMATS)}")
    with mistakes_as_input():
        write_file(out, FORMATS[out.suffix.lower()](chart))
    print(f"Wrote {out}")


def _show(options: argparse.Namespace) -> None:
    with mistakes_as_input():
        print(text_of(file_named(options.file, read_venue(options.venue))), end="")


def _words(options: argparse.Namespace) -> None:
    registries = {
        "every scenario": with_own_words(Registry()),
        "figures": life_registry(),
        "the obstacle course": with_physics_words(Registry()),
        "the hoverbus": bus_registry(),
        "models": model_registry(),
    }
    rows = [
        {"for": whose, "kind": kind, "words": words, "help": help}
        for whose, registry in registries.items()
        for kind, entries in (
            ("step", [(_readable(each.pattern), each.help) for each in registry.verbs]),
            ("condition", [(_readable(each.pattern), each.help) for each in registry.conditions]),
            ("spot", [(_readable(each.pattern), each.help) for each in registry.spots]),
            ("sort", list(registry.sorts.items())),
        )
        for words, help in entries
    ]
    if options.json:
        arguments.show({"words": rows}, as_json=True)
        return
    print('(a|b) is one or the other, [this] may be left out, and "the" may go anywhere.')
    heading = ""
    for row in rows:
        if heading != (heading := f"{row['kind'].capitalize()}s for {row['for']}"):
            print(f"\n{heading}")
        print(f"  {row['words']}\n      {row['help']}")


def _readable(pattern: str) -> str:
    def slot(found: re.Match[str]) -> str:
        name, _, kind = found[1].partition(":")
        return f"({kind})" if "|" in kind else (kind or name).upper()

    return re.sub(r"\{([^}]*)}", slot, pattern)
