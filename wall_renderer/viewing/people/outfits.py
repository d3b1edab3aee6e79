"""A figure with all that it needs to appear in the park, and the bodies that figures then make."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import chain, compress, count, repeat
from operator import attrgetter

import numpy as np

from avatars_hanim import Seating, seat, speak, standing_pose
from avatars_hanim.acting import actor_of
from avatars_hanim.gait import Walker, walking_pose
from avatars_hanim.library import Doing, Layers
from avatars_hanim.posing.sketch import UNMOVED, Posed, Xyz
from character_data import Figure, NamedPose, Pose
from character_data.rotations import Floats, from_euler, identity, to_matrix
from park_world import PARK_LOCALE, Park
from park_world.solids.locale import Locale
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.figures.bodies import Bodies, Troupe
from wall_renderer.drawing.figures.models import Model, prepare_model, with_lighter_levels
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import ball, join, lathe
from wall_renderer.viewing.people.alterations import altered, headless, rigid_figure, solidified

LEAST_HEIGHT_M = 0.3  # a camera cannot come near enough to frame anything smaller
SEAT_DROP = 0.35  # in heights of the figure: no seat is further from its standing hips
ACTS_WITHIN = 0.7  # of the same: no action takes them further
PAST_DOOR_M = 0.6  # dead reckoning takes a body this far in before it changes locale
_NOWHERE = (math.nan,) * 3
_PELVIS, _DOING = attrgetter("pelvis"), attrgetter("doing")
_ATTITUDE = attrgetter("heading_rad", "pitch_rad", "lean_rad", "scale")


@dataclass(frozen=True, eq=False)
class Outfit:
    model: Model
    height_m: float
    ride: tuple[Seating, Model] | None = None

    @property
    def models(self) -> tuple[Model, ...]:
        return (self.model, self.ride[1]) if self.ride else (self.model,)


# Not frozen: a crowd makes hundreds a frame, and that costs five times more.
@dataclass(slots=True)
class Stance:
    """The causes of a pose. A figure with no vehicle ignores those of riding, and the reverse."""

    position: Floats
    heading_rad: float
    posed: NamedPose
    time_s: float = 0.0
    look_at: Floats | None = None  # in the figure's own space
    wave_s: float | None = None
    pelvis: Xyz = UNMOVED  # metres from where it stands, in its own space
    crank_rad: float = 0.0
    ridden_m: float = 0.0
    steer_rad: float = 0.0
    pitch_rad: float = 0.0  # nose up
    lean_rad: float = 0.0  # to the left
    locale: str = PARK_LOCALE
    scale: float = 1.0
    opacities: Mapping[Pane, float] = field(default_factory=dict)  # solid in any other pane
    seen_from_within: Pane | None = None  # the pane that looks through its eyes
    casts_shadow: bool = True
    mouth: float = 0.0  # how far its voice has it open, up to 1
    walker: Walker | None = None  # with none, it stands
    layers: Layers | None = None  # with `doing`, while it acts or is in someone's fingers
    doing: Doing | None = None


def fit_out(figure: Figure, vehicle: str | None = None) -> Outfit:
    """Slow, so not for the frame loop."""
    figure = altered(figure, riding=vehicle is not None)
    height_m = max(float(figure.bounds()[1][1]), LEAST_HEIGHT_M)
    if vehicle is None:
        standing_pose(figure, 0.0)  # Each first call measures the figure.
        actor_of(figure)
        Walker(figure)
        return Outfit(prepare_model(figure), height_m)
    seating = seat(figure, vehicle)
    return Outfit(prepare_model(figure), height_m, (seating, prepare_model(seating.vehicle)))


def fit_out_model(figure: Figure) -> Outfit:
    """For a thing and not a person: it keeps its size, its origin and its pose."""
    model = prepare_model(solidified(figure))
    return Outfit(model, max(float(model.box[1, 1]), LEAST_HEIGHT_M))


def lighten(outfit: Outfit) -> Outfit:
    """The same, with lighter meshes for a distance. Far slower than `fit_out`."""
    ride = (outfit.ride[0], with_lighter_levels(outfit.ride[1])) if outfit.ride else None
    return replace(outfit, model=with_lighter_levels(outfit.model), ride=ride)


@cache
def stand_in() -> Outfit:
    """A pale game piece, for a figure that has not arrived."""
    profile = [(0, 0), (0.3, 0.0), (0.3, 0.12), (0.17, 0.45), (0.22, 1.1), (0.17, 1.32), (0, 1.4)]
    shape = join(
        [lathe(profile, Colour.CREAM, 16, smooth=True), ball(0.17, Colour.CREAM, 16).at(y=1.54)]
    )
    return fit_out_model(rigid_figure("stand-in", shape, Colour.HAZE.bytes))


@lru_cache(maxsize=64)
def pin(colour: tuple[int, int, int]) -> Outfit:
    """A map pin, one metre tall, that stands on its point."""
    round_the_head = np.linspace(-0.5, np.pi / 2, 6)
    head = 0.27 * np.column_stack([np.cos(round_the_head), np.sin(round_the_head)]) + (0, 0.73)
    shape = lathe([(0, 0), (0.075, 0.3), *map(tuple, head)], Colour.CREAM, 10, smooth=True)
    return fit_out_model(rigid_figure("pin", shape, colour))


def embody(wearers: Sequence[tuple[Outfit, Stance]], park: Park | None) -> Bodies:
    """All who wear one outfit in one locale are posed at once. Its members count the wearers."""
    groups: dict[tuple[Outfit, str, bool, bool], list[int]] = defaultdict(list)
    for number, (outfit, stance) in enumerate(wearers):
        groups[outfit, stance.locale, stance.casts_shadow, not stance.walker].append(number)
    locales = park.locales if park else {}
    if not wearers:
        return Bodies((), locales)
    members: dict[int, tuple[Troupe, int]] = {}
    troupes, placements = [], placements_of([stance for _, stance in wearers])
    for (outfit, locale, casts_shadows, _), numbers in groups.items():
        stances = [wearers[number][1] for number in numbers]
        wander_m = SEAT_DROP * outfit.height_m if outfit.ride else _wander_m(outfit, stances)
        poses = partial(_poses, outfit, stances)
        troupe = Troupe.posed(outfit.models, placements[numbers], poses, wander_m)
        troupe = replace(troupe, locale=locale, casts_shadows=casts_shadows)
        members.update(zip(numbers, zip(repeat(troupe), count()), strict=False))
        for each in _as_panes_show(troupe, stances):
            troupes.append(each)
            if locale in locales:
                troupes += beyond_doors(each, locales[locale])
    return Bodies(tuple(troupes), locales, members)


def _poses(outfit: Outfit, stances: Sequence[Stance]) -> list[Pose]:
    figure = outfit.model.figure
    if outfit.ride:
        seating = outfit.ride[0]
        crank_rad, ridden_m, steer_rad = np.array(
            [(each.crank_rad, each.ridden_m, each.steer_rad) for each in stances]
        ).T
        poses = list(seating.poses(crank_rad, ridden_m / seating.wheel_radius_m, steer_rad))
    elif outfit.model.is_rigid:
        poses = [Pose(identity(len(stances), 1))]
    else:
        times_s, waves_s = [s.time_s for s in stances], [s.wave_s or 0.0 for s in stances]
        looks_at = None
        if any(each.look_at is not None for each in stances):
            looks_at = np.array([_NOWHERE if s.look_at is None else s.look_at for s in stances])
        if walkers := [each.walker for each in stances if each.walker]:
            poses = [walking_pose(figure, walkers, times_s, looks_at, waves_s)]
        else:
            poses = [standing_pose(figure, times_s, looks_at, waves_s)]
    rotations, offsets = poses[0].rotations, np.zeros((len(stances), 3)) + poses[0].root_offset
    for row, stance in enumerate(stances):
        if stance.layers and stance.doing:
            under = Pose(rotations[row], offsets[row]), Posed(stance.posed, stance.pelvis)
            pose = stance.layers.over(figure, *under, stance.doing, stance.time_s)
            rotations[row], offsets[row] = pose.rotations, pose.root_offset
        else:
            if stance.posed:
                rotations[row] = figure.skeleton.rotations(stance.posed, over=rotations[row])
            if stance.pelvis != UNMOVED:
                offsets[row] += stance.pelvis
        if stance.mouth:
            speak(figure, rotations[row], stance.mouth)
    return [Pose(rotations, offsets), *poses[1:]]


def _wander_m(outfit: Outfit, stances: Sequence[Stance]) -> float:
    acting_m = ACTS_WITHIN * outfit.height_m if any(map(_DOING, stances)) else 0.0
    if stances[0].walker:
        acting_m += max(each.walker.wander_m for each in stances if each.walker)
    return acting_m + max(math.hypot(*pelvis) for pelvis in set(map(_PELVIS, stances)))


def placements_of(stances: Sequence[Stance]) -> Floats:
    causes = chain.from_iterable(map(_ATTITUDE, stances))
    rows = np.fromiter(causes, np.float64).reshape(-1, 4)
    placements = np.zeros((len(stances), 4, 4))
    turns = to_matrix(from_euler(rows[:, :3] * (1, -1, -1), "YXZ"))
    placements[:, :3, :3] = turns * rows[:, 3, None, None]
    placements[:, :3, 3], placements[:, 3, 3] = [each.position for each in stances], 1.0
    return placements


def _as_panes_show(troupe: Troupe, stances: Sequence[Stance]) -> Iterator[Troupe]:
    """Whoever is seen from within is replaced, in that pane, by a double with no head."""
    opacities: dict[Pane, Floats] = defaultdict(lambda: np.ones(len(stances)))
    for row, stance in enumerate(stances):
        for pane, opacity in stance.opacities.items():
            opacities[pane][row] = opacity
        if own := stance.seen_from_within:
            double = headless(troupe.picked(np.array([row])))
            shown = {own: opacities[own][[row]]}
            yield replace(double, casts_shadows=False, opacities=shown, opacity=0.0)
            opacities[own][row] = 0.0
    yield replace(troupe, opacities=dict(opacities)) if opacities else troupe


def beyond_doors(troupe: Troupe, locale: Locale) -> Iterator[Troupe]:
    """A body in a doorway is in both locales."""
    if not locale.doors or troupe.models[0].is_rigid:
        return
    feet, radii_m = troupe.placements[:, :3, 3], troupe.spheres[:, 3]
    middles, half_widths_m = _doorways(locale)
    apart_m = np.abs(feet[:, None, ::2] - middles).max(axis=-1) - radii_m[:, None]
    for door in compress(locale.doors, apart_m.min(axis=0) < half_widths_m):
        x, y, z = door.spot.inward(feet).T
        within = (np.abs(x) < door.width_m / 2) & (y > -PAST_DOOR_M) & (y < door.height_m)
        if len(rows := (within & (z > -PAST_DOOR_M) & (z < radii_m)).nonzero()[0]):
            yield troupe.picked(rows).carried(door.matrix, door.to)


@lru_cache(maxsize=16)
def _doorways(locale: Locale) -> tuple[Floats, Floats]:
    rows = np.array([(*door.spot.xz, door.width_m / 2) for door in locale.doors])
    return rows[:, :2], rows[:, 2]
