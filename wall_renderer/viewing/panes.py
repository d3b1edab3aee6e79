"""Shares the wall out: a pane for each of this venue's riders, and a stage while anyone poses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from character_data.easing import ramp
from park_world import Park
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.textures import Size
from wall_renderer.viewing.actors import Actor
from wall_renderer.viewing.cameras import ShoulderCamera, plaza_camera, stage_camera

ViewSetting = Literal["auto", "rider", "stage"]
STAGE_LINGERS_S = 15.0
STAGE_KEEPS_S = 1.0  # so that two characters posed at once do not take turns every frame
STAGE_SHARE = 0.4
STAGE_SLIDES_S = 0.3
MOST_RIDERS = 4
FADES_WITHIN_M, GONE_WITHIN_M = 1.9, 1.2  # from a camera


@dataclass(frozen=True)
class Shot:
    pane: Pane
    subject: Actor | None  # the rider that it follows, or the character on its stage

    def opacity(self, actor: Actor) -> float:
        """Anyone but the subject fades as the camera nears them, before they fill the picture."""
        if actor is self.subject:
            return 1.0
        (x, y, z), eye = actor.position, self.pane.camera.eye
        nearest = (x, min(max(eye[1], y), y + actor.outfit.height_m), z)
        share = (math.dist(eye, nearest) - GONE_WITHIN_M) / (FADES_WITHIN_M - GONE_WITHIN_M)
        return min(max(share, 0.0), 1.0)


class PaneLayout:
    def __init__(self, park: Park, view: ViewSetting) -> None:
        self._park, self._view = park, view
        self._cameras: dict[Actor, ShoulderCamera] = {}
        self._staged: Actor | None = None
        self._opened = 0.0  # how far the stage has slid in, from 0 to 1

    def arrange(
        self,
        riders: Sequence[Actor],
        characters: Sequence[Actor],
        size: Size,
        now_s: float,
        elapsed_s: float,
    ) -> list[Shot]:
        width, height = size
        staged = self._staged = None if self._view == "rider" else self._star(characters, now_s)
        wanted = staged is not None and now_s - staged.handled_at_s < STAGE_LINGERS_S
        slide = elapsed_s / STAGE_SLIDES_S
        self._opened = min(max(self._opened + (slide if wanted else -slide), 0.0), 1.0)
        if staged and (self._view == "stage" or (wanted and not riders)):
            return [self._stage(staged, 0, size, width / height)]
        if not riders or self._view == "stage":
            return [Shot(Pane(plaza_camera(self._park, now_s), 0, 0, width, height), None)]
        gap = max(height // 180, 1)
        stage_width = round(width * STAGE_SHARE * float(ramp(self._opened, 0, 1)))
        if staged is None or stage_width <= gap:
            return self._rides(riders[:MOST_RIDERS], size, gap, elapsed_s)
        left = width - stage_width
        stage = self._stage(staged, left + gap, size, width * STAGE_SHARE / height)
        return [*self._rides(riders[:MOST_RIDERS], (left, height), gap, elapsed_s), stage]

    def _star(self, characters: Sequence[Actor], now_s: float) -> Actor | None:
        """The most recently posed character, or else the first."""
        staged = self._staged
        if staged and staged in characters and now_s - staged.handled_at_s < STAGE_KEEPS_S:
            return staged

        def recency(actor: Actor) -> tuple[float, tuple[int, int]]:
            # Write numbers also order the poses that were made before this wall started.
            writes = (actor.thing.written.get(joint, (0, 0)) for joint in actor.thing.joints)
            return actor.handled_at_s, max(writes, default=(-1, -1))

        return max(characters, key=recency, default=None)

    def _stage(self, actor: Actor, left: int, size: Size, aspect: float) -> Shot:
        heading_rad, height_m = actor.motion.heading_rad, actor.outfit.height_m
        camera = stage_camera(self._park, actor.position, heading_rad, height_m, aspect)
        return Shot(Pane(camera, left, 0, size[0] - left, size[1]), actor)

    def _rides(self, riders: Sequence[Actor], size: Size, gap: int, elapsed_s: float) -> list[Shot]:
        self._cameras = {
            rider: self._cameras.get(rider) or ShoulderCamera(self._park) for rider in riders
        }
        columns = 2 if len(riders) == 4 else len(riders)
        rows = math.ceil(len(riders) / columns)
        shots = []
        for number, rider in enumerate(riders):
            row, column = divmod(number, columns)
            left, right = ((size[0] + gap) * edge // columns for edge in (column, column + 1))
            top, bottom = ((size[1] + gap) * edge // rows for edge in (row, row + 1))
            width, height = max(right - left - gap, 1), max(bottom - top - gap, 1)
            camera = self._cameras[rider].follow(
                rider.position, rider.motion.heading_rad, elapsed_s, width / height
            )
            shots.append(Shot(Pane(camera, left, top, width, height), rider))
        return shots
