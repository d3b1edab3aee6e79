"""Shader programs, from the files in `wall_renderer/shaders`."""

import re
from enum import IntEnum
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import ArrayLike

from wall_renderer.gpu.api import WallError, gl, raw_gl
from wall_renderer.palette import Colour

VIEW_BLOCK = 0


class Unit(IntEnum):
    """A sampler called `noise_map` in any shader reads the texture bound to `Unit.NOISE`."""

    IMAGE = 0
    JOINT = 1
    SUN = 2
    GROUND = 3
    NOISE = 4
    SKY = 5
    SHADOW = 7
    MIRROR = 8
    BAKED = 9
    RIPPLE = 11
    NEAR_SUN = 12
    LAMP = 13
    HEIGHT = 14
    MEADOW = 15
    BLEND = 16


@cache
def _source(file_name: str) -> str:
    text = (resources.files("wall_renderer") / "shaders" / file_name).read_text("utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _source(match[1]), text)


def _compile(stage: int, file_name: str, flags: tuple[str, ...]) -> int:
    header = ["#version 330 core", *(f"#define {flag}" for flag in flags)]
    header += [f"const vec3 {colour.name} = vec3{colour.rgb};" for colour in Colour]
    shader: int = gl.glCreateShader(stage)
    gl.glShaderSource(shader, "\n".join([*header, _source(file_name)]))
    gl.glCompileShader(shader)
    if not gl.glGetShaderiv(shader, gl.GL_COMPILE_STATUS):
        raise WallError(f"the driver refused {file_name}: {gl.glGetShaderInfoLog(shader).decode()}")
    return shader


class Program:
    def __init__(self, vertex_file: str, fragment_file: str, *flags: str) -> None:
        self._id = gl.glCreateProgram()
        stages = {gl.GL_VERTEX_SHADER: vertex_file, gl.GL_FRAGMENT_SHADER: fragment_file}
        for stage, file_name in stages.items():
            gl.glAttachShader(self._id, shader := _compile(stage, file_name, flags))
            gl.glDeleteShader(shader)  # It lasts for as long as its program does.
        gl.glLinkProgram(self._id)
        if not gl.glGetProgramiv(self._id, gl.GL_LINK_STATUS):
            log = gl.glGetProgramInfoLog(self._id).decode()
            raise WallError(f"the driver cannot link {vertex_file} to {fragment_file}: {log}")
        self._locations: dict[str, int] = {}
        gl.glUseProgram(self._id)
        for unit in Unit:
            gl.glUniform1i(self.location(f"{unit.name.lower()}_map"), int(unit))
        block = gl.glGetUniformBlockIndex(self._id, "View")
        if block != gl.GL_INVALID_INDEX:
            gl.glUniformBlockBinding(self._id, block, VIEW_BLOCK)

    def use(self, **uniforms: ArrayLike) -> None:
        """Draw with this program from now on. Uniforms are floats, vectors or 4x4 matrices."""
        gl.glUseProgram(self._id)
        for name, value in uniforms.items():
            floats = np.ascontiguousarray(value, dtype=np.float32)
            if floats.ndim == 2:
                raw_gl("2_0", "glUniformMatrix4fv")(self.location(name), 1, True, floats.tobytes())
            else:
                getattr(gl, f"glUniform{floats.size}f")(
                    self.location(name), *floats.ravel().tolist()
                )

    def location(self, name: str) -> int:
        if name not in self._locations:
            self._locations[name] = gl.glGetUniformLocation(self._id, name)
        return self._locations[name]

    def free(self) -> None:
        gl.glDeleteProgram(self._id)
