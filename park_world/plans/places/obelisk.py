"""A needle with a door in its foot. All of them open on one round room, with a door to each."""

import math
from dataclasses import dataclass

from park_world.plans.kit import arc, rectangle, slab, walls
from park_world.plans.plan import Doorway, Layout, Plan, Wall
from park_world.things import Spot, Viewpoint

MOST = 32
CLEARING_M = 5.0
DOOR_M = (2.8, 3.4)
FLOOR_M = 0.04
FOOT_HALF_M, FOOT_HEIGHT_M = 2.2, 5.2
RECESS_M = 1.8  # of floor behind a doorway
PIER_M = 0.34  # its radius
EAVES_M = 6.0
_FEWEST_BAYS = 14


@dataclass(frozen=True)
class Round:
    """The room: a regular polygon, each side of which is a bay with a door or a blank wall."""

    radius_m: float  # to the middle of a bay
    bays: tuple[Spot, ...]  # facing the centre
    doors: tuple[int, ...]  # the bay of each obelisk

    @classmethod
    def of(cls, count: int) -> "Round":
        if not 1 <= count <= MOST:
            raise ValueError(f"a park has from 1 to {MOST} obelisks, not {count}")
        sides = max(count, _FEWEST_BAYS)
        radius_m = (DOOR_M[0] / 2 + PIER_M) / math.tan(math.pi / sides)
        bays = tuple(
            Spot((x, 0.0, z), math.pi + n * math.tau / sides)
            for n, (x, z) in enumerate(arc(radius_m, sides=sides)[:-1])
        )
        return cls(radius_m, bays, tuple(n * sides // count for n in range(count)))


def plan(count: int) -> Plan:
    return Plan(
        "obelisk",
        "Obelisks",
        (CLEARING_M, CLEARING_M),
        _outside(),
        _inside(Round.of(count)),
        shared=True,
        gates=(Spot((0, 0, CLEARING_M), 0.0),),
    )


def _outside() -> Layout:
    jamb_m = (FOOT_HALF_M - DOOR_M[0] / 2) / 2
    out_m, back_m = FOOT_HALF_M - jamb_m, FOOT_HALF_M - RECESS_M - jamb_m
    shell = [(-out_m, out_m), (-out_m, -out_m), (out_m, -out_m), (out_m, out_m)]
    solid = [
        *walls(shell, jamb_m, 20.0),
        Wall((-out_m, back_m), (out_m, back_m), jamb_m, top_m=20.0),
        Wall(shell[0], shell[-1], jamb_m, FLOOR_M + DOOR_M[1], 20.0),
    ]
    return Layout(
        tuple(solid),
        (slab(rectangle((-3.2, -3.2), (3.2, CLEARING_M))[:-1], FLOOR_M),),
        doorways=(Doorway(Spot((0, FLOOR_M, FOOT_HALF_M), 0.0), *DOOR_M),),
        way=((0, CLEARING_M), (0, FOOT_HALF_M)),
        heart_height_m=FLOOR_M,
        viewpoint=Viewpoint((-7.0, 1.8, 25.0), (0.0, 10.2, 0.0)),
    )


def _inside(room: Round) -> Layout:
    half_m, solid = DOOR_M[0] / 2 + PIER_M, []
    for number, bay in enumerate(room.bays):
        corners = [(-half_m, 0, 0), (half_m, 0, 0), (half_m, 0, -RECESS_M), (-half_m, 0, -RECESS_M)]
        left, *others = ((x, z) for x, _, z in bay.outward(corners).tolist())
        # The round ends of these walls are the piers, which turn a rider into one door or the next.
        solid += walls([*others, left], PIER_M, EAVES_M)
        bottom_m = DOOR_M[1] if number in room.doors else -1.0
        solid.append(Wall(left, others[0], PIER_M, bottom_m, EAVES_M))
    outline, near_m = arc(room.radius_m + RECESS_M + 1)[:-1], room.radius_m
    return Layout(
        tuple(solid),
        (slab(outline),),
        (slab(outline, EAVES_M),),
        tuple(Doorway(room.bays[number], *DOOR_M) for number in room.doors),
        way=((0, near_m), (0, 0)),
        viewpoint=Viewpoint(
            (-0.62 * near_m, 2.0, -0.45 * near_m), (0.8 * near_m, 4.8, 0.6 * near_m)
        ),
    )
