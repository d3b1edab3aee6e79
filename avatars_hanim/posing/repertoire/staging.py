"""Carries out one beat on one figure, by reaching, so that hands meet and feet stand."""

from math import radians, sqrt

import numpy as np

from avatars_hanim.motion.limbs import Limb
from avatars_hanim.orientation import hand_turn, on_side
from avatars_hanim.posing.anatomy import Anatomy, anatomy_of
from avatars_hanim.posing.repertoire.directions import Beat, Foot, Hand
from avatars_hanim.posing.repertoire.hand_shapes import hand_shape
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.capsules import SLICES, TRUNK, capsules_of
from avatars_hanim.posing.solving.comfort import Comfort
from avatars_hanim.posing.solving.contacts import Contacts
from avatars_hanim.posing.solving.descent import Descent, Goal
from avatars_hanim.posing.solving.floats import (
    UNTURNED,
    ZERO,
    Quat,
    Vec,
    about,
    add,
    as_quat,
    as_vec,
    at_most,
    between,
    length,
    product,
    scaled,
    sub,
    turned,
)
from avatars_hanim.posing.solving.frames import Frames
from avatars_hanim.posing.solving.trunk_pulls import curve_shares
from character_data import Figure
from character_data.rotations import X_AXIS, Y_AXIS, from_euler, from_matrix

_SEAT_LEGS = 0.115  # the lowest that hips are when sitting on the ground
_SKULL_SHARE = 0.55
_LAP: Vec = (0.3, 0.15, -0.55)  # from the knee: where a hand rests that cannot reach the floor
_FREELY: Vec = (1.0, 1.0, 1.0)


def staged(figure: Figure, beat: Beat) -> Frames:
    """The loose joints of the result are those that the beat uses."""
    anatomy = anatomy_of(figure)
    frames = Frames(anatomy, Posed({}))
    feet = beat.feet if len(anatomy.rig.legs) == 2 and not anatomy.seated else None
    if beat.back or beat.feet:
        # Someone who sits leans from the waist where another would from the hips.
        back = add(beat.back or ZERO, beat.hips, 0.0 if feet else 0.5)
        _curve(frames, curve_shares(anatomy, anatomy.back, 1.0), back, afresh=bool(feet))
    if beat.head or beat.feet:
        *neck, skull = anatomy.neck or (-1,)
        shares = curve_shares(anatomy, tuple(neck), 1.0 - _SKULL_SHARE)
        shares |= {skull: _SKULL_SHARE if neck else 1.0} if skull >= 0 else {}
        _curve(frames, shares, beat.head or ZERO, afresh=bool(feet))
    if feet:
        _stand(figure, frames, beat, feet)
    for arm in anatomy.rig.arms:
        if hand := (beat.left if arm.side > 0 else beat.right):
            _reach(figure, frames, arm, hand, both=bool(beat.left and beat.right))
    return frames


def plant(frames: Frames, leg: Limb, goal: Goal, knee: Vec, rounds: int = 8) -> None:
    limb = Comfort(frames.anatomy, leg)
    limb.place(frames, goal.place, pole=knee)
    frames.aim(limb.end, goal.turn or UNTURNED)
    Descent(frames, limb.ease | {limb.end: _FREELY}).towards([goal], rounds)


def _sided(vector: Vec, limb: Limb) -> Vec:
    return (vector[0] * limb.side, vector[1], vector[2])


def _curve(frames: Frames, shares: dict[int, float], bend_deg: Vec, afresh: bool) -> None:
    for joint, share in shares.items():
        stance = ZERO if afresh else frames.ranges[joint].angles(frames.rotations[joint])
        frames.bend(joint, add(stance, bend_deg, radians(share)))


def _stand(figure: Figure, frames: Frames, beat: Beat, feet: tuple[Foot, Foot]) -> None:
    anatomy, (pitch, yaw, roll) = frames.anatomy, np.radians(beat.hips)
    legs, hips = anatomy.rig.legs, as_vec(anatomy.rig.hips)
    frames.turn(0, as_quat(from_euler((yaw, pitch, roll), "YXZ")))
    x, y, z = add(hips, beat.pelvis, anatomy.leg_m)
    seat = capsules_of(figure)[0]
    seat_m = hips[1] - seat.start[1] + seat.radius_m + seat.seat_m if seat.part == TRUNK else 0.0
    y = max(y, anatomy.floor_m + max(0.9 * seat_m, _SEAT_LEGS * anatomy.leg_m))
    frames.shift(sub((x, y, z), frames.carried(0, hips)))
    goals = [_footing(figure, leg, foot) for leg, foot in zip(legs, feet, strict=True)]
    for leg, foot, goal in zip(legs, feet, goals, strict=True):
        x, y, z = sub(frames.of(leg.joints[0])[1], goal.place)
        longest_m = 0.998 * Comfort(anatomy, leg).longest_m(frames)
        if not foot.loose:
            spare_m = sqrt(max(longest_m**2 - x * x - z * z, 0.0)) - y
            frames.shift(add(frames.pelvis, Y_AXIS, min(spare_m, 0.0)))
    for leg, foot, goal in zip(legs, feet, goals, strict=True):
        over_toes = turned(about(Y_AXIS, radians(foot.out_deg) * leg.side), (0.0, 0.3, 1.0))
        knee = _sided(foot.knee, leg) if foot.knee else over_toes
        if foot.loose:
            Comfort(anatomy, leg).place(frames, goal.place, pole=knee)
            frames.turn(leg.joints[2], about(X_AXIS, radians(foot.tiptoe_deg)))
        else:
            plant(frames, leg, goal, knee)
            for toe in _toes(anatomy, leg) if foot.tiptoe_deg > 0.0 else ():
                frames.turn(toe, about(X_AXIS, -radians(foot.tiptoe_deg)))


