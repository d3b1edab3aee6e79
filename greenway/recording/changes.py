"""Between two states of an object, and the messages that lead from one to the other."""

from collections import defaultdict

from network_layer.client.station.replica import told
from network_layer.wire import messages as wire
from network_layer.world.objects import WorldObject, WriteNumber

Change = wire.Present | wire.Gone | wire.Edited | wire.Described | wire.Held


def changes(before: WorldObject | None, after: WorldObject | None) -> list[Change]:
    if after is None:
        return [wire.Gone(before.id)] if before else []
    if before is None:
        return [wire.Present(after)]
    steps = [*_edits(before, after), *_descriptions(before, after), *_leases(before, after)]
    reached: WorldObject | None = before
    for step in steps:
        reached = changed(reached, step)
    return steps if reached == after else [wire.Gone(after.id), wire.Present(after)]


def changed(thing: WorldObject | None, change: Change) -> WorldObject | None:
    if isinstance(change, wire.Present):
        return change.object
    if thing is None or isinstance(change, wire.Gone):
        return None
    return told(thing, change)


def apply(objects: dict[str, WorldObject], change: Change) -> str:
    """Gives the id of the object that it was about."""
    object_id = change.object.id if isinstance(change, wire.Present) else change.id
    if after := changed(objects.get(object_id), change):
        objects[object_id] = after
    else:
        objects.pop(object_id, None)
    return object_id


def _edits(before: WorldObject, after: WorldObject) -> list[Change]:
    parts: dict[WriteNumber, list[str]] = defaultdict(list)
    for part, number in after.written.items():
        if number != before.written.get(part):
            parts[number].append(part)
    return [wire.Edited(after.id, number, after.values_of(parts[number])) for number in parts]


def _descriptions(before: WorldObject, after: WorldObject) -> list[Change]:
    old, new = before.properties, after.properties
    if old == new and before.owner == after.owner:
        return []
    news = {name: value for name, value in new.items() if old.get(name) != value}
    gone = dict.fromkeys(name for name in old if name not in new)
    # Apart, since together they might pass the limit of one message.
    return [wire.Described(after.id, after.owner, each) for each in (gone, news) if each] or [
        wire.Described(after.id, after.owner, {})
    ]


def _leases(before: WorldObject, after: WorldObject) -> list[Change]:
    if before.holders == after.holders:
        return []
    parts = after.taken_since(before)
    return [wire.Held(after.id, tuple(names), holder) for holder, names in parts.items()]
