"""Widgets for the part of a long list that is in view."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from kivy.uix.widget import Widget

K = TypeVar("K", bound=Hashable)
W = TypeVar("W", bound=Widget)
_KEPT = 72  # with their pictures
_NEW_IN_A_FRAME = 2


class Pool(Generic[K, W]):
    def __init__(self, holder: Widget, make: Callable[[K], W]) -> None:
        self._holder, self._make = holder, make
        self._widgets: dict[K, W] = {}  # the one shown longest ago comes first

    def show(self, keys: Sequence[K]) -> dict[K, W]:
        """Puts these in the holder, and no others. Making one is slow, so they come by and by."""
        for key in [key for key in keys if key not in self._widgets][:_NEW_IN_A_FRAME]:
            self._widgets[key] = self._make(key)
        shown = {key: self._widgets.pop(key) for key in keys if key in self._widgets}
        for key, widget in list(self._widgets.items()):
            if widget.parent:
                self._holder.remove_widget(widget)
            if len(self._widgets) > _KEPT:
                del self._widgets[key]
        self._widgets |= shown
        for widget in shown.values():
            if not widget.parent:
                self._holder.add_widget(widget)
        return shown
