"""A line of text that the user types. How it looks is in `layouts/field.kv`."""

from kivy.properties import NumericProperty, StringProperty

from handheld_app.ui.widgets import Slab


class Field(Slab):
    """Read and set `text`. `on_done` follows the Enter key."""

    __events__ = ("on_done",)
    text = StringProperty()
    hint = StringProperty()
    longest = NumericProperty(30)  # characters

    def on_done(self) -> None:
        """Kivy needs a default handler."""

    def fitting(self, typed: str, _from_undo: bool) -> str:
        entry = self.ids.entry
        room = max(0, self.longest - len(entry.text) + len(entry.selection_text))
        return "".join(filter(str.isprintable, typed))[:room]
