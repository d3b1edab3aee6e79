"""A pygame window with an OpenGL context, and the events that matter to a wall."""

import warnings
from dataclasses import dataclass
from typing import Any

from wall_renderer.gpu.api import WallError, environment, no_opengl, opengl_module
from wall_renderer.gpu.textures import Size


@dataclass(frozen=True)
class KeyChange:
    key: str  # pygame's name for it, such as "up" or "f11"
    down: bool


class FocusLost:
    pass


class CloseAsked:
    pass


Event = KeyChange | FocusLost | CloseAsked
_CENTRED_ON_DISPLAY = 0x2FFF0000  # SDL adds the display's number to this


def load_window() -> Any:
    """Gives pygame."""
    with environment(PYGAME_HIDE_SUPPORT_PROMPT="1"):
        import pygame
        import pygame._sdl2.video
    return pygame


def _start_video() -> Any:
    pygame = load_window()
    try:
        # A wall leaves signals to its program.
        with environment(SDL_NO_SIGNAL_HANDLERS="1"):
            pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy"):
            raise pygame.error("no display answers")
    except pygame.error as error:
        pygame.display.quit()
        advice = "Set DISPLAY, or run with --headless."
        raise WallError(f"cannot open the wall's window ({error}). {advice}") from error
    return pygame


def displays() -> list[tuple[int, int, int, int]]:
    """The left, top, width and height of each, on the desktop."""
    pygame, boxes = _start_video(), []
    for number, (width, height) in enumerate(pygame.display.get_desktop_sizes()):
        # pygame tells where a window is, but not where a display is.
        centred = (_CENTRED_ON_DISPLAY + number,) * 2
        probe = pygame._sdl2.video.Window(size=(2, 2), position=centred, hidden=True)
        x, y = probe.position
        probe.destroy()
        boxes.append((x - (width - 2) // 2, y - (height - 2) // 2, width, height))
    return boxes


class Window:
    """A process has at most one. Closing it frees everything that was made in it."""

    def __init__(
        self,
        title: str,
        size: Size,
        position: tuple[int, int] | None,
        borderless: bool = False,
        hidden: bool = False,
    ) -> None:
        pygame = self._pygame = _start_video()
        placed = {} if position is None else {"SDL_VIDEO_WINDOW_POS": "{},{}".format(*position)}
        # A wall stays up when someone clicks on another screen.
        with environment(SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS="0", **placed):
            pygame.display.set_caption(title)
            try:
                frame = pygame.NOFRAME if borderless else pygame.RESIZABLE
                self._open(size, frame | pygame.HIDDEN * hidden)
                opengl_module("GL")
            except (pygame.error, ImportError, OSError) as error:
                self.close()
                raise no_opengl(error) from error
        self._window = pygame._sdl2.video.Window.from_display_module()
        self._fullscreen = False
        pygame.mouse.set_visible(not borderless)

    def _open(self, size: Size, frame: int) -> None:
        pygame = self._pygame
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
        pygame.display.gl_set_attribute(
            pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE
        )
        flags = pygame.OPENGL | pygame.DOUBLEBUF | frame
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

    def events(self) -> list[Event]:
        pygame = self._pygame
        events: list[Event] = []
        for event in pygame.event.get():
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                events.append(KeyChange(pygame.key.name(event.key), event.type == pygame.KEYDOWN))
            elif event.type == pygame.WINDOWFOCUSLOST:
                events.append(FocusLost())
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                events.append(CloseAsked())
        return events

    def flip(self) -> None:
        self._pygame.display.flip()

    def close(self) -> None:
        self._pygame.display.quit()
