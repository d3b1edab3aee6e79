"""World in, pixels out. PyOpenGL 3.3 core in a pygame window, or offscreen.

`viewing` reads the world and describes a scene, `drawing` turns a scene into pixels, `scenery`
gives the park's data its shapes, and `gpu` wraps OpenGL. Importing this loads neither pygame nor
PyOpenGL.
"""

from wall_renderer.gpu.api import WallError
from wall_renderer.postcard import park_picture
from wall_renderer.studio import figure_picture
from wall_renderer.viewing.frames import DrawnObject, Frame
from wall_renderer.viewing.panes import ViewSetting
from wall_renderer.wall import Wall, WallSettings

__all__ = [
    "DrawnObject",
    "Frame",
    "ViewSetting",
    "Wall",
    "WallError",
    "WallSettings",
    "figure_picture",
    "park_picture",
]
