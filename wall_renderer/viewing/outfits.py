"""A figure with all that it needs to appear in the park, and the body that it then makes."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from avatars_hanim import Seating, seat, standing_pose
from character_data import ROOT_JOINT, Figure, NamedPose, Pose, Skeleton, skin_matrices
from character_data.rotations import Floats, from_euler, normalised, to_matrix
from park_world import Park
from wall_renderer.drawing.bodies import Body, PosedModel
from wall_renderer.drawing.models import Model, prepare_model, with_lighter_levels
from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import ball, join, lathe
from wall_renderer.viewing.alterations import altered, rigid_mesh

LEAST_HEIGHT_M = 0.3  # a camera cannot come near enough to frame anything smaller


@dataclass(frozen=True, eq=False)
class Outfit:
    model: Model
    height_m: float
    ride: tuple[Seating, Model] | None = None

    @property
    def models(self) -> tuple[Model, ...]:
        return (self.model, self.ride[1]) if self.ride else (self.model,)


@dataclass(frozen=True)
class Stance:
    """The causes of a pose. A figure with no vehicle ignores those of riding, and the reverse."""

    position: Floats
    heading_rad: float
    posed: NamedPose
    time_s: float = 0.0
    look_at: Floats | None = None  # in the figure's own space
    wave_s: float | None = None
    crank_rad: float = 0.0
    ridden_m: float = 0.0
    steer_rad: float = 0.0
    pitch_rad: float = 0.0  # nose up
    lean_rad: float = 0.0  # to the left


def fit_out(figure: Figure, vehicle: str | None = None) -> Outfit:
    """Slow, so not for the frame loop."""
    figure = altered(figure, riding=vehicle is not None)
    height_m = max(float(figure.bounds()[1][1]), LEAST_HEIGHT_M)
    if vehicle is None:
        standing_pose(figure, 0.0)  # The first call works out the figure's stance.
        return Outfit(prepare_model(figure), height_m)
    seating = seat(figure, vehicle)
    return Outfit(prepare_model(figure), height_m, (seating, prepare_model(seating.vehicle)))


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
    skeleton = Skeleton((ROOT_JOINT,), np.array([-1]), np.zeros((1, 3)))
    return fit_out(Figure("stand-in", skeleton, (rigid_mesh(shape, Colour.HAZE),)))


def embody(outfit: Outfit, stance: Stance, park: Park) -> Body:
    figure = outfit.model.figure
    if outfit.ride:
        seating = outfit.ride[0]
        wheel_rad = stance.ridden_m / seating.wheel_radius_m
        own, *others = seating.poses(stance.crank_rad, wheel_rad, stance.steer_rad)
    else:
        own, others = standing_pose(figure, stance.time_s, stance.look_at, stance.wave_s), []
    own = Pose(figure.skeleton.rotations(stance.posed, over=own.rotations), own.root_offset)
    placement = np.eye(4)
    angles_rad = (stance.heading_rad, -stance.pitch_rad, -stance.lean_rad)
    placement[:3, :3], placement[:3, 3] = to_matrix(from_euler(angles_rad, "YXZ")), stance.position
    models = tuple(
        PosedModel(model, placement @ skin_matrices(model.figure.skeleton, pose))
        for model, pose in zip(outfit.models, (own, *others), strict=True)
    )
    x, _, z = stance.position
    here, along_x, along_z = park.ground_height(x + np.array([0, 1, 0]), z + np.array([0, 0, 1]))
    return Body(models, np.array([x, here, z]), normalised((here - along_x, 1.0, here - along_z)))


def forward(heading_rad: float) -> Floats:
    return np.array([math.sin(heading_rad), 0.0, math.cos(heading_rad)])
