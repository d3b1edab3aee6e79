"""Posed figures, placed in the world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from character_data import joint_positions
from character_data.rotations import Y_AXIS, Floats
from park_world import PARK_LOCALE
from wall_renderer.drawing.camera import Pane
from wall_renderer.drawing.models import Model


@dataclass(frozen=True, eq=False)
class PosedModel:
    model: Model
    matrices: Floats  # (joints, 4, 4), from the figure at rest to the world

    @cached_property
    def joints(self) -> Floats:
        return joint_positions(self.model.figure.skeleton, self.matrices)


@dataclass(frozen=True, eq=False)
class Body:
    """What casts one shadow: a figure, or a figure and its vehicle."""

    models: tuple[PosedModel, ...]
    foot: Floats  # the point on the ground below it
    ground_normal: Floats = field(default_factory=lambda: np.array(Y_AXIS))
    opacities: Mapping[Pane, float] = field(default_factory=dict)  # solid in any other pane
    locale: str = PARK_LOCALE

    @cached_property
    def extent(self) -> tuple[Floats, Floats]:
        """Every joint, and how far the skin reaches from it."""
        joints = np.concatenate([posed.joints for posed in self.models])
        return joints, np.concatenate([posed.model.reach_m for posed in self.models])

    @cached_property
    def sphere(self) -> tuple[Floats, float]:
        """A centre and a radius that hold all of it."""
        joints, reach_m = self.extent
        centre = (joints.min(axis=0) + joints.max(axis=0)) / 2
        return centre, max(float((np.linalg.norm(joints - centre, axis=1) + reach_m).max()), 0.01)
