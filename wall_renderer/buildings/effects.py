"""What is blended over exhibits: the spray of jets, and the haloes round lamps."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from character_data.rotations import Floats
from wall_renderer.buildings.standing import carried
from wall_renderer.buildings.store import Stored
from wall_renderer.drawing.camera import Pane
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.geometry import Geometry, unit_square
from wall_renderer.gpu.programs import Program
from wall_renderer.scenery.exhibit import Jets
from wall_renderer.scenery.shapes import circle

SPRAY_WITHIN_M = 110.0
SPRAY_RADIUS_M = 12.0
HALOES_WITHIN_M = 400.0


def lights_of(exhibits: Sequence[Stored]) -> Floats:
    """As `Baked.lights`, where they stand in their locale."""
    rows: list[Floats] = [np.zeros((0, 8))]
    for each in exhibits:
        lights = np.tile(each.baked.lights, (len(each.entry.copies), 1))
        lights[:, :3] = carried(each.entry.copies, each.baked.lights[:, :3]).reshape(-1, 3)
        rows.append(lights)
    return np.concatenate(rows)


class Effects:
    """Of one locale."""

    def __init__(self, exhibits: Sequence[Stored]) -> None:
        self.lights = lights_of(exhibits)
        self.bulbs = self.lights[self.lights[:, 7] > 0].reshape(-1, 2, 4).astype(np.float32)
        wet = [(each, jets) for each in exhibits for jets in each.baked.jets]
        self.sprays = [_drops(jets, each.entry.copies) for each, jets in wet]
        self.spouts = np.reshape([drops[:, 0, :3].mean(axis=0) for drops in self.sprays], (-1, 3))


class EffectPainter:
    def __init__(self) -> None:
        self._spray, self._halo = (
            Program("spray.vert", "spray.frag"),
            Program("halo.vert", "halo.frag"),
        )
        self._drop, self._bulb = unit_square(), unit_square()

    def draw(self, effects: Effects, pane: Pane, detail: float, night: float) -> None:
        """After all that is solid."""
        gl.glEnable(gl.GL_BLEND)
        gl.glDepthMask(False)
        for program, square, kept, copies in self._in_view(effects, pane, detail, night):
            program.use()
            gl.glBlendFunc(gl.GL_ONE, kept)
            square.draw_instances(copies)
        gl.glDepthMask(True)
        gl.glDisable(gl.GL_BLEND)

    def _in_view(
        self, effects: Effects, pane: Pane, detail: float, night: float
    ) -> Iterator[tuple[Program, Geometry, int, NDArray[np.float32]]]:
        if effects.sprays:
            near = pane.distances_m(effects.spouts) < SPRAY_WITHIN_M * detail
            for number in np.flatnonzero(near & pane.sees(effects.spouts, SPRAY_RADIUS_M)):
                yield self._spray, self._drop, gl.GL_ONE_MINUS_SRC_ALPHA, effects.sprays[number]
        if night > 0 and len(effects.bulbs):
            bulbs = effects.bulbs[:, 0, :3].astype(np.float64)
            shown = pane.sees(bulbs, 1.5) & (pane.distances_m(bulbs) < HALOES_WITHIN_M)
            if shown.any():
                yield self._halo, self._bulb, gl.GL_ONE_MINUS_SRC_COLOR, effects.bulbs[shown]


def _drops(jets: Jets, stands: Floats) -> NDArray[np.float32]:
    """`(drops, 2, 4)`: the spout and a share of the flight, then the velocity and its seconds."""
    rng = np.random.default_rng(0)
    outward = circle(jets.count)[:-1].repeat(jets.drops, axis=0)
    spouts = outward * jets.out_m + jets.centre + (0, jets.height_m, 0)
    velocities = outward * jets.out_m_s + (0, jets.up_m_s, 0) + rng.normal(0, 0.035, outward.shape)
    drops = np.empty((len(stands), len(outward), 2, 4), dtype=np.float32)
    drops[..., 0, :3] = carried(stands, spouts)
    drops[..., 0, 3] = (np.arange(len(outward)) + rng.random(len(outward))) / jets.drops
    drops[..., 1, :3] = carried(stands, velocities) - stands[:, None, 0, :3]
    drops[..., 1, 3] = jets.flight_s
    return drops.reshape(-1, 2, 4)
