"""`greenway turn`: a class's turns on the bikes."""

import argparse
from typing import Any

from greenway.api.translation import PATIENCE_S
from greenway.commands import arguments
from greenway.commands.sources import operator_station
from greenway.commands.staff import Actions
from network_layer import Station
from network_layer.client import turns


def configure(parser: argparse.ArgumentParser) -> None:
    add = Actions(parser).add
    parser.set_defaults(run=_run)
    start = add(
        "start",
        "Bring every bike to the start, count down, and let all go together.",
        lambda station, options: turns.start_turn(station, options.length_s, options.countdown),
    )
    length = start.add_mutually_exclusive_group()
    for flag, parse in (
        ("--minutes", _minutes),
        ("--seconds", arguments.number(*turns.TURN_RANGE_S)),
    ):
        length.add_argument(flag, dest="length_s", type=parse, default=turns.TURN_S, metavar="N")
    start.epilog = f"A turn lasts {turns.TURN_S / 60:g} minutes unless you say otherwise."
    start.add_argument(
        "--countdown",
        type=arguments.number(*turns.COUNTDOWN_RANGE_S),
        default=turns.COUNTDOWN_S,
        metavar="SECONDS",
        help="default: %(default)g",
    )
    add("stop", "End the turn now.", lambda station, _: turns.stop_turn(station))
    add("show", "Show the time left, and how far each bike and the group have come.", None)
    add(
        "new-group",
        "End any turn, and count from zero.",
        lambda station, _: turns.new_group(station),
    )


def _minutes(text: str) -> float:
    return 60 * arguments.number(0.5, turns.TURN_RANGE_S[1] / 60)(text)


def _run(options: argparse.Namespace) -> None:
    with operator_station(options, "Turns") as station:
        if options.act:
            options.act(station, options).result(PATIENCE_S)
        facts, bikes = _facts(station)
    if options.json:
        arguments.show(facts | {"bikes": bikes}, as_json=True)
        return
    arguments.show(facts, as_json=False)
    if bikes:
        arguments.show_table("bikes", bikes, as_json=False)


def _facts(station: Station) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    turn, time_s = turns.turn_of(station), station.park_time()
    state = "over" if turn.starts_s else "none"
    state = "countdown" if turn.counts_down(time_s) else "running" if turn.runs(time_s) else state
    facts = {
        "state": state,
        "starts_in_s": round(turn.starts_s - time_s, 1) if state == "countdown" else 0.0,
        "left_s": round(max(turn.ends_s - max(time_s, turn.starts_s), 0.0), 1),
        "group_m": round(turns.group_m(station)),
    }
    riders = sorted(turns.turn_riders(station), key=lambda rider: rider.bike)
    return facts, [{"bike": rider.bike, "turn_m": round(rider.turn_m)} for rider in riders]
