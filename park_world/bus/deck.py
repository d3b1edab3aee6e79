"""A bus's dimensions. Its origin is on the ground under it when it has landed, and it faces +Z."""

from park_world.things import Xyz

HALF_WIDTH_M = 1.9
TAIL_M, NOSE_M = -4.2, 6.0
DECK_M, ROOF_M, TOP_M = 0.85, 3.55, 4.6
RAMP_M = 3.6
RAMP_FOOT_M = TAIL_M - RAMP_M
RAMP_TAKES_S = 2.0
GIVES_WAY_M = 3.0  # how high it waits over anyone who is where it lands

# Those who board first get the front row.
SEATS: dict[str, Xyz] = {
    f"seat-{2 * row + column + 1}": (x, DECK_M, z)
    for row, z in enumerate((1.7, -0.6, -2.9))
    for column, x in enumerate((1.1, -1.1))
}
GUIDE, GUIDE_AT = "guide", (0.0, DECK_M, 3.6)
