"""Visitors who come by the text door, and the events in which they talk."""

from network_layer.kinds import CHARACTER
from network_layer.world.objects import WorldObject

GUEST = "guest"  # a character's property
JOINED = "joined_s"  # another: the park time at which a guest came in

# Events. Between venues they are ruled like chat, but for the receipt, which has no text.
EMOTE = "emote"  # {"figure": an id, "text": str}
ROSTER = "roster"  # {"guests": [[an id, a name, the number of the nearest site]]}
# These go only to the venue that they name.
ASIDE = "aside"  # {"venue", "ticket", "figure" and "to": ids, "name", "text", "whispers": bool}
RECEIPT = "receipt"  # {"venue", "ticket"}


def is_guest(thing: WorldObject) -> bool:
    """The door owns it, so that it leaves with the door. Its director and staff may move it."""
    return thing.kind == CHARACTER and not thing.kept and thing.properties.get(GUEST) is True
