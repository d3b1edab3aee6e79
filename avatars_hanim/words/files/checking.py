"""Whether a maker's kinds, verbs and things make sense together."""

from collections.abc import Callable, Collection, Mapping
from fnmatch import fnmatchcase
from itertools import islice
from typing import Any

from avatars_hanim.cast.members import MEMBERS
from avatars_hanim.planning import LYING, SITTING, STANDING
from avatars_hanim.planning.places import things_at
from avatars_hanim.planning.vocabulary import ACTIONS, NEEDS, ROLES, ROOT_KIND, Placed, Vocabulary
from avatars_hanim.words.files.reading import Keys, VocabularyError, merged
from avatars_hanim.words.steps import default_mention, step_orders
from avatars_hanim.words.syntax.patterns import Slot, compiled, leaves, openings, spelled_out
from character_data.guessing import guess_or_list
from park_world import Park

_WITH_A_TARGET = (
    *("go_to", "pick_up", "give", "sit", "lie_down", "climb", "open", "pour", "drink"),
    *("shake_hands", "follow"),
)
_MOST_WORDINGS = 1000  # of a kind


def extended(base: Vocabulary, written: Mapping[str, Any], park: Park) -> Vocabulary:
    """`base` and a file's tables. Raises `VocabularyError`."""
    vocabulary = merged(base, written)
    kinds = [name for name, kind in vocabulary.kinds.items() if kind is not base.kinds.get(name)]
    verbs = [name for name, verb in vocabulary.verbs.items() if verb is not base.verbs.get(name)]
    for name, text in vocabulary.phrases.items():
        _try(("phrases", name), text, lambda each: compiled(each, vocabulary.phrases))
    for name in kinds:
        _check_kind(vocabulary, name)
    for name in verbs:
        _check_verb(vocabulary, name)
    for name in verbs:  # Steps can be read only once every pattern is known to be sound.
        _check_steps(vocabulary, name, ())
    _check_things(vocabulary, len(base.things), park)
    return vocabulary


def _try(keys: Keys, text: str, read: Callable[[str], Any]) -> Any:
    try:
        return read(text)
    except ValueError as error:
        raise VocabularyError(keys, f'has "{text}", which {error}') from None


def _one_of(keys: Keys, value: str, known: Collection[str], what: str) -> None:
    if value and value not in known:
        raise VocabularyError(
            keys, f'has "{value}", which is no {what}.{guess_or_list(value, known)}'
        )


def _check_kind(vocabulary: Vocabulary, name: str) -> None:
    kind, keys = vocabulary.kinds[name], ("kinds", name)
    _one_of((*keys, "is"), kind.parent, vocabulary.kinds, "kind")
    if ROOT_KIND not in islice(vocabulary.lineage(name), len(vocabulary.kinds) + 1):
        raise VocabularyError((*keys, "is"), "goes round in a circle of kinds")
    for key, verbs in (("can", kind.can), ("cannot", kind.cannot)):
        for verb in verbs:
            _one_of((*keys, key), verb, vocabulary.verbs, "verb")
    for text in kind.words:
        pattern = _try((*keys, "words"), text, lambda each: compiled(each, vocabulary.phrases))
        if next(islice(spelled_out(pattern), _MOST_WORDINGS, None), None):
            raise VocabularyError((*keys, "words"), f"has over {_MOST_WORDINGS} wordings in one")


