"""Posed figures, placed in the world: as arrays, one row for each body."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from character_data import Pose, crowd_matrices, joint_positions
from character_data.rotations import Floats
from character_data.skeleton import Indices
from park_world import PARK_LOCALE
from park_world.solids.locale import Locale
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.models import Model

Matrices = NDArray[np.float32]  # (joints, bodies, 3, 4), from the figure at rest to the world


@dataclass(frozen=True, eq=False)
class PosedModel:
    model: Model
    matrices: Floats  # (joints, 3, 4)

    @cached_property
    def joints(self) -> Floats:
        return joint_positions(self.model.figure.skeleton, self.matrices)


@dataclass(frozen=True, eq=False)
class Troupe:
    """Bodies in one locale that are made of the same models: a figure, and maybe its vehicle."""

    models: tuple[Model, ...]
    matrices: tuple[Matrices, ...]  # for each model
    placements: Floats  # (bodies, 4, 4), with a uniform scale
    locale: str = PARK_LOCALE
    casts_shadows: bool = True
    opacities: Mapping[Pane, Floats] = field(default_factory=dict)  # (bodies,)
    opacity: float = 1.0  # in any other pane

    @classmethod
    def posed(cls, models: Sequence[Model], poses: Sequence[Pose], placements: Floats) -> "Troupe":
        """Each model has a pose for every body, or one for all."""
        matrices = (
            crowd_matrices(model.figure.skeleton, pose, placements)
            for model, pose in zip(models, poses, strict=True)
        )
        return cls(tuple(models), tuple(matrices), placements)

    def __len__(self) -> int:
        return len(self.placements)

    @cached_property
    def scales(self) -> Floats:
        return np.asarray(np.linalg.norm(self.placements[:, :3, 0], axis=1))

    @cached_property
    def spheres(self) -> Floats:
        """`(bodies, 4)`: a centre and a radius that hold all of a body, whatever its pose."""
        centres = [
            matrices[0] @ (*model.centre, 1.0)
            for model, matrices in zip(self.models, self.matrices, strict=True)
        ]
        radii_m = self.models[0].radius_m * self.scales
        for model, centre in zip(self.models[1:], centres[1:], strict=True):
            apart_m = np.linalg.norm(centre - centres[0], axis=1)
            radii_m = np.maximum(radii_m, apart_m + model.radius_m * self.scales)
        return np.column_stack([centres[0], radii_m])

    def member(self, row: int, model: int = 0) -> PosedModel:
        return PosedModel(self.models[model], self.matrices[model][:, row].astype(np.float64))

    def picked(self, rows: Indices) -> "Troupe":
        return replace(
            self,
            matrices=tuple(matrices[:, rows] for matrices in self.matrices),
            placements=self.placements[rows],
            opacities={pane: each[rows] for pane, each in self.opacities.items()},
        )

    def carried(self, matrix: Floats, locale: str) -> "Troupe":
        """The same bodies, in the coordinates of another locale."""
        turn, shift = matrix[:3, :3], matrix[:3, 3:] * (0, 0, 0, 1)
        matrices = tuple((turn @ each + shift).astype(np.float32) for each in self.matrices)
        return replace(self, matrices=matrices, placements=matrix @ self.placements, locale=locale)


@dataclass(frozen=True, eq=False)
class Bodies:
    """Everybody in a scene. Shadows fall on the ground of `locales`, or else at a body's feet."""

    troupes: tuple[Troupe, ...] = ()
    locales: Mapping[str, Locale] = field(default_factory=dict)
    members: Mapping[int, tuple[Troupe, int]] = field(default_factory=dict)

    def posed(self, number: int) -> PosedModel:
        """The figure of the body that has this number in `members`."""
        troupe, row = self.members[number]
        return troupe.member(row)


NOBODY = Bodies()
