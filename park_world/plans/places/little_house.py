"""A thatched cottage in a fenced garden. Its one room is a little bigger than its outside."""

import math

from park_world.curves import Xz
from park_world.plans.kit import post, rectangle, slab, walls
from park_world.plans.plan import Doorway, Layout, Plan, Planting, Wall
from park_world.things import Plant, Prop, PropKind, Spot, Surface, Viewpoint

CLEARING_M = 14.0
FLOOR_M = 0.04
DOOR_WIDTH_M, DOOR_HEIGHT_M = 2.6, 3.0
HALF_M, FRONT_Z, BACK_Z, EAVES_M = 5.2, -2.0, -9.0, 3.5
WALK_HALF_M = 1.6
GARDEN_HALF_M, GARDEN_Z, GATE_HALF_M = 12.5, 10.0, 2.0
FENCES = tuple(
    [
        (side * GATE_HALF_M, GARDEN_Z),
        (side * GARDEN_HALF_M, GARDEN_Z),
        (side * GARDEN_HALF_M, -5.5),
        (side * HALF_M, -5.5),
    ]
    for side in (-1, 1)
)
WELL, WELL_M = (-7.2, 4.0), 1.0
BED = ((8.6, 1.5), (12.3, 9.8))  # of vegetables: its least and greatest corners
HENS = ((7.7, 3.4), (7.3, 6.6), (-5.7, 5.4))
LINE = ((-11.8, -1.2), (-6.4, -4.6))  # the posts of the washing line

# Inside, the door is at the origin and the room lies along -Z.
ROOM_HALF_M, ROOM_DEPTH_M, ROOM_EAVES_M, ROOM_RIDGE_M = 5.8, 10.4, 3.4, 5.8
RUG = (0.0, -4.9)
# Each piece stands against a wall: its middle, which way it faces, and half its width and depth.
FURNITURE: dict[str, tuple[Spot, Xz]] = {
    "hearth": (Spot((0.0, FLOOR_M, -9.9), 0.0), (1.6, 0.5)),
    "bed": (Spot((-4.4, FLOOR_M, -9.0), 0.0), (1.2, 1.3)),
    "armchair": (Spot((2.7, FLOOR_M, -9.0), -0.6), (0.55, 0.5)),
    "bookcase": (Spot((4.5, FLOOR_M, -10.1), 0.0), (1.1, 0.25)),
    "clock": (Spot((-2.4, FLOOR_M, -10.1), 0.0), (0.3, 0.22)),
    "table": (Spot((4.85, FLOOR_M, -6.3), -math.pi / 2), (1.5, 0.75)),
    "stove": (Spot((5.25, FLOOR_M, -2.6), -math.pi / 2), (1.5, 0.45)),
    "dresser": (Spot((-5.4, FLOOR_M, -5.9), math.pi / 2), (1.1, 0.32)),
    "piano": (Spot((-5.3, FLOOR_M, -1.6), math.pi / 2), (0.9, 0.42)),
    "rocking-horse": (Spot((3.3, FLOOR_M, -0.7), -math.pi / 2), (0.25, 0.8)),
    "coats": (Spot((-2.1, FLOOR_M, -0.25), math.pi), (0.45, 0.25)),
    "logs": (Spot((1.95, FLOOR_M, -9.95), 0.0), (0.28, 0.26)),
    "lemon-tree": (Spot((5.1, FLOOR_M, -8.6), 0.0), (0.36, 0.36)),
}


def _either_side(door_z: float, half_m: float, back_z: float, top_m: float) -> list[Wall]:
    jamb_m = DOOR_WIDTH_M / 2 + 0.15
    corners = [(half_m, door_z), (half_m, back_z), (-half_m, back_z), (-half_m, door_z)]
    return walls([(jamb_m, door_z), *corners, (-jamb_m, door_z)], 0.15, top_m)


def _outside() -> Layout:
    solid = [
        *_either_side(FRONT_Z, HALF_M, BACK_Z, 8.0),
        *(wall for fence in FENCES for wall in walls(fence, 0.1, 1.1)),
        *walls(rectangle(*BED), 0.1, 0.6),
        *walls(LINE, 0.1, 2.6),
        *(post(hen, 0.25, 0.6) for hen in HENS),
        post(WELL, WELL_M, 3.0),
    ]
    walk = rectangle((-WALK_HALF_M, FRONT_Z - 1.5), (WALK_HALF_M, CLEARING_M))[:-1]
    well = Spot((WELL[0] + 1.5, 0.0, WELL[1] + 0.4), 0.9)
    return Layout(
        tuple(solid),
        (slab(walk, FLOOR_M),),
        doorways=(Doorway(Spot((0.0, FLOOR_M, FRONT_Z), 0.0), DOOR_WIDTH_M, DOOR_HEIGHT_M),),
        way=((0.0, CLEARING_M), (0.0, FRONT_Z)),
        heart_height_m=FLOOR_M,
        stands=(Spot((2.6, 0.0, 0.2), -0.3), well, Spot((7.8, 0.0, 5.0), 1.4)),
        spots={"well": well},
        viewpoint=Viewpoint((1.0, 2.6, 15.5), (-0.5, 4.2, -3.0)),
    )


def _inside() -> Layout:
    solid = _either_side(0.0, ROOM_HALF_M, -ROOM_DEPTH_M, ROOM_RIDGE_M)
    spots = {}
    for name, (spot, (half_m, deep_m)) in FURNITURE.items():
        x, z = half_m - 0.1, deep_m - 0.1
        corners = spot.outward(
            [(across, 0, along) for across, along in rectangle((-x, -z), (x, z))]
        )
        solid += walls([(x, z) for x, _, z in corners.tolist()], 0.1, 2.0)
        spots[name] = spot.carry(Spot((0.0, 0.0, deep_m + 0.5), math.pi))
    room = rectangle((-ROOM_HALF_M, -ROOM_DEPTH_M), (ROOM_HALF_M, 1.5))[:-1]
    return Layout(
        tuple(solid),
        (slab(room, FLOOR_M, Surface.BOARDS),),
        (slab(room, ROOM_EAVES_M),),
        (Doorway(Spot((0.0, FLOOR_M, 0.0), math.pi), DOOR_WIDTH_M, DOOR_HEIGHT_M),),
        way=((0.0, 0.0), RUG),
        heart_height_m=FLOOR_M,
        stands=(Spot((1.5, FLOOR_M, -8.6), -0.2), Spot((4.2, FLOOR_M, -4.4), -1.0)),
        spots=spots,
        viewpoint=Viewpoint((-2.4, 1.75, -0.9), (1.0, 1.5, -9.0)),
    )


def plan() -> Plan:
    trees = (
        Planting(Plant.CHERRY, (9.6, -8.6), 1.25),
        Planting(Plant.OAK, (-10.0, -10.5), 1.4),
        Planting(Plant.BIRCH, (4.0, -12.4), 1.5),
        Planting(Plant.MAPLE, (-3.0, -12.8), 1.4),
    )
    shrubs = (Planting(Plant.AZALEA, xz, 1.3) for xz in ((6.2, -4.4), (11.4, -4.4), (-11.5, 9.0)))
    return Plan(
        "little-house",
        "Little House",
        (CLEARING_M, CLEARING_M),
        _outside(),
        _inside(),
        gates=(Spot((0.0, 0.0, CLEARING_M), 0.0),),
        props=(Prop(PropKind.BENCH, (-3.3, FRONT_Z + 0.6)),),
        plants=(*trees, *shrubs),
        setting="wood",
    )
