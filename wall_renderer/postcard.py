"""Still pictures of the park, with no window."""

from typing import Self

import numpy as np
from PIL import Image

from park_world import PARK_LOCALE, Park, Place, Viewpoint
from wall_renderer.cameras.lens import fov_y_rad
from wall_renderer.cameras.outlooks import outside_viewpoint
from wall_renderer.drawing.camera import Camera, Pane
from wall_renderer.drawing.figures.bodies import NOBODY, Bodies
from wall_renderer.drawing.renderer import Renderer
from wall_renderer.drawing.scene import BEST, Quality, Scene
from wall_renderer.gpu.offscreen import Offscreen
from wall_renderer.gpu.textures import Size

DAY_HOUR, NIGHT_HOUR = 15.5, 21.5


class Photographer:
    """Takes any number of pictures with one renderer, in an OpenGL context of its own."""

    def __init__(self, park: Park, size: Size = (1280, 720), quality: Quality = BEST) -> None:
        self._park, self._size, self._screen = park, size, Offscreen()
        try:
            self._renderer = Renderer(park, quality, size)
        except BaseException:
            self.close()
            raise

    def draw(self, scene: Scene) -> Image.Image:
        self._screen.make_current()
        self._renderer.draw(scene)
        return self._renderer.target.picture()

    def picture(
        self, camera: Camera, hour: float = DAY_HOUR, bodies: Bodies = NOBODY
    ) -> Image.Image:
        pane = Pane(camera, 0, 0, *self._size)
        return self.draw(Scene(self._size, 0.0, (pane,), bodies, hour=hour, complete=True))

    def pane_at(self, place: Place, *, outside: bool = False) -> Pane:
        """From its viewpoint, or its building's."""
        if outside and place.locale != PARK_LOCALE:
            return Pane(self.camera(outside_viewpoint(self._park, place.site)), 0, 0, *self._size)
        return Pane(self.camera(place.viewpoint, place.locale), 0, 0, *self._size)

    def camera(self, viewpoint: Viewpoint, locale: str = PARK_LOCALE) -> Camera:
        fov_rad = fov_y_rad(self._size[0] / self._size[1])
        return Camera(np.array(viewpoint.eye), np.array(viewpoint.target), fov_rad, locale)

    def close(self) -> None:
        self._screen.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
