"""Small pictures of what lies beyond doors, for those that are not drawn live."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from park_world import PARK_LOCALE, Door
from wall_renderer.drawing.camera import Camera, Pane
from wall_renderer.drawing.sights import camera_beyond, threshold_beyond
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import unit_square
from wall_renderer.gpu.programs import Program, Unit
from wall_renderer.gpu.textures import Target
from wall_renderer.palette import Rgb

LEAST_PX = 12  # a smaller door is one colour
NOTICED_PX = 70  # and a larger one never is, even for a frame
USELESS = 1000.0
SIDES_PX = (32, 64, 128, 192, 256, 384, 512)
MARGIN = 1.35  # a picture shows more than its door did, for the eye to move into
SLIP_PX = 10.0  # it is due once its door has turned by this much,
AGES_AT_PX = 90.0  # or after a second if the door is this large, and far later if it is smaller
FRAME_M = 0.5  # so much is left out beyond the door, whose frame could never be lined up
FORGOTTEN_AFTER_FRAMES = 600
FAR_WALL_M = {True: 30.0, False: 12.0}  # outdoors and in


@dataclass(eq=False)
class Picture:
    door: Door
    pane_number: int
    query: int
    eye: Floats  # from where its door was last seen, in the door's locale
    size_px: float = 0.0  # and how large it looked
    seen_in_frame: int = -1
    asked: bool = False  # the query will tell whether any of it showed
    hidden: bool = False
    target: Target | None = None
    view: Pane | None = None  # that the target holds
    taken_from: Floats | None = None
    taken_s: float = 0.0

    def urgency(self, time_s: float) -> float:
        """It is due from 1 on, and cannot wait above `USELESS`."""
        if self.taken_from is None:
            return USELESS * self.size_px / NOTICED_PX + 1
        moved = math.dist(self.eye, self.taken_from) / math.dist(self.eye, self.door.spot.position)
        if moved > 0.5 and self.size_px > NOTICED_PX:
            return USELESS + self.size_px
        age_s = abs(time_s - self.taken_s)
        worn = moved * self.size_px / SLIP_PX + age_s * (self.size_px / AGES_AT_PX) ** 2
        return USELESS * worn / (worn + USELESS - 1)


class KeptDoors:
    """Each pane has its own picture of each door."""

    def __init__(self) -> None:
        self._kept, self._plain = (Program("door.vert", "door.frag", *f) for f in (["KEPT"], []))
        self._square = unit_square()
        self._pictures: dict[tuple[int, Door], Picture] = {}
        self._frame = 0

    def begin_frame(self) -> None:
        self._frame += 1
        for key, picture in list(self._pictures.items()):
            if picture.asked and gl.glGetQueryObjectuiv(
                picture.query, gl.GL_QUERY_RESULT_AVAILABLE
            ):
                picture.hidden = not gl.glGetQueryObjectuiv(picture.query, gl.GL_QUERY_RESULT)
                picture.asked = False
            if self._frame - picture.seen_in_frame > FORGOTTEN_AFTER_FRAMES:
                gl.glDeleteQueries(1, [self._pictures.pop(key).query])
                if picture.target:
                    picture.target.free()

    def note(self, pane_number: int, view: Pane, doors: Mapping[Door, float]) -> None:
        """These doors show in this frame. Of two views of one, the larger counts."""
        for door, size_rad in doors.items():
            if (size_px := size_rad * view.pixels_per_rad) < LEAST_PX:
                continue
            if not (picture := self._pictures.get((pane_number, door))):
                query = int(np.ravel(gl.glGenQueries(1))[0])
                picture = Picture(door, pane_number, query, view.camera.eye)
                self._pictures[pane_number, door] = picture
            if picture.seen_in_frame < self._frame - 1:
                picture.hidden = False
            if picture.seen_in_frame < self._frame or size_px > picture.size_px:
                picture.eye, picture.size_px = view.camera.eye, size_px
            picture.seen_in_frame = self._frame

    def due(self, time_s: float, most: int) -> list[Picture]:
        """Each has the `view` to draw into its `target`. After a cut there are more than `most`."""
        shown = [
            p for p in self._pictures.values() if p.seen_in_frame == self._frame and not p.hidden
        ]
        ranked = sorted(((each.urgency(time_s), each) for each in shown), key=lambda pair: -pair[0])
        due = [
            picture
            for number, (urgency, picture) in enumerate(ranked)
            if urgency >= (1 if number < most else USELESS)
        ]
        for picture in due:
            _aim(picture)
            picture.taken_from, picture.taken_s = picture.eye, time_s
        return due

    def draw(self, pane_number: int, doors: Mapping[Door, float], glows: Mapping[str, Rgb]) -> None:
        """After what may hide them. A door with no picture yet glows like the locale beyond."""
        plain = []
        for door in doors:
            picture = self._pictures.get((pane_number, door))
            if picture is None or picture.target is None or picture.view is None:
                plain.append(door)
                continue
            picture.target.texture.bind(Unit.IMAGE)
            self._kept.use(
                to_picture=picture.view.matrix @ door.matrix,
                behind_m=(1.4 * FRAME_M, FAR_WALL_M[door.to == PARK_LOCALE]),
            )
            if asks := not picture.asked:
                gl.glBeginQuery(gl.GL_ANY_SAMPLES_PASSED, picture.query)
            self._square.draw_instances(_placed(door)[None])
            if asks:
                gl.glEndQuery(gl.GL_ANY_SAMPLES_PASSED)
            picture.asked = True
        if plain:
            self._plain.use()
            copies = np.array([_placed(door) for door in plain])
            copies[:, 2, :3] = [glows[door.to] for door in plain]
            self._square.draw_instances(copies)


@lru_cache(maxsize=256)
def _placed(door: Door) -> NDArray[np.float32]:
    left, right = door.corners[:2]
    return np.array([(*left, door.height_m), (*(right - left), 0), (0, 0, 0, 0)], dtype=np.float32)


def _aim(picture: Picture) -> None:
    door, centre = picture.door, picture.door.corners.mean(axis=0)
    half_rad = MARGIN * math.hypot(door.width_m, door.height_m) / 2 / math.dist(picture.eye, centre)
    camera = camera_beyond(door, Camera(picture.eye, centre, 2 * math.atan(half_rad)))
    side = next((side for side in SIDES_PX if side >= picture.size_px * MARGIN * 0.9), SIDES_PX[-1])
    picture.view = Pane(camera, 0, 0, side, side, threshold=threshold_beyond(door, FRAME_M))
    if picture.target and picture.target.size != (side, side):
        picture.target.free()
        picture.target = None
    picture.target = picture.target or Target((side, side))
