"""Objects that stations look up by a fixed id, which no station may take or put out of sight."""

from collections.abc import Mapping

from network_layer.hub.session import RefusalError
from network_layer.kinds.blocks import BLOCKS, BLOCKS_ID
from network_layer.kinds.racing import BOARD, RACE, RACE_ID, board_id
from network_layer.kinds.riding import TURN, TURN_ID
from network_layer.kinds.show import SHOW, SHOW_ID
from network_layer.kinds.venues import CONSENT, CONSENT_ID, HALL, PARTNER, partner_id
from network_layer.kinds.voices import VOICE_RULES, VOICE_RULES_ID
from network_layer.world.motion import Motion, Parent
from network_layer.world.objects import WorldObject

_IN_HALL = {
    BLOCKS_ID: BLOCKS,
    CONSENT_ID: CONSENT,
    SHOW_ID: SHOW,
    TURN_ID: TURN,
    VOICE_RULES_ID: VOICE_RULES,
}


def check_new(thing: WorldObject, objects: Mapping[str, WorldObject]) -> None:
    if thing.kind == PARTNER:
        raise RefusalError(f"only the hub makes objects of the kind {PARTNER}")
    fixed = _IN_HALL | {RACE_ID: RACE, board_id(thing.home): BOARD, partner_id(thing.home): PARTNER}
    if (shown := objects.get(thing.id)) and shown.kind == PARTNER:
        fixed[thing.id] = PARTNER
    if fixed.get(thing.id, thing.kind) != thing.kind:
        raise RefusalError(f"the id {thing.id} is reserved for the kind {fixed[thing.id]}")
    check_keeper(thing.id, thing.owner)


def check_motion(object_id: str, motion: Motion) -> None:
    if object_id in _IN_HALL and motion.parent != Parent(HALL):
        raise RefusalError(f"the venue's {_IN_HALL[object_id]} must stay in {HALL}")


def check_keeper(object_id: str, owner: str | None) -> None:
    if object_id in _IN_HALL and owner is not None:
        raise RefusalError(f"the venue's {_IN_HALL[object_id]} must stay with the venue")
