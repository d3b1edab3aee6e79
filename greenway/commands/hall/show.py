"""`greenway show`: calm, volume, the time of day, cameras and the rest of the hall's show."""

import argparse
from collections.abc import Callable, Mapping
from typing import Any

from greenway.api.translation import PATIENCE_S
from greenway.commands import arguments
from greenway.commands.sources import operator_station
from greenway.commands.staff import Actions, printable
from greenway.errors import InputError, suggestion
from greenway.parks import packed_park_at_hub, park_from, place_named
from network_layer import CHARACTER, Station
from network_layer.client.show import camera_change, cameras_freed, cameras_of, set_show, show_of
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.show import AUTO, CLOSED, CLOSING, EYES, OPEN, OWN_HOUR, SHOULDER

_Change = Callable[[Station, argparse.Namespace], Mapping[str, Any]]
_MOST_BIKES = 64


def configure(parser: argparse.ArgumentParser) -> None:
    add = Actions(parser, "only print").add
    parser.set_defaults(run=_run, act=None, role="operator")

    def switch(name: str, field: str, about: str, role: str = "operator") -> None:
        action = add(name, about, lambda _, options: {field: options.value == "on"})
        action.set_defaults(role=role)
        action.add_argument("value", nargs="?", default="on", type=str.lower, choices=("on", "off"))

    switch("calm", "calm", "Release all resistance, silence the hall and calm the walls.")
    switch("hide-remote", "hides_remote", "See and hear nothing of other venues.")
    switch("align", "aligning", "Show the projectors' grid, which follows the file.", "technician")
    add(
        "volume", "Set the share of the venue file's volume.", lambda _, o: {"volume": o.value}
    ).add_argument("value", type=arguments.number(0, 1), metavar="0..1")
    add(
        "hour", "Hold the day at an hour, or let it run.", lambda _, o: {"hour": o.value}
    ).add_argument("value", type=_hour, metavar="0..24|HH:MM|auto")
    add("hours", "Open or close the hall.", lambda _, o: {"hours": o.value}).add_argument(
        "value", type=str.lower, choices=(OPEN, CLOSING, CLOSED)
    )
    add("stage", "Keep the stage on a character.", _stage).add_argument(
        "value", metavar="CHARACTER|auto"
    )
    add("place", "Keep a pane on a place.", _place).add_argument("value", metavar="PLACE|auto")
    camera = add("camera", "Set a bike's camera.", lambda _, o: camera_change(o.bike, o.value))
    camera.add_argument("bike", type=arguments.whole(1, _MOST_BIKES), help="its number, from 1")
    camera.add_argument("value", type=str.lower, choices=(EYES, SHOULDER, AUTO))
    add("free-cameras", "Leave every camera to the walls again.", lambda s, _: cameras_freed(s))


def _hour(text: str) -> float:
    if text.lower() == AUTO:
        return OWN_HOUR
    hours, colon, minutes = text.partition(":")
    hour = arguments.number(0, 24)(hours)
    return (hour + arguments.number(0, 59)(minutes) / 60) % 24 if colon else hour


def _stage(station: Station, options: argparse.Namespace) -> Mapping[str, Any]:
    if options.value.lower() == AUTO:
        return {"stage": ""}
    characters = sorted(station.objects(CHARACTER), key=lambda each: each.home != station.venue)
    for each in characters:
        if each.name.casefold() == options.value.casefold():
            return {"stage": each.id}
    names = [each.name for each in characters if not is_passer_by(each)]
    raise InputError(f'there is no character "{options.value}". {suggestion(options.value, names)}')


def _place(station: Station, options: argparse.Namespace) -> Mapping[str, Any]:
    if options.value.lower() == AUTO:
        return {"place": ""}
    return {"place": place_named(park_from(packed_park_at_hub(station)), options.value).name}


def _run(options: argparse.Namespace) -> None:
    with operator_station(options, "Show", role=options.role) as station:
        if options.act:
            set_show(station, **options.act(station, options)).result(PATIENCE_S)
        show = show_of(station)
        star = station.get(show.stage)
        facts = {
            "calm": show.calm,
            "hides_remote": show.hides_remote,
            "volume": round(show.gain, 3),
            "hour": AUTO if (hour := show.hour_or(OWN_HOUR)) == OWN_HOUR else round(hour, 2),
            "hours": printable(show.hours),
            "aligning": show.aligning,
            "stage": printable(star.name) if star else AUTO,
            "place": printable(show.place) or AUTO,
            "cameras": cameras_of(station),
        }
    arguments.show(facts, options.json)
