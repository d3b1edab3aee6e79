"""World in, pixels out. PyOpenGL 3.3 core in a pygame window."""

from wall_renderer.gpu.api import WallError
from wall_renderer.studio import figure_picture

__all__ = ["WallError", "figure_picture"]
