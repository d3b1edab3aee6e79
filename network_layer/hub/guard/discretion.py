"""What is for staff alone, to see or to do."""

from collections.abc import Mapping
from typing import Any

from network_layer.hub.roles import Role
from network_layer.hub.session import RefusalError
from network_layer.kinds.blocks import BLOCKS
from network_layer.kinds.guests import ASIDE
from network_layer.kinds.show import SHOW_ID
from network_layer.kinds.voices import DESK, MICROPHONE
from network_layer.world.objects import WorldObject

_VISITORS_PROPERTY_LETTERS = 256  # so that the rest of an object's table stays free for staff


def may_see(role: Role, thing: WorldObject) -> bool:
    if thing.kind == BLOCKS:  # They hold addresses.
        return role.operates
    return not (role.visits and thing.kind in (DESK, MICROPHONE))


def may_hear(role: Role, event_kind: str) -> bool:
    """Events carry staff's chat, whispers, and the key to the bikes' logs."""
    return role.operates if event_kind == ASIDE else not role.visits


def check_properties(role: Role, object_id: str, properties: Mapping[str, Any]) -> None:
    if object_id == SHOW_ID and properties.get("aligning") and not role.maintains:
        raise RefusalError(f"the {role.name} role may not align the projectors: a technician may")
    if role.visits and len(repr(properties)) > _VISITORS_PROPERTY_LETTERS:
        raise RefusalError("a visitor may set only which clip plays, by its name or hash")
