"""What `look` says."""

from collections import Counter, defaultdict

import numpy as np

from network_layer.doors.text.prose import english
from network_layer.doors.text.prose.buses import buses_in_sight
from network_layer.doors.text.prose.deeds import posture_of
from network_layer.doors.text.prose.english import afar, listed, number, one, plural, sentence
from network_layer.doors.text.prose.guidebook import PERSON, Sight
from network_layer.doors.text.prose.passers_by import passers_by_in_sight
from network_layer.doors.text.prose.scene import Scene, carrier_of, perhaps
from network_layer.kinds.acting import ITEM, Item
from network_layer.kinds.guests import is_guest
from network_layer.kinds.riding import RIDER, Rider
from park_world import PARK_LOCALE, Door, Plant, Surface, Xyz

PEOPLE_M, THINGS_M, DOOR_M, PLANTS_M = 40.0, 20.0, 60.0, 25.0
_MOST_PEOPLE, _MOST_SORTS, _MOST_PLACES = 6, 6, 3
_UNDERFOOT = {
    Surface.PATH: "on a path",
    Surface.PAVING: "on paving",
    Surface.GRASS: "on the grass",
    Surface.SAND: "on a sandy shore",
    Surface.WATER: "in shallow water",
    Surface.BOARDS: "on a bridge",
}
_FULLNESS = ((0.02, "empty"), (0.35, "nearly empty"), (0.75, "half full"), (2.0, "full"))
_SURFACES = ("table", "counter", "worktop", "dresser", "chest")


def look_around(scene: Scene, me: Sight) -> list[str]:
    """A line each for the place, oneself, people, things and the ways on."""
    parts = _place(scene, me), _oneself(scene, me), _people(scene, me), _things(scene, me)
    parts[-1].extend(buses_in_sight(scene, me))
    return [" ".join(filter(None, part)) for part in (*parts, _ways_on(scene, me))]


def look_at(scene: Scene, me: Sight, typed: str) -> str:
    if typed.casefold() in ("me", "myself", "self", me.name.casefold()):
        return " ".join(
            [f"You are {me.name}.", *(_oneself(scene, me) or ["Your hands are empty."])]
        )
    book = scene.guidebook
    known = [*in_sight(scene, me), *book.places.values()]
    if (sight := scene.named(typed, known, me)) is None:
        return f'You see no "{typed}" here.{perhaps(typed, (each.name for each in known))}'
    if sight.site:
        is_in = book.inside(me.locale) is sight.site
        where = "all round you" if is_in else afar(book.outdoors(me), sight.position)
        about = book.description(sight.site, inside=is_in)
        return f"{sentence(f'{sight.name} is {where}')} {about} " + "You can go to it." * (
            not is_in
        )
    if sight.sort in (PERSON, RIDER):
        typing = "They are visiting by text." * bool(sight.thing and is_guest(sight.thing))
        told = [_person(scene, me, sight), typing]
    else:
        told = [sentence(f"{sight.name} is {_spot(scene, me, sight)}"), _state(scene, sight)]
    if verbs := book.verbs_of(sight.sort):
        told.append(
            f"You can try: {listed(verbs, 'or')}." if verbs[1:] else f"You can {verbs[0]} it."
        )
    return " ".join(filter(None, told))


def in_sight(scene: Scene, me: Sight) -> list[Sight]:
    furniture = scene.guidebook.furniture.values()
    return scene.near(me, [*scene.people.values(), *scene.things.values(), *furniture], PEOPLE_M)


def nearest_door(scene: Scene, me: Sight) -> Door | None:
    locale = scene.guidebook.park.locales.get(me.locale)
    doors = locale.doors if locale else ()
    door = min(doors, key=lambda e: english.flat_m(me.position, e.spot.position), default=None)
    is_far = door and english.flat_m(me.position, door.spot.position) > DOOR_M
    return None if is_far and me.locale == PARK_LOCALE else door


def _place(scene: Scene, me: Sight) -> list[str]:
    book = scene.guidebook
    if (place := book.place_at(me)) and place.site:
        about = book.description(place.site, inside=me.locale != PARK_LOCALE)
        return [f"You are {book.whereabouts(me)}.", about]
    underfoot = _UNDERFOOT[book.park.outdoors.footing(me.position).surface]
    told = [f"You are {underfoot}, {book.whereabouts(me)}.", _plants(scene, me)]
    if any(english.flat_m(me.position, e.spot.position) < 20 for e in book.park.music_garden):
        told.append("The sculptures of the music garden play beside the path.")
    shore = [(me.position[0] + x, me.position[2] + z) for x in (-30, 0, 30) for z in (-30, 0, 30)]
    if wet := [(x, 0.0, z) for x, z in shore if book.park.land.surface(x, z) is Surface.WATER]:
        x, y, z = np.mean(wet, axis=0).tolist()
        told.append(
            f"Water lies to the {english.compass(english.bearing_rad(me.position, (x, y, z)))}."
        )
    return told


