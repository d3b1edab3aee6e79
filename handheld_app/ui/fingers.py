"""An input provider for touches that a program makes. Kivy treats them as any touch screen's."""

from collections.abc import Callable

from kivy.base import EventLoop
from kivy.core.window import Window
from kivy.input import MotionEvent, MotionEventProvider


class _Touch(MotionEvent):
    def __init__(self, number: int, x: float, y: float) -> None:
        super().__init__("remote", number, (x, y), is_touch=True, type_id="touch")

    def depack(self, args: tuple[float, float]) -> None:
        self.profile = ["pos"]
        self.sx, self.sy = args[0] / (Window.width - 1), args[1] / (Window.height - 1)
        super().depack(args)


class Fingers(MotionEventProvider):
    """Each event is dispatched at once: Kivy would merge those that wait for the same frame."""

    def __init__(self) -> None:
        super().__init__("remote", "")
        self._down: dict[int, _Touch] = {}
        self._waiting: list[tuple[str, _Touch]] = []

    def down(self, number: int, x: float, y: float) -> None:
        if number in self._down:
            raise ValueError(f"touch {number} is already down")
        self._down[number] = _Touch(number, float(x), float(y))
        self._post("begin", self._down[number])

    def move(self, number: int, x: float, y: float) -> None:
        touch = self._touch(number)
        touch.move((float(x), float(y)))
        self._post("update", touch)

    def up(self, number: int) -> None:
        self._touch(number).update_time_end()
        self._post("end", self._down.pop(number))

    def update(self, dispatch_fn: Callable[[str, MotionEvent], None]) -> None:
        while self._waiting:
            dispatch_fn(*self._waiting.pop(0))

    def _touch(self, number: int) -> _Touch:
        if number not in self._down:
            raise ValueError(f"touch {number} is not down")
        return self._down[number]

    def _post(self, kind: str, touch: _Touch) -> None:
        self._waiting.append((kind, touch))
        EventLoop.dispatch_input()
