"""Kinds, verbs and what stands at each place. A field is a key of a vocabulary file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from avatars_hanim.planning.situation import STANDING, Thing

ACTIONS = (
    *("go_to", "step_forward", "turn_around", "look_at", "point", "reach", "pick_up", "put_down"),
    *("give", "sit", "stand", "lie_down", "climb", "open", "pour", "drink", "wave", "bow"),
    *("shake_hands", "follow", "say", "stop", "go_limp", "recover"),
)
ROLES = ("thing", "other")
_OF_A_THING = (
    *("near", "sight of", "way to", "way onto", "sitting on"),
    *("holding", "already holding", "not holding", "filled"),
)
NEEDS = (
    *("standing", "free hand"),
    *(f"{need} {role}" for need in _OF_A_THING for role in ROLES),
)
ROOT_KIND = "thing"


@dataclass(frozen=True)
class Kind:
    parent: str = ROOT_KIND
    words: tuple[str, ...] = ()  # besides its name
    can: tuple[str, ...] = ()  # verbs
    cannot: Mapping[str, str] = field(default_factory=dict)  # verbs, each with the reason
    radius_m: float = 0.0  # 0 leaves it to the parent


@dataclass(frozen=True)
class Verb:
    says: tuple[str, ...] = ()
    like: str = ""  # a verb whose things it takes, in place of being named in kinds' `can`
    thing: tuple[str, ...] = ()  # what is meant if none is named: the first that there is
    other: tuple[str, ...] = ()
    other_is: str = ROOT_KIND
    needs: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    steps_for: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by kind or trait
    action: str = ""
    target: str = "thing"  # which roles the action gets
    item: str = ""
    manner: str = ""
    hand: str = ""
    amount: float = 0.0
    ask: str = ""  # if {thing} is left out, and cannot be
    ask_other: str = ""
    missing: str = ""  # if there is no such thing as it looks for by itself
    cannot: str = ""  # if the thing does not afford it
    not_for: Mapping[str, str] = field(default_factory=dict)  # by the doer's trait
    refusal: str = ""  # for what nobody can do


@dataclass(frozen=True)
class Placed:
    """A thing that a place has when it opens. Its position is from `spot`, else from the place."""

    place: str = ""
    kind: str = ""
    id: str = ""
    name: str = ""
    spot: str = ""  # one of the place's; with a *, there is such a thing at each that fits
    position: tuple[float, float, float] = (0.0, 0.0, 0.0)
    heading_deg: float = 0.0
    ahead_m: float = 0.0  # It faces that position from this far ahead, and is used from there.
    beyond: str = ""  # a spot
    height_m: float = 0.0
    adjectives: tuple[str, ...] = ()
    on: str = ""
    level: float = 0.0
    owner: str = ""
    figure: str = ""
    posture: str = STANDING


@dataclass(frozen=True, eq=False)
class Vocabulary:
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    verbs: Mapping[str, Verb] = field(default_factory=dict)
    phrases: Mapping[str, str] = field(default_factory=dict)  # parts of patterns, by name
    traits: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # who has each, by name
    things: tuple[Placed, ...] = ()

    def lineage(self, kind: str) -> Iterator[str]:
        """A kind, its parent, and so on. One that is not known is just a thing."""
        while kind != ROOT_KIND:
            yield kind
            kind = self.kinds[kind].parent if kind in self.kinds else ROOT_KIND
        yield ROOT_KIND

    def is_a(self, thing: Thing, kind: str) -> bool:
        return kind in self.lineage(thing.sort)

    def affords(self, thing: Thing, verb: str) -> bool:
        return self._ruling(thing, verb) is None

    def why_not(self, thing: Thing, verb: str) -> str:
        """Its kind's own reason, if that gives one."""
        return self._ruling(thing, verb) or ""

    def verbs_of(self, thing: Thing) -> list[str]:
        return [n for n, verb in self.verbs.items() if not verb.like and self.affords(thing, n)]

    def traits_of(self, thing: Thing) -> set[str]:
        name = thing.name.casefold()
        listed = {t for t, names in self.traits.items() if name in map(str.casefold, names)}
        return listed | set(thing.traits)

    def radius_m(self, thing: Thing) -> float:
        return next((kind.radius_m for kind in self._kinds_of(thing) if kind.radius_m), 0.0)

    def _kinds_of(self, thing: Thing) -> Iterator[Kind]:
        return (self.kinds[name] for name in self.lineage(thing.sort) if name in self.kinds)

    def _ruling(self, thing: Thing, verb: str) -> str | None:
        """The nearest kind that speaks of the verb decides. None allows it."""
        names = (verb, self.verbs[verb].like)
        for kind in self._kinds_of(thing):
            for name in names:
                if name in kind.cannot:
                    return kind.cannot[name]
                if name in kind.can:
                    return None
        return ""
