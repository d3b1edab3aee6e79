"""`greenway guide`: record a character, and leave it to play when a visitor comes near."""

import argparse
import sys
from concurrent.futures import Future
from dataclasses import asdict
from typing import Any

from greenway.api.translation import PATIENCE_S
from greenway.commands import arguments
from greenway.commands.sources import operator_station
from greenway.commands.staff import Actions, printable
from greenway.errors import GreenwayError, InputError, OfflineError, suggestion
from greenway.running.control import Control
from greenway.waiting import awaited
from network_layer import CHARACTER, Station
from network_layer.client import guides
from network_layer.client.guides import GuideError, GuideState
from network_layer.kinds.guides import COUNTDOWN_S, LONGEST_TAKE_S, RANGES_M, RESTS_S
from network_layer.kinds.life import is_passer_by

_ANSWER_S = 10.0
_STARTS_WITHIN_S = 120.0  # It may first have to walk there.


def configure(parser: argparse.ArgumentParser) -> None:
    add = Actions(parser).add
    parser.set_defaults(run=_run, range=None, rest=None)
    add("list", "List the guides.", lambda *_: None)
    about = "Record what operators have a character do and say, and keep that as its guide."
    record = add("record", about, _record)
    record.add_argument("name", metavar="CHARACTER")
    length, about = arguments.number(2, LONGEST_TAKE_S), "default: until Ctrl+C, or %(default)g"
    record.add_argument("--seconds", type=length, default=LONGEST_TAKE_S, metavar="N", help=about)
    record.add_argument("--title", default="", help="default: the character's name")
    about = "metres from its start within which a visitor sets it off"
    record.add_argument("--range", type=arguments.number(*RANGES_M), metavar="M", help=about)
    about = "seconds between two plays"
    record.add_argument("--rest", type=arguments.number(*RESTS_S), metavar="S", help=about)
    for name, about, act in (
        ("play", "Play a guide once, now.", _play),
        ("remove", "Remove a guide.", _remove),
    ):
        add(name, about, act).add_argument("name", metavar="NAME", help="its title or character")


def _run(options: argparse.Namespace) -> None:
    with operator_station(options, "Guides") as station:
        try:
            options.act(station, options)
        except GuideError as error:
            raise InputError(str(error)) from None
        rows = [_row(station, each) for each in guides.guides(station)]
    arguments.show_table("guides", rows, options.json)


def _row(station: Station, state: GuideState) -> dict[str, Any]:
    figure = station.get(state.character)
    row = {"title": "", "character": ""} | asdict(state)
    del row["elapsed_s"]
    words = {
        "title": state.title,
        "character": figure.name if figure else "",
        "problem": state.problem,
    }
    return row | {k: printable(v) for k, v in words.items()} | {"lasts_s": round(state.lasts_s, 1)}


def _record(station: Station, options: argparse.Namespace) -> None:
    title, character = guides.checked_title(options.title), _character(station, options.name)
    control = Control("Guides", supervised=False)
    _done(guides.start(station, character))
    print(f"Recording begins in {COUNTDOWN_S:g} s. Ctrl+C ends it.", file=sys.stderr)
    for _ in control.beats(20):
        state = guides.state_of(station, character)
        if state.stage not in (guides.COUNTDOWN, guides.RECORDING):
            break
        if state.elapsed_s >= options.seconds:
            control.stopping = True
    else:
        _done(guides.stop(station, character))
    if not awaited(lambda: guides.state_of(station, character).stage != guides.SAVING, _ANSWER_S):
        _done(guides.discard(station, character))
        raise OfflineError("no director answered, so nothing was recorded")
    state = guides.state_of(station, character)
    if state.problem or state.stage != guides.DRAFT:
        if state.problem:
            _done(guides.discard(station, character))
        raise GreenwayError(f"nothing was recorded: {state.problem or 'someone discarded it'}")
    rest_s = state.rest_s if options.rest is None else options.rest
    _done(guides.adjust(station, character, options.range or state.range_m, rest_s))
    _done(guides.keep(station, character, title))


def _play(station: Station, options: argparse.Namespace) -> None:
    character = _guide(station, options.name)
    _done(guides.try_out(station, character))

    def has_ended() -> bool:
        return guides.state_of(station, character).stage != guides.TRYING

    if not awaited(has_ended, _STARTS_WITHIN_S + guides.state_of(station, character).lasts_s):
        _done(guides.stop(station, character))
        raise GreenwayError("it did not play: someone holds its character, or no director runs")
    if problem := guides.state_of(station, character).problem:
        raise GreenwayError(f"it did not play: {printable(problem)}")


def _remove(station: Station, options: argparse.Namespace) -> None:
    _done(guides.remove(station, _guide(station, options.name)))


def _character(station: Station, typed: str) -> str:
    """This venue's own first."""
    figures = [each for each in station.objects(CHARACTER) if not is_passer_by(each)]
    for figure in sorted(figures, key=lambda each: (not each.kept, each.home != station.venue)):
        if figure.name.casefold() == typed.casefold():
            return figure.id
    hint = suggestion(typed, (printable(each.name) for each in figures))
    raise InputError(f'there is no character "{typed}". {hint}')


def _guide(station: Station, typed: str) -> str:
    states = guides.guides(station)
    titles = [(each.title, each.character) for each in states]
    names = [(f.name, f.id) for each in states if (f := station.get(each.character))]
    for known in (names, titles):
        found = [key for name, key in known if name.casefold() == typed.casefold()]
        if len(found) == 1:
            return found[0]
        if found and known is titles:
            raise InputError(f'{len(found)} guides are called "{typed}": give its character')
    hint = suggestion(typed, {printable(name) for name, _ in titles + names})
    raise InputError(f'there is no guide "{typed}". {hint}')


def _done(asked: Future[Any]) -> None:
    asked.result(PATIENCE_S)
