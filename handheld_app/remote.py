"""Works the running tablet as a finger would, for tests and benchmarks."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from handheld_app.ui.window import WindowApp

_KEYS = {"\n": (13, 40), "\x1b": (27, 41)}  # key code and scan code


class Remote:
    """Call it only from `on_frame`. What it takes and gives is plain JSON.

    Points are pixels from the window's bottom left, as in Kivy. A touch has taken effect by the
    time its call returns.
    """

    def __init__(self, app: "WindowApp") -> None:
        self._app = app

    def down(self, touch: int, x: float, y: float) -> None:
        self._app.fingers.down(touch, x, y)

    def move(self, touch: int, x: float, y: float) -> None:
        self._app.fingers.move(touch, x, y)

    def up(self, touch: int) -> None:
        self._app.fingers.up(touch)

    def write(self, text: str) -> None:
        """Type into the field that has the focus. A line's end is Enter, and "\\x1b" Escape."""
        from kivy.core.window import Window

        for letter in text:
            if letter in _KEYS:
                Window.dispatch("on_key_down", *_KEYS[letter], None, [])
            else:
                Window.dispatch("on_textinput", letter)

    def where(self, target: str) -> list[float] | None:
        """A point to touch, or None if the target is not on this screen.

        A target is a widget's `tag` or its id in a layout, which is scrolled into view, or a name
        that the screen or its open panel knows, such as "joint:l_elbow".
        """
        from handheld_app.ui.finding import find

        self._settle()
        point = find(self._app.root, target)
        return None if point is None else [float(point[0]), float(point[1])]

    def state(self) -> dict[str, Any]:
        """What the screen shows now. Each screen and panel adds its own `report`."""
        from handheld_app.ui.finding import texts, views

        app = self._app
        self._settle()
        state = {"size": list(app.root.size), "texts": texts(app.root)} | app.report()
        for view in views(app.root):
            state |= view.report()
        return state

    def frame(self) -> bool:
        """Draw one frame now. False if nothing had changed."""
        before = self._app.frames
        self._app.draw()
        return self._app.frames > before

    def resize(self, width: int, height: int) -> None:
        """Headless, a picture shows only what fits the size that the window opened with."""
        self._app.resize(width, height)

    def pause(self) -> None:
        """As Android does when the screen goes dark."""
        self._app.dispatch("on_pause")

    def resume(self) -> None:
        self._app.dispatch("on_resume")

    def shot(self, path: str) -> None:
        """Write the window as a PNG file."""
        self._settle()
        self._app.save_picture(str(path))

    def stop(self) -> None:
        self._app.stop()

    def _settle(self) -> None:
        """A panel that opens in one frame moves the figure in the next."""
        self._app.draw()
        self._app.draw()
