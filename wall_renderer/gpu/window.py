"""A pygame window with an OpenGL context, and the events that matter to a wall."""

import warnings
from dataclasses import dataclass
from typing import Any

from wall_renderer.gpu.api import WallError, environment, no_opengl, opengl_module
from wall_renderer.gpu.textures import Size, Target


@dataclass(frozen=True)
class KeyChange:
    key: str  # pygame's name for it, such as "up" or "f11"
    down: bool


class FocusLost:
    pass


class CloseAsked:
    pass


class Window:
    """A process has at most one. Closing it frees everything that was made in it."""

    def __init__(self, title: str, size: Size, position: tuple[int, int] | None) -> None:
        with environment(PYGAME_HIDE_SUPPORT_PROMPT="1"):
            import pygame
            from pygame._sdl2.video import Window as SdlWindow
        self._pygame: Any = pygame
        placed = {} if position is None else {"SDL_VIDEO_WINDOW_POS": "{},{}".format(*position)}
        # A wall stays up when someone clicks on another screen, and leaves signals to its program.
        with environment(
            SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS="0", SDL_NO_SIGNAL_HANDLERS="1", **placed
        ):
            self._start_video()
            pygame.display.set_caption(title)
            try:
                self._open(size)
                opengl_module("GL")
            except (pygame.error, ImportError, OSError) as error:
                self.close()
                raise no_opengl(error) from error
        self._window = SdlWindow.from_display_module()
        self._fullscreen = False

    def _start_video(self) -> None:
        display = self._pygame.display
        try:
            display.init()
            if display.get_driver() in ("offscreen", "dummy"):
                raise self._pygame.error("no display answers")
        except self._pygame.error as error:
            self.close()
            advice = "Set DISPLAY, or run with --headless."
            raise WallError(f"cannot open the wall's window ({error}). {advice}") from error

    def _open(self, size: Size) -> None:
        pygame = self._pygame
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
        pygame.display.gl_set_attribute(
            pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE
        )
        flags = pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE
        try:
            # Without vsync a GPU tears. Where there is none to be had, that is no news.
            with warnings.catch_warnings(action="ignore"):
                pygame.display.set_mode(size, flags, vsync=1)
        except pygame.error:
            pygame.display.set_mode(size, flags)

    @property
    def size(self) -> Size:
        width, height = self._pygame.display.get_window_size()
        return max(width, 1), max(height, 1)

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
        self._pygame.mouse.set_visible(not self._fullscreen)

    def events(self) -> list[KeyChange | FocusLost | CloseAsked]:
        pygame = self._pygame
        events: list[KeyChange | FocusLost | CloseAsked] = []
        for event in pygame.event.get():
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                events.append(KeyChange(pygame.key.name(event.key), event.type == pygame.KEYDOWN))
            elif event.type == pygame.WINDOWFOCUSLOST:
                events.append(FocusLost())
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                events.append(CloseAsked())
        return events

    def show(self, target: Target) -> None:
        target.show_in_window()
        self._pygame.display.flip()

    def close(self) -> None:
        self._pygame.display.quit()