def _plants(scene: Scene, me: Sight) -> str:
    counts = Counter[Plant]()
    for kind, rows in scene.guidebook.park.plants.items():
        counts[kind] = int((np.hypot(*(rows[:, :2] - me.position[::2]).T) < PLANTS_M).sum())
    common = [kind for kind, count in counts.most_common(3) if count > 1]
    names = [kind.value if kind is Plant.REEDS else plural(kind.value) for kind in common]
    return sentence(f"{listed(names)} grow round you") if names else "The land is open here."


def _oneself(scene: Scene, me: Sight) -> list[str]:
    facing = f", facing {english.compass(me.heading_rad)}" * (me.locale == PARK_LOCALE)
    doing = _doing(scene, me)
    return [f"You are {doing or 'standing'}{facing}."] * bool(doing or facing)


def _doing(scene: Scene, person: Sight) -> str:
    held = listed([each.name for each in scene.carried_by(person)])
    return listed([*filter(None, (posture_of(scene, person), held and f"holding {held}"))])


def _people(scene: Scene, me: Sight) -> list[str]:
    near = scene.near(me, scene.people.values(), PEOPLE_M)
    told = [_person(scene, me, each) for each in near[:_MOST_PEOPLE]]
    if rest := near[_MOST_PEOPLE:]:
        told.append(f"Further off: {english.few([each.name for each in rest])}.")
    return told + passers_by_in_sight(scene, me, PEOPLE_M) or ["Nobody else is near."]


def _person(scene: Scene, me: Sight, person: Sight) -> str:
    doing = _doing(scene, person)
    if person.sort == RIDER and person.thing:
        doing = f"on {one(english.plain(Rider.of(person.thing).vehicle[:20]))}"
    return sentence(f"{person.name} is {_around(me, person.position)}" + f", {doing}" * bool(doing))


def _things(scene: Scene, me: Sight) -> list[str]:
    loose = (e for e in scene.things.values() if not carrier_of(e) and e.sort != "door")
    sorts, spots = defaultdict[str, list[Sight]](list), defaultdict[str, list[str]](list)
    within_m = THINGS_M if me.locale == PARK_LOCALE else PEOPLE_M
    for each in scene.near(me, [*scene.guidebook.furniture.values(), *loose], within_m):
        if each.thing is None:
            sorts[each.name].append(each)
        else:
            support = _support(scene, each)
            spots[f"on {support.name}" if support else _around(me, each.position)].append(each.name)
    groups = [_group(me, alike) for alike in list(sorts.values())[:_MOST_SORTS]]
    told = [f"You notice {listed(groups)}."] * bool(groups)
    for spot, names in list(spots.items())[:_MOST_SORTS]:
        told.append(sentence(f"{english.few(names, 6)} {'are' if names[1:] else 'is'} {spot}"))
    return told


def _group(me: Sight, alike: list[Sight]) -> str:
    noun, where = alike[0].name.removeprefix("the "), _around(me, alike[0].position)
    if len(alike) == 1:
        return f"{noun if noun.endswith('es') else one(noun)} {where}"
    return f"{number(len(alike))} {plural(noun)}, the nearest {where}"


def _ways_on(scene: Scene, me: Sight) -> list[str]:
    book, door, told = scene.guidebook, nearest_door(scene, me), []
    if door and me.locale != PARK_LOCALE:
        leaves = [e for e in scene.near(me, scene.things.values(), 1e3) if e.sort == "door"]
        state = f" {_state(scene, leaves[0]).replace('It', 'The door')}" if leaves else ""
        return [f"The way out is {_around(me, door.spot.position)}.{state} You can go out."]
    if door:
        where = _around(me, door.spot.position)
        told.append(f"The door of {book.places[door.site].name} is {where}. You can go in.")
    named = {each.name for each in (book.place_at(me), door and book.places[door.site]) if each}
    others: list[Sight] = []
    for place in book.nearest_places(me):
        if place.name not in named and len(others) < _MOST_PLACES:
            named.add(place.name)
            others.append(place)
    ways = [f"{each.name}, {afar(me.position, each.position)}" for each in others]
    return told + [f"You can go to {listed(ways, 'or')}."] * bool(ways)


def _spot(scene: Scene, me: Sight, sight: Sight) -> str:
    if carrier := scene.people.get(carrier_of(sight)):
        return "in your hand" if carrier.id == me.id else f"in the hand of {carrier.name}"
    support = _support(scene, sight) if sight.thing else None
    return (f"on {support.name}, " if support else "") + _around(me, sight.position)


def _support(scene: Scene, item: Sight) -> Sight | None:
    tops = (each for each in scene.guidebook.furniture.values() if each.sort in _SURFACES)
    under = (e for e in scene.near(item, tops, 2.0) if 0.3 < item.position[1] - e.position[1] < 1.5)
    return next(under, None)


def _state(scene: Scene, sight: Sight) -> str:
    if sight.thing is None or sight.thing.kind != ITEM:
        return ""
    level = Item.of(sight.thing).level_at(scene.time_s)
    if sight.sort == "door":
        return "It is open." if level > 0.5 else "It is shut."
    holds_drink = level > 0 or "fill" in scene.guidebook.verbs_of(sight.sort)
    word = next((word for most, word in _FULLNESS if level < most), "full")
    return f"It is {word}." if holds_drink else ""


def _around(me: Sight, position: Xyz) -> str:
    return english.around(me.position, me.heading_rad, position)
