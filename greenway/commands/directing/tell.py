"""`greenway tell`: a character does what a sentence says, or shows what it would do."""

import argparse
import sys
import unicodedata
from itertools import cycle
from pathlib import Path
from typing import Any

from avatars_hanim import cast_names
from avatars_hanim.planning import (
    Plan,
    Situation,
    Task,
    Thing,
    Vocabulary,
    fixed_things,
    opening_things,
    person,
    standing_at,
)
from avatars_hanim.words import Dialogue, built_in_vocabulary
from greenway.commands import arguments
from greenway.errors import InputError, RefusedError, UnclearError, suggestion
from park_world import PARK_LOCALE, Park, Place, Spot, Xz, default_park

BUILT_IN_CHARACTERS = ("guide", "child", "astronaut", "artist", "waiter")
_USUAL_PLACE = "lodge"
_UNITS = {"step_forward": "distance_m", "turn_around": "turn_rad"}
_HANDS = {"l": "left", "r": "right"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("character", metavar="CHARACTER", help="NAME, or NAME@VENUE")
    parser.add_argument("words", nargs="+", metavar="SENTENCE", help='such as "sit down"')
    parser.add_argument("--dry-run", action="store_true", help="print the plan; needs no venue")
    parser.add_argument("--at", metavar="PLACE", help="where a dry run is; default: the lodge")
    parser.add_argument("--wait", action="store_true", help="return only when it has been done")
    arguments.add_connection(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    sentence = " ".join(options.words)
    if options.dry_run:
        _rehearse(options, sentence)
        return
    if options.at:
        raise InputError('--at goes with --dry-run. In the park, begin with "go to PLACE".')
    with arguments.connection(options) as park:
        while True:
            try:
                answer = park.tell(options.character, sentence, wait=options.wait)
                break
            except UnclearError as question:
                sentence = _answer_to(question, options.json)
            except RefusedError as reason:
                raise InputError(str(reason)) from None
    if options.json:
        arguments.show({"text": answer.text, "finished": answer.finished}, as_json=True)
    else:
        print(answer.text)


def _answer_to(question: UnclearError, as_json: bool) -> str:
    """The director forgets its question when the connection ends, so it is asked now or never."""
    if as_json or not sys.stdin.isatty():
        raise question
    print(question, end=" ", flush=True)
    if not (answer := sys.stdin.readline().strip()):
        raise InputError("nothing was done")
    return answer


def _rehearse(options: argparse.Namespace, sentence: str) -> None:
    park, vocabulary, characters = _venue(options.venue)
    place = _place(park, options.at)
    living = (*opening_things(park, vocabulary), *characters)
    things = {thing.id: thing for thing in (*fixed_things(park, vocabulary), *living)}
    people = [thing for thing in living if vocabulary.is_a(thing, "person")]
    named = _character(options.character, people, place)

    def situation(told: Thing) -> Situation:
        return Situation(tuple((things | {told.id: standing_at(told, place)}).values()))

    dialogue = Dialogue(vocabulary)
    reply = dialogue.hear(sentence, situation(named), named.id)
    things.setdefault(named.id, standing_at(named, place))
    if dialogue.told not in ("", named.id):  # The sentence is for someone else, who stands too.
        reply = Dialogue(vocabulary).hear(sentence, situation(things[dialogue.told]), dialogue.told)
    if not isinstance(reply, Plan):
        raise InputError(reply.text)
    steps = [_step(task, things) for task in reply.tasks]
    if options.json:
        plan = {"character": things[reply.actor].name, "place": place.name, "steps": steps}
        arguments.show(plan, as_json=True)
        return
    for number, (task, step) in enumerate(zip(reply.tasks, steps, strict=True)):
        beside = number > 0 and number - 1 not in task.after
        more = ", ".join(f"{key} {value}" for key, value in list(step.items())[3:])
        line = ["  and" if beside else "", task.action, step["target"], more and f"({more})"]
        print(*filter(None, line))


def _place(park: Park, typed: str | None) -> Place:
    if not park.places:
        raise InputError("this park has no places, so there is nowhere for a dry run")
    if typed is None:
        return park.places.get(_USUAL_PLACE) or next(iter(park.places.values()))
    titles = {_plain(place.title): place.name for place in park.places.values()}
    name = titles.get(_plain(typed)) or _plain(typed).replace(" ", "-").replace("_", "-")
    ends_so = [each for each in park.places if each.endswith(f"-{name}")]
    if name not in park.places and len(ends_so) != 1:
        raise InputError(f'there is no place "{typed[:60]}". {suggestion(typed, park.places)}')
    return park.places.get(name) or park.places[ends_so[0]]


def _venue(file: Path | None) -> tuple[Park, Vocabulary, list[Thing]]:
    listed: list[tuple[str, str, Xz | None]]
    if file is None:
        park, vocabulary = default_park(), built_in_vocabulary()
        listed = [(member.title(), member, None) for member in BUILT_IN_CHARACTERS]
    else:
        # These take longer to import than all the rest of a dry run takes.
        from greenway.parks import venue_park
        from greenway.venue.reading import read_venue
        from greenway.venue.verbs import venue_vocabulary

        venue = read_venue(file)
        park, vocabulary = venue_park(venue), venue_vocabulary(venue)
        listed = [(entry.name, entry.figure, entry.position) for entry in venue.characters]
    characters: list[Thing] = []
    for (name, figure, xz), stand in zip(listed, cycle(park.stands or [park.start])):
        spot = Spot((xz[0], 0.0, xz[1]), 0.0) if xz else stand
        characters.append(person(f"#{len(characters)}", name, figure, PARK_LOCALE, spot))
    return park, vocabulary, characters


def _character(typed: str, people: list[Thing], place: Place) -> Thing:
    heart = Spot(place.position, 0.0)
    cast = [person(f"#{name}", name.title(), name, place.locale, heart) for name in cast_names()]
    known = [*sorted(people, key=lambda each: not each.id.startswith(f"{place.name}/")), *cast]
    for each in known:
        if _plain(each.name) == _plain(typed):
            return each
    hint = suggestion(typed, {each.name for each in known})
    raise InputError(f'there is no character "{typed[:60]}". {hint}')


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split()).removeprefix("the ")


def _step(task: Task, things: dict[str, Thing]) -> dict[str, Any]:
    target, item = (things[each].label if each else None for each in (task.target, task.item))
    details = {
        "item": item if task.item != task.target else None,
        "hand": _HANDS.get(task.side),
        "text" if task.action == "say" else "manner": task.text,
        _UNITS.get(task.action, "duration_s"): round(task.amount, 3),
    }
    step = {"action": task.action, "target": target, "after": list(task.after)}
    return step | {key: value for key, value in details.items() if value}
