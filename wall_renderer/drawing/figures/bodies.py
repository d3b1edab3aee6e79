"""Posed figures, placed in the world: as arrays, one row for each body."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from character_data import Pose, crowd_matrices, joint_positions
from character_data.rotations import Floats
from character_data.skeleton import Indices
from park_world import PARK_LOCALE
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.figures.draping import Ground
from wall_renderer.drawing.figures.models import Model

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
    """Bodies in one locale that are made of the same models: a figure, and maybe its vehicle.

    Their poses are worked out when first asked for, so a troupe that nobody sees costs little.
    """

    models: tuple[Model, ...]
    placements: Floats  # (bodies, 4, 4), with a uniform scale
    matrices: Callable[[], tuple[Matrices, ...]]  # for each model; it keeps its answer
    wander_m: float  # how far a pose may carry a root from where it rests
    locale: str = PARK_LOCALE
    casts_shadows: bool = True
    opacities: Mapping[Pane, Floats] = field(default_factory=dict)  # (bodies,)
    opacity: float = 1.0  # in any other pane

    @classmethod
    def posed(
        cls,
        models: tuple[Model, ...],
        placements: Floats,
        poses: Callable[[], Sequence[Pose]],
        wander_m: float,
    ) -> "Troupe":
        """Each model has a pose for every body, or one for all."""

        def matrices() -> tuple[Matrices, ...]:
            return tuple(
                crowd_matrices(model.figure.skeleton, pose, placements)
                for model, pose in zip(models, poses(), strict=True)
            )

        return cls(models, placements, cache(matrices), wander_m)

    def __len__(self) -> int:
        return len(self.placements)

    @cached_property
    def ball(self) -> tuple[float, ...]:
        """A centre and a radius, in a body's own space, that hold all of it whatever its pose."""
        centre = self.models[0].centre.tolist()
        radius_m = max(math.dist(centre, each.centre) + each.radius_m for each in self.models)
        return *centre, radius_m + self.wander_m

    @cached_property
    def spheres(self) -> Floats:
        return placed_balls(self.placements, np.array([self.ball]))[0]

    def member(self, row: int, model: int = 0) -> PosedModel:
        return PosedModel(self.models[model], self.matrices()[model][:, row].astype(np.float64))

    def changed(self, change: Callable[[Matrices, int], Matrices]) -> "Troupe":
        """`change` is given each model's matrices and number, when they are needed."""
        return replace(self, matrices=cache(lambda: tuple(map(change, self.matrices(), count()))))

    def picked(self, rows: Indices) -> "Troupe":
        return replace(
            self.changed(lambda matrices, _: matrices[:, rows]),
            placements=self.placements[rows],
            opacities={pane: each[rows] for pane, each in self.opacities.items()},
        )

    def carried(self, matrix: Floats, locale: str) -> "Troupe":
        """The same bodies, in the coordinates of another locale."""
        turn, shift = matrix[:3, :3], matrix[:3, 3:] * (0, 0, 0, 1)
        moved = self.changed(lambda matrices, _: (turn @ matrices + shift).astype(np.float32))
        return replace(moved, placements=matrix @ self.placements, locale=locale)


def placed_balls(placements: Floats, balls: Floats) -> tuple[Floats, Floats]:
    """`(bodies, 4)` centres and radii in the world, and each body's scale."""
    turns = placements[:, :3, :3]
    scales = np.sqrt(np.einsum("br,br->b", turns[..., 0], turns[..., 0]))
    centres = placements[:, :3, 3] + (turns @ balls[:, :3, None])[..., 0]
    return np.column_stack([centres, balls[:, 3] * scales]), scales


@dataclass(frozen=True, eq=False)
class Bodies:
    """Everybody in a scene. Shadows fall on their locale's ground, or else at a body's feet."""

    troupes: tuple[Troupe, ...] = ()
    grounds: Mapping[str, Ground] = field(default_factory=dict)
    members: Mapping[int, tuple[Troupe, int]] = field(default_factory=dict)

    def posed(self, number: int) -> PosedModel:
        """The figure of the body that has this number in `members`."""
        troupe, row = self.members[number]
        return troupe.member(row)

    def joined(self, troupes: Iterable[Troupe]) -> "Bodies":
        """With more troupes, whose bodies are not among its `members`."""
        return replace(self, troupes=(*self.troupes, *troupes))


NOBODY = Bodies()
