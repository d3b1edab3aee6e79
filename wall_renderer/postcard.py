"""One picture of the living park, with no hub."""

import math
from contextlib import closing

import numpy as np
from PIL import Image

from avatars_hanim import WAVE_S, cast_figure, cast_names
from park_world import Park, Place
from wall_renderer.drawing.bodies import Body
from wall_renderer.drawing.camera import Camera, Pane
from wall_renderer.drawing.renderer import Renderer
from wall_renderer.drawing.scene import BEST, Scene
from wall_renderer.gpu.api import WallError
from wall_renderer.gpu.offscreen import Offscreen
from wall_renderer.gpu.textures import Size
from wall_renderer.viewing.cameras import FOV_Y_RAD
from wall_renderer.viewing.outfits import Stance, embody, fit_out

RIDER_FIGURE = "rider"
CAST_IN_VIEW_WITHIN_M = 60.0


def park_picture(park: Park, place: str | Place, size: Size = (1280, 720)) -> Image.Image:
    """From the place's viewpoint, with the cast on the stands and a rider on the path."""
    if isinstance(place, str):
        if place not in park.places:
            raise WallError(
                f"the park has no place called {place!r}. Known: {', '.join(park.places)}."
            )
        place = park.places[place]
    camera = Camera(np.array(place.viewpoint.eye), np.array(place.viewpoint.target), FOV_Y_RAD)
    with closing(Offscreen()):
        renderer = Renderer(park, BEST, size)
        pane = Pane(camera, 0, 0, *size)
        renderer.draw(Scene(size, 0.0, (pane,), (_rider(park, place), *_cast(park, pane))))
        return renderer.target.picture()


def _rider(park: Park, place: Place) -> Body:
    x, _, z = place.position
    heading_rad = park.loop.heading(park.loop.nearest(x, z))
    pitch_rad = math.atan(park.grade(x, z, heading_rad))
    stance = Stance(np.array(place.position), heading_rad, {}, crank_rad=0.9, pitch_rad=pitch_rad)
    return embody(fit_out(cast_figure(RIDER_FIGURE), "bike"), stance, park)


def _cast(park: Park, pane: Pane) -> list[Body]:
    bodies = []
    names = [name for name in cast_names() if name != RIDER_FIGURE]
    for number, (name, stand) in enumerate(zip(names, park.stands, strict=False)):
        position = np.array(stand.position)
        if pane.distances_m(position) < CAST_IN_VIEW_WITHIN_M and pane.sees(position[None], 3.0)[0]:
            wave_s = WAVE_S / 2 if number % 3 == 0 else None
            stance = Stance(position, stand.heading_rad, {}, wave_s=wave_s)
            bodies.append(embody(fit_out(cast_figure(name)), stance, park))
    return bodies
