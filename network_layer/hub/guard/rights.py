"""What a station may do to an object that need not be its own. The checks raise RefusalError."""

from character_data.hanim import STANDARD_JOINTS
from network_layer.hub.party import Party
from network_layer.hub.session import RefusalError
from network_layer.kinds import LOAN, PERFORMANCE, Character
from network_layer.kinds.acting import LEVELS, is_public
from network_layer.kinds.guests import is_guest
from network_layer.relay.names import venue_of
from network_layer.world.limits import MAX_PARTS
from network_layer.world.objects import PELVIS, ROOT, WorldObject

# The hub reads no figure, so it cannot tell a tail from a made-up name. Each name takes a slot.
VISITORS_ODD_JOINTS = 128
_USUAL_PARTS = frozenset({ROOT, PELVIS, *STANDARD_JOINTS})


def check_owner(session: Party, thing: WorldObject) -> None:
    the_venues = thing.kept or (is_guest(thing) and not venue_of(session.who.station))
    if thing.owner != session.who.station and not (the_venues and session.role.operates):
        raise RefusalError(f"{thing.name or thing.id} belongs to another station or the venue")


def check_parts(session: Party, thing: WorldObject, parts: tuple[str, ...]) -> None:
    may_pose = session.role.operates or _lent_to(session, thing)
    may_move = session.role.operates and is_public(thing)
    if parts and not (may_move if ROOT in parts else may_pose):
        check_owner(session, thing)
    known = {ROOT, PELVIS, *thing.written, *thing.holders, *thing.joints}
    if len(after := known.union(parts)) > MAX_PARTS:
        raise RefusalError(f"an object has at most {MAX_PARTS - 2} joints")
    adds_odd = session.role.visits and not _USUAL_PARTS.issuperset(after - known)
    if adds_odd and len(after - _USUAL_PARTS) > VISITORS_ODD_JOINTS:
        raise RefusalError(f"visitors may pose {VISITORS_ODD_JOINTS} joints that are not H-Anim's")


def open_properties(session: Party, thing: WorldObject) -> frozenset[str]:
    """Those that it may set, though it does not own the object."""
    if session.role.operates and is_public(thing):
        return LEVELS | PERFORMANCE | {LOAN}
    return PERFORMANCE if _lent_to(session, thing) else frozenset()


def _lent_to(session: Party, thing: WorldObject) -> bool:
    return session.role.visits and thing.kept and Character.of(thing).for_visitors
