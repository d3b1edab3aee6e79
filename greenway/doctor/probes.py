"""Tries drivers, which may crash or hang. Nothing that it does is seen or heard."""

import json
import sys
from contextlib import closing
from typing import Any

from greenway.waiting import awaited

_MOVES_WITHIN_S = 3.0


def displays() -> dict[str, Any]:
    from wall_renderer.gpu.window import displays

    return {"displays": displays()}


def opengl(on_display: bool) -> dict[str, Any]:
    from wall_renderer.gpu.api import gl
    from wall_renderer.gpu.offscreen import Offscreen
    from wall_renderer.gpu.textures import Target
    from wall_renderer.gpu.window import Window

    surface = Window("Greenway", (16, 16), None, hidden=True) if on_display else Offscreen()
    with closing(surface):
        target = Target((16, 16))
        target.begin((0.0, 1.0, 0.0, 1.0))
        if target.picture().convert("RGB").getpixel((8, 8)) != (0, 255, 0):
            return {"problem": "the driver draws the wrong picture"}
        renderer, version = (gl.glGetString(n).decode() for n in (gl.GL_RENDERER, gl.GL_VERSION))
        return {"renderer": renderer, "version": version}


def sound(wanted: str | None, channels: list[int], captures: bool, opens: bool) -> dict[str, Any]:
    import numpy as np

    from audio_engine.blocks import BLOCK_FRAMES
    from audio_engine.sdl import Stream, choose_device, device_names

    if not opens:
        names = device_names(captures)
        return {"name": names[choose_device(names, wanted)]}
    own_width = channels != list(range(1, len(channels) + 1))
    with closing(Stream(wanted, tuple(channels), captures=captures, own_width=own_width)) as card:
        if not captures:
            card.write(np.zeros((BLOCK_FRAMES, len(channels)), np.float32))
        if not awaited(lambda: bool(card.queued_frames) == captures, _MOVES_WITHIN_S):
            return {"problem": f'"{card.name}" opens, but no sound passes through it'}
        return {"name": card.name}


if __name__ == "__main__":
    PROBES: dict[str, Any] = {"displays": displays, "opengl": opengl, "sound": sound}
    try:
        answer = PROBES[sys.argv[1]](*json.loads(sys.argv[2]))
    except Exception as error:
        answer = {"problem": str(error) or repr(error)}
    print(f"\n{json.dumps(answer)}")
