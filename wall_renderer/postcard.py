"""Pictures of the living park, with no hub."""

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
from wall_renderer.gpu.api import WallError
from wall_renderer.gpu.offscreen import Offscreen
from wall_renderer.gpu.textures import Size
from wall_renderer.viewing.items.loose import with_playthings
from wall_renderer.viewing.items.opening import as_it_opens
from wall_renderer.viewing.items.pieces import with_pieces
from wall_renderer.viewing.people.extras import extras
from wall_renderer.viewing.people.outfits import embody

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

    def picture(
        self, camera: Camera, hour: float = DAY_HOUR, bodies: Bodies = NOBODY
    ) -> Image.Image:
        self._screen.make_current()
        pane = Pane(camera, 0, 0, *self._size)
        self._renderer.draw(Scene(self._size, 0.0, (pane,), bodies, hour=hour, complete=True))
        return self._renderer.target.picture()

    def place(
        self, place: str | Place, hour: float = DAY_HOUR, outside: bool = False
    ) -> Image.Image:
        """From its viewpoint or its building's, with riders, and residents or some of the cast."""
        place = _known(self._park, place)
        if outside and place.locale != PARK_LOCALE:
            camera = self.camera(outside_viewpoint(self._park, place.site))
        else:
            camera = self.camera(place.viewpoint, place.locale)
        park, (wearers, pieces) = self._park, as_it_opens(self._park, place)
        residents = [stance.position for _, stance in wearers if stance.locale == camera.locale]
        wearers += extras(park, place, Pane(camera, 0, 0, *self._size), residents)
        bodies = with_pieces(embody(wearers, park), [stance for _, stance in wearers], pieces, park)
        return self.picture(camera, hour, with_playthings(bodies, park))

    def camera(self, viewpoint: Viewpoint, locale: str = PARK_LOCALE) -> Camera:
        fov_rad = fov_y_rad(self._size[0] / self._size[1])
        return Camera(np.array(viewpoint.eye), np.array(viewpoint.target), fov_rad, locale)

    def close(self) -> None:
        self._screen.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def park_picture(
    park: Park,
    place: str | Place,
    size: Size = (1280, 720),
    hour: float = DAY_HOUR,
    outside: bool = False,
) -> Image.Image:
    place = _known(park, place)
    with Photographer(park, size) as photographer:
        return photographer.place(place, hour, outside)


def _known(park: Park, place: str | Place) -> Place:
    if isinstance(place, Place):
        return place
    if place not in park.places:
        known = ", ".join(park.places)
        raise WallError(f"the park has no place called {place!r}. Known: {known}.")
    return park.places[place]
