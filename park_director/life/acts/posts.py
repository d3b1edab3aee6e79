"""Who performs, and where each belongs. A park without an act's place does not have the act."""

from collections.abc import Iterator
from dataclasses import dataclass

from network_layer import derived_id
from park_director.crowd.stages import RING_XZ
from park_director.life.cast import Look, Person
from park_world import Park, Place, Spot
from park_world.plans.kit import facing
from park_world.plans.places import ball_field, central_plaza, outer_space
from park_world.things import as_xyz

ACROBAT, BALLPLAYER, ASTRONAUT = "acrobat", "ballplayer", "astronaut"
SORTS = {
    ACROBAT: "Tumbles in the plaza.",
    BALLPLAYER: "Plays on the ball field.",
    ASTRONAUT: "Floats beside the road in outer space.",
}
PLACES = {ACROBAT: "central-plaza", BALLPLAYER: "ball-field", ASTRONAUT: "outer-space"}  # kinds
BATTERS = tuple(f"batter {number}" for number in (1, 2, 3, 4))

# In the plaza's own coordinates. All are clear of the tour, and of the stands that characters take.
RING = facing(RING_XZ, (-3.0, -13.0), central_plaza.FLOOR_M)
AUDIENCE = tuple(
    facing(xz, RING.xz, central_plaza.FLOOR_M)
    for xz in ((-6.6, -0.5), (-3.2, 1.2), (3.4, -3.2), (-8.4, -4.6))
)
# Metres along the road and to its left: clear of its hoops, and of the belts of asteroids.
_BESIDE_THE_ROAD = ((14, 5.2), (21, -5.2), (80, -5.2), (116, -5.2), (156, 5.2), (260, 5.2))
_ALOFT_M = 2.0
ROAMS_M = (0.6, 0.9, 3.0)  # from an astronaut's post: across the road, up, and along
_FIELDING, _BATTING = Look("student", "#c2455d"), Look("runner", "#f2b134")


@dataclass(frozen=True)
class Post:
    person: Person
    part: str  # such as "pitcher"
    locale: str
    spot: Spot

    @property
    def floats(self) -> bool:
        return self.person.sorts[0] == ASTRONAUT


def place_of(park: Park, sort: str) -> Place | None:
    return next((p for p in park.places.values() if p.site.plan.kind == PLACES[sort]), None)


def posts_of(park: Park, sort: str) -> Iterator[Post]:
    if (place := place_of(park, sort)) is None:
        return
    for part, look, scale, spot in _parts(sort, place):
        name = part.replace("-", " ").capitalize()
        who = Person(derived_id("act", part), name, (sort,), look, scale)
        yield Post(who, part, place.locale, spot)


def _parts(sort: str, place: Place) -> Iterator[tuple[str, Look, float, Spot]]:
    origin, spots = place.site.spot, place.site.plan.outside.spots
    if sort == ACROBAT:
        yield ACROBAT, Look("runner", "#d6249f"), 1.0, origin.carry(RING)
    elif sort == ASTRONAUT:
        for number, (along_m, left_m) in enumerate(_BESIDE_THE_ROAD, 1):
            beside = outer_space.road().spot(along_m, left_m)
            spot = Spot(as_xyz(beside.outward((0, _ALOFT_M, 0))), beside.heading_rad + 3.14)
            yield f"{ASTRONAUT} {number}", Look(ASTRONAUT), 1.2, spot
    else:
        for number, part in enumerate(ball_field.FIELDERS):
            spot = spots[part]
            if part == "catcher":
                spot = facing(spot.xz, ball_field.MOUND, ball_field.FIELD_M)
            yield part, _FIELDING, 0.96 + 0.04 * (number % 3), origin.carry(spot)
        for number, part in enumerate(BATTERS):
            xz = ball_field.on_field(-3.0, 3.0 + 1.3 * number)
            spot = facing(xz, ball_field.MOUND, ball_field.FIELD_M)
            yield part, _BATTING, 0.95 + 0.03 * number, origin.carry(spot)
