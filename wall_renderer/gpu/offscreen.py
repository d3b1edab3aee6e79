"""An OpenGL context with no window and no display, through EGL."""

from typing import Any

from wall_renderer.gpu.api import environment, no_opengl, opengl_module


def load_offscreen() -> Any:
    """Gives EGL."""
    with environment(PYOPENGL_PLATFORM="egl"):
        egl = opengl_module("EGL")
        opengl_module("GL")
    return egl


class Offscreen:
    """Closing it frees everything that was made in it."""

    def __init__(self) -> None:
        with environment(EGL_PLATFORM="surfaceless"):
            try:
                self._egl = load_offscreen()
                self._display, self._context = self._create()
            except Exception as error:  # A missing library surfaces as any of several types.
                raise no_opengl(error) from error
        self.make_current()

    def _create(self) -> tuple[Any, Any]:
        egl = self._egl
        display = egl.eglGetDisplay(egl.EGL_DEFAULT_DISPLAY)
        if not display or not egl.eglInitialize(display, None, None):
            raise OSError("EGL found no driver")
        egl.eglBindAPI(egl.EGL_OPENGL_API)
        wishes = (egl.EGLint * 7)(
            *(egl.EGL_CONTEXT_MAJOR_VERSION, 3, egl.EGL_CONTEXT_MINOR_VERSION, 3),
            *(egl.EGL_CONTEXT_OPENGL_PROFILE_MASK, egl.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT),
            egl.EGL_NONE,
        )
        context = egl.eglCreateContext(display, egl.EGLConfig(), egl.EGL_NO_CONTEXT, wishes)
        if not context:
            raise OSError("the driver is too old")
        return display, context

    def make_current(self) -> None:
        self._use(self._context)

    def close(self) -> None:
        self._use(self._egl.EGL_NO_CONTEXT)
        self._egl.eglDestroyContext(self._display, self._context)

    def _use(self, context: Any) -> None:
        nowhere = self._egl.EGL_NO_SURFACE
        if not self._egl.eglMakeCurrent(self._display, nowhere, nowhere, context):
            raise no_opengl("a window or another thread is drawing in this process")