def _check_verb(vocabulary: Vocabulary, name: str) -> None:
    verb, keys = vocabulary.verbs[name], ("verbs", name)
    if not verb.says:
        raise VocabularyError((*keys, "says"), f'is missing: give its wordings, like ["{name}"]')
    if not (verb.action or verb.steps or verb.steps_for or verb.needs or verb.refusal):
        raise VocabularyError((*keys, "steps"), 'is missing: say what it does, like ["wave"]')
    slots = set()
    for text in verb.says:
        pattern = _try((*keys, "says"), text, lambda each: compiled(each, vocabulary.phrases))
        if not all(isinstance(first, str) for first in openings(pattern)):
            raise VocabularyError((*keys, "says"), f'has "{text}", which must begin with a word')
        slots |= {leaf.name for leaf in leaves(pattern) if isinstance(leaf, Slot)}
    for need in verb.needs:
        _one_of((*keys, "needs"), need, NEEDS, "need")
    for key, value, known, what in (
        ("action", verb.action, ACTIONS, "basic action"),
        ("like", verb.like, vocabulary.verbs, "verb"),
        ("other_is", verb.other_is, vocabulary.kinds, "kind"),
        ("target", verb.target, ROLES, "role"),
        ("item", verb.item, ROLES, "role"),
        ("hand", verb.hand, ("l", "r"), "hand"),
    ):
        _one_of((*keys, key), value, known, what)
    if verb.action in ("put_down", "give", "pour", "drink") and not verb.item:
        raise VocabularyError((*keys, "item"), f"is missing: {verb.action} is done with a thing")
    afforded = any({name, verb.like} & {*kind.can} for kind in vocabulary.kinds.values())
    if ("thing" in slots or verb.thing) and not afforded:
        problem = f'fits no thing: put "{name}" in the `can` of a kind, or give it a `like`'
        raise VocabularyError(keys, problem)
    roles = slots | {role for role in ROLES if getattr(verb, role)}
    roles |= {role for role, ask in zip(ROLES, (verb.ask, verb.ask_other), strict=True) if ask}
    if verb.action in _WITH_A_TARGET and verb.target not in roles:
        raise VocabularyError(keys, f"is a {verb.action}, which needs a thing: put one in `says`")
    for step in (step for steps in (verb.steps, *verb.steps_for.values()) for step in steps):
        for role in (role for role in (*ROLES, "words") if role not in roles):
            if f"{{{role}}}" in step:
                raise VocabularyError((*keys, "steps"), f"uses {{{role}}}, but `says` has none")


def _check_steps(vocabulary: Vocabulary, name: str, within: tuple[str, ...]) -> None:
    verb, keys = vocabulary.verbs[name], ("verbs", name)
    for role in ROLES:
        for text in getattr(verb, role):
            _try((*keys, role), text, lambda each: default_mention(each, vocabulary))
    for steps in verb.steps_for.values():
        for step in steps:
            _try((*keys, "steps_for"), step, lambda each: step_orders(each, vocabulary))
    for step in verb.steps:
        for order in _try((*keys, "steps"), step, lambda each: step_orders(each, vocabulary)):
            if {reading.verb for reading in order.readings} <= {name, *within}:
                raise VocabularyError((*keys, "steps"), f'has "{step}", which leads back to itself')
            if len(order.readings) == 1 and len(within) < 3:
                _check_steps(vocabulary, order.best.verb, (name, *within))


def _check_things(vocabulary: Vocabulary, first: int, park: Park) -> None:
    ids: set[str] = set()
    resting: list[tuple[Keys, str]] = []
    known = {name for p in park.places.values() for name in (p.name, p.site.plan.kind)}
    for number, placed in enumerate(vocabulary.things, -first):
        keys = ("things", number)
        if number >= 0:
            _check_thing(vocabulary, placed, keys, known)
        for place in park.places.values():
            if placed.place not in (place.name, place.site.plan.kind):
                continue
            for key, spot in (("spot", placed.spot), ("beyond", placed.beyond)):
                if number >= 0 and not any(fnmatchcase(n, spot) for n in place.layout.spots):
                    _one_of((*keys, key), spot, place.layout.spots, "spot of that place")
            for thing in things_at(place, placed, vocabulary):
                if thing.id in ids:
                    raise VocabularyError((*keys, "id"), f'repeats "{thing.id}": give another')
                ids.add(thing.id)
                resting.append(((*keys, "on"), thing.on))
    for where, on in resting:
        _one_of(where, on, ids, "thing there")


def _check_thing(vocabulary: Vocabulary, placed: Placed, keys: Keys, places: set[str]) -> None:
    for key, value in (("place", placed.place), ("kind", placed.kind)):
        if not value:
            raise VocabularyError((*keys, key), "is missing")
    _one_of((*keys, "place"), placed.place, places, "place of this park")
    _one_of((*keys, "kind"), placed.kind, vocabulary.kinds, "kind")
    _one_of((*keys, "figure"), placed.figure, MEMBERS, "cast member")
    _one_of((*keys, "posture"), placed.posture, (STANDING, SITTING, LYING), "posture")
    if not 0 <= placed.level <= 1:
        raise VocabularyError((*keys, "level"), "must be from 0 to 1")
    if "person" in vocabulary.lineage(placed.kind):
        for key, value in (("name", placed.name), ("figure", placed.figure)):
            if not value:
                raise VocabularyError((*keys, key), "is missing: a person needs one")
