"""World in, pixels out. PyOpenGL 3.3 core in a pygame window, or offscreen.

`viewing` reads the world and describes a scene, with `cameras` to say from where, and `bus` for the
hoverbuses. `drawing` turns a scene into pixels, through `outdoors`, `buildings` and `doorways`, and
`projection` spreads them over projectors. `scenery` gives the park's data its shapes, and `baking`
lights them. `signs`, `maps` and `writing` paint what lies over them, and `gpu` wraps OpenGL.
Importing this loads neither pygame nor PyOpenGL.
"""

from wall_renderer.daylight import Daylight
from wall_renderer.gpu.api import WallError
from wall_renderer.postcard import DAY_HOUR, NIGHT_HOUR, Photographer
from wall_renderer.projection.cards import Cards
from wall_renderer.projection.projectors import Projector
from wall_renderer.projection.screen import Screen
from wall_renderer.studio import figure_picture
from wall_renderer.viewing.frames import DrawnObject, Frame
from wall_renderer.viewing.panes.layout import ViewSetting
from wall_renderer.wall import QUALITY_SETTINGS, Wall, WallSettings, prepare_wall

__all__ = [
    "DAY_HOUR",
    "NIGHT_HOUR",
    "QUALITY_SETTINGS",
    "Cards",
    "Daylight",
    "DrawnObject",
    "Frame",
    "Photographer",
    "Projector",
    "Screen",
    "ViewSetting",
    "Wall",
    "WallError",
    "WallSettings",
    "figure_picture",
    "prepare_wall",
]
