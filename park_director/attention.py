"""Characters look at passing riders, and wave to one who comes close or rings."""

import math
from collections.abc import Sequence
from dataclasses import replace

from avatars_hanim import WAVE_S
from network_layer import CHARACTER, RIDER, ROOT, Character, Loan, Rider, Station, WorldObject
from network_layer.kinds.acting import is_public, steps_of
from network_layer.kinds.life import is_passer_by
from network_layer.kinds.riding import FREE
from network_layer.relay.names import venue_of

NOTICE_M = 16.0
FORGET_M = 20.0
WAVE_M = 11.0
WAVE_AGAIN_S = 20.0
_BELL_HEARD_S = 1.0
_WAVING_ARM = frozenset({"r_shoulder", "r_elbow"})


def own_characters(station: Station) -> list[WorldObject]:
    """Those that this venue keeps, and its residents. Every other has a director or an owner."""
    at_home = (each for each in station.objects(CHARACTER) if each.home == station.venue)
    return [each for each in at_home if each.kept or (is_public(each) and not is_passer_by(each))]


def visitors(station: Station) -> list[WorldObject]:
    """The riders of every venue, but for bikes that nobody is on."""
    return [each for each in station.objects(RIDER) if each.properties.get("stage") != FREE]


def attend(character: WorldObject, riders: Sequence[WorldObject], time_s: float) -> Character:
    """What the character should be doing now. Viewers work out the pose from this."""
    doing, place = Character.of(character), character.motion.at(time_s)
    distances_m = {
        rider.id: math.dist(rider.motion.at(time_s).position, place.position)
        for rider in riders
        if rider.motion.parent == place.parent
    }
    within_earshot = [r for r in riders if distances_m.get(r.id, math.inf) < FORGET_M]
    rang = [r for r in within_earshot if 0 <= time_s - Rider.of(r).bell_at_s < _BELL_HEARD_S]
    near = [r for r in within_earshot if distances_m[r.id] < NOTICE_M]
    watched = [r for r in within_earshot if r.id == doing.watching]
    rider = min(rang or watched or near, key=lambda r: distances_m[r.id], default=None)
    if (loan := Loan.of(character)) and loan.lasts(character):
        # Its borrower says whom it looks at, but one from another venue is not allowed to.
        if not venue_of(character.holders[ROOT].station):
            return doing
        nearest = min(near, key=lambda r: distances_m[r.id], default=None)
        return replace(doing, watching=nearest.id if nearest else "")
    # A figure in someone's hands keeps still for them.
    if rider is None or character.holders:
        return replace(doing, watching="")
    since_wave_s = abs(time_s - doing.waved_at_s)
    passing = distances_m[rider.id] < WAVE_M and not rider.motion.still
    greets = since_wave_s > WAVE_S if rang else passing and since_wave_s > WAVE_AGAIN_S
    has_arm_free = all(step.action == "sit" for step in steps_of(character))
    if greets and has_arm_free and not _WAVING_ARM & character.joints.keys():
        doing = replace(doing, waved_at_s=time_s)
    return replace(doing, watching=rider.id)