def _toes(anatomy: Anatomy, leg: Limb) -> list[int]:
    return [
        joint
        for name, joint in anatomy.index.items()
        if "metatarsophalangeal" in name and anatomy.carries(leg.joints[2], joint)
    ]


def _footing(figure: Figure, leg: Limb, foot: Foot) -> Goal:
    anatomy, ankle = anatomy_of(figure), leg.joints[2]
    place = add(anatomy.centres[ankle], _sided(foot.at, leg), anatomy.leg_m)
    outwards = about(Y_AXIS, radians(foot.out_deg) * leg.side)
    turn = product(outwards, about(X_AXIS, radians(foot.tiptoe_deg)))
    if foot.loose:
        return Goal(ankle, place)
    if foot.tiptoe_deg <= 0.0:
        pivot = as_vec(leg.contact * (1.0, 1.0, -0.4))
    elif toes := _toes(anatomy, leg):
        pivot = sub(anatomy.centres[toes[0]], anatomy.centres[ankle])
    else:  # a stiff foot stands on its very tip
        sole = next(capsule for capsule in capsules_of(figure) if capsule.joint == ankle)
        pivot = (0.0, leg.contact[1], sole.end[2] + sole.radius_m / 2 - anatomy.centres[ankle][2])
    place = sub(add(place, turned(outwards, pivot)), turned(turn, pivot))
    return Goal(ankle, place, turn, 0.1 * anatomy.leg_m)


def _reach(figure: Figure, frames: Frames, arm: Limb, hand: Hand, both: bool) -> None:
    limb = Comfort(frames.anatomy, arm)
    axes, place = _landmark(figure, frames, arm, hand)
    elbow = hand.elbow and turned(axes, _sided(hand.elbow, arm))
    turn = None
    if hand.fingers:
        matrix = on_side(hand_turn(hand.fingers, hand.palm), arm.side) @ arm.straighten
        turn = product(axes, as_quat(from_matrix(matrix)))
        if hand.of != "shoulder":
            palm = as_vec(arm.straighten.T @ (0.0, -0.7 * length(as_vec(arm.contact)), 0.0))
            place = sub(place, turned(turn, palm))
    top = frames.of(limb.top)[1]
    place = add(top, at_most(sub(place, top), 1.02 * arm.length_m))
    frames.bend(limb.middle, ZERO)
    frames.bend(limb.end, ZERO)
    limb.place(frames, place, pole=elbow)
    if turn:
        # The forearm takes half of the twist, so that the wrist is not wrung thin.
        frames.aim(limb.end, turn)
        frames.bend(limb.middle, (0.0, 0.6 * frames.angles[limb.end][1], 0.0))
        limb.place(frames, place, pole=elbow)
        frames.aim(limb.end, turn)
    for joint in limb.girdle:
        lift_rad = radians(hand.shrug_deg) * arm.side / len(limb.girdle)
        frames.bend(joint, add(frames.angles[joint], (0.0, 0.0, lift_rad)))
    ease = {limb.top: _FREELY, limb.middle: _FREELY, limb.end: scaled(_FREELY, 4.0 * bool(turn))}
    contacts = Contacts(figure, frames, ease, body=True, floor=hand.of == "floor")
    # The other arm may not be where it stands: it has yet to be placed, or is doing something else.
    if arm.side > 0 or not both:
        contacts.overlook(
            [other.joints[0] for other in frames.anatomy.rig.arms if other is not arm]
        )
    goal = Goal(limb.end, place, turn, 0.05 * arm.length_m)
    Descent(frames, ease, contacts).towards([goal], rounds=8)
    for name, rotation in hand_shape(figure, "l" if arm.side > 0 else "r", hand.shape).items():
        frames.turn(frames.anatomy.index[name], rotation)


def _landmark(figure: Figure, frames: Frames, arm: Limb, hand: Hand) -> tuple[Quat, Vec]:
    """The axes that the hand is written in, and its place."""
    anatomy, at = frames.anatomy, _sided(hand.at, arm)
    body = [capsule for capsule in capsules_of(figure) if capsule.part == TRUNK]
    trunk = body[:SLICES]
    joint, rest, unit_m = trunk[-1].joint, anatomy.centres[arm.joints[0]], arm.length_m
    knees = [leg.joints[1] for leg in anatomy.rig.legs if leg.side == arm.side]
    if hand.of == "head" and body != trunk:
        joint, rest, unit_m = body[-1].joint, body[-1].start, body[-1].radius_m
    elif hand.of == "head":
        rest, unit_m = (0.0, rest[1] + 0.4 * unit_m, rest[2]), 0.2 * unit_m
    elif hand.of == "chest":
        chest = trunk[-2]
        rest = add(between(chest.start, chest.end, 0.5), (0.0, 0.0, chest.radius_m))
    elif hand.of == "waist":
        waist = trunk[1]
        side = waist.end if arm.side > 0 else waist.start
        joint, rest = waist.joint, add(side, X_AXIS, waist.radius_m * arm.side)
    elif hand.of == "floor" and anatomy.seated and knees:
        return UNTURNED, add(frames.of(knees[0])[1], _sided(_LAP, arm), unit_m)
    elif hand.of == "knee" and knees:
        return UNTURNED, add(frames.of(knees[0])[1], at, unit_m)
    elif hand.of != "shoulder":
        x, _, z = frames.of(arm.joints[0])[1]
        return UNTURNED, add((x, anatomy.floor_m, z), at, unit_m)
    else:
        joint = anatomy.parents[next(iter(Comfort(anatomy, arm).ease))]
    return frames.of(joint)[0], frames.carried(joint, add(rest, at, unit_m))
