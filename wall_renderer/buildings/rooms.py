"""The light in each inside, for what is not baked: figures take it from a map seen from above."""

import numpy as np

from character_data.rotations import Floats
from wall_renderer.baking.tracing import eased, falloff
from wall_renderer.drawing.sunlight import indoor_lighting
from wall_renderer.drawing.view import View
from wall_renderer.gpu.programs import Unit
from wall_renderer.gpu.textures import Texture
from wall_renderer.scenery.exhibit import Air

MAP_SIDE = 64
CHEST_M = 1.2
FACING = 0.55  # a body turns only some of itself to each light


class Room:
    def __init__(self, air: Air, lights: Floats) -> None:
        self.air = air
        red, green, blue = np.sqrt(np.add(air.from_above, air.key) * (0.6, 0.45, 0.3)).tolist()
        self.glow = (red, green, blue)  # of its door, from afar
        reach_m = lights[:, 3:4]
        low = (lights[:, 0:3:2] - reach_m).min(axis=0, initial=-1.0)
        self._corner = (float(low[0]), float(low[1]))
        self._side_m = float(((lights[:, 0:3:2] + reach_m).max(axis=0, initial=1.0) - low).max())
        x, z = low[:, None] + (np.arange(MAP_SIDE) + 0.5) * self._side_m / MAP_SIDE
        at_x, at_y, at_z, reaches_m = lights[:, :4].T
        away_m = np.sqrt(
            (x[:, None] - at_x) ** 2 + (z[:, None, None] - at_z) ** 2 + (at_y - CHEST_M) ** 2
        )
        pixels = np.full((MAP_SIDE, MAP_SIDE, 4), 255, dtype=np.uint8)
        light = eased(falloff(away_m / reaches_m) @ lights[:, 4:7] * FACING)
        pixels[..., :3] = np.minimum(light / 2, 1) * 255
        self._lamps = Texture(pixels)

    def enter(self, view: View) -> None:
        view.lighting = indoor_lighting(self.air)
        view.cover(self._corner, self._side_m)
        self._lamps.bind(Unit.LAMP)
