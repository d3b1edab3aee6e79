"""PyOpenGL, imported at first use, because importing it fixes how it finds a driver."""

import ctypes
import importlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import Any

WHAT_TO_INSTALL = (
    "On Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri libglx-mesa0"
)
_NUMBERS = (ctypes.c_ubyte, ctypes.c_int, ctypes.c_uint, ctypes.c_float)


class WallError(Exception):
    """The wall cannot draw. The message says why, and what to do."""


def no_opengl(cause: object) -> WallError:
    return WallError(f"cannot start OpenGL 3.3 ({cause}). {WHAT_TO_INSTALL}")


@contextmanager
def environment(**defaults: str) -> Iterator[None]:
    """Set the variables that are unset, for this block only, so that no child inherits them."""
    added = {name: value for name, value in defaults.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


@cache
def opengl_module(name: str) -> ModuleType:
    # Checking for errors after every call costs more than the calls. See `check_errors`.
    with environment(PYOPENGL_ERROR_CHECKING="0"):
        return importlib.import_module(f"OpenGL.{name}")


class _OpenGL:
    def __getattr__(self, name: str) -> Any:
        value = getattr(opengl_module("GL"), name)
        setattr(self, name, value)
        return value


gl = _OpenGL()


def raw_gl(version: str, name: str) -> Any:
    """Without the wrappers that convert its arguments, which cost more than the call itself.

    It returns nothing, and takes `bytes` or an address for a pointer.
    """
    # Kept on `gl`, where a benchmark finds every function that it has to time.
    if (key := f"{name}_raw") not in vars(gl):
        function = getattr(opengl_module(f"raw.GL.VERSION.GL_{version}"), name).load()
        kinds = (kind if kind in _NUMBERS else ctypes.c_void_p for kind in function.argtypes)
        address = ctypes.cast(function, ctypes.c_void_p).value
        setattr(gl, key, ctypes.CFUNCTYPE(None, *kinds)(address or 0))
    return getattr(gl, key)


def check_errors() -> None:
    if code := gl.glGetError():
        raise WallError(f"the graphics driver reported OpenGL error {code:#06x}")


def has_extension(name: str) -> bool:
    count = int(gl.glGetIntegerv(gl.GL_NUM_EXTENSIONS))
    return any(gl.glGetStringi(gl.GL_EXTENSIONS, n) == name.encode() for n in range(count))


def is_software() -> bool:
    """Whether the current context draws on the CPU."""
    renderer = gl.glGetString(gl.GL_RENDERER).lower()
    return any(name in renderer for name in (b"llvmpipe", b"softpipe", b"swiftshader", b"software"))
