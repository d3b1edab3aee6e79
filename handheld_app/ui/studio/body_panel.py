"""The panel of the whole body: mirror, reset, the two switches, and the shapes of hands."""

from dataclasses import replace
from functools import partial
from typing import Any

from avatars_hanim.posing import HAND_SHAPES
from handheld_app import wording
from handheld_app.drawing.portrait import draw_hand
from handheld_app.posing.tablet import Tablet
from handheld_app.translation import tr
from handheld_app.ui.shell import Panel
from handheld_app.ui.widgets import Tile, show_only


class BodyPanel(Panel):
    def __init__(self, tablet: Tablet) -> None:
        super().__init__(tablet)
        self._pages = {name: self.ids[f"{name}_page"].__self__ for name in ("whole", "hands")}
        self._tabs, self._switches = self.ids.tabs.__self__, self.ids.switches.__self__
        self._tiles = {shape: Tile(tag=f"hand:{shape}") for shape in HAND_SHAPES}
        for shape, tile in self._tiles.items():
            tile.bind(on_release=partial(self._shape, shape))
            self.ids.shapes.add_widget(tile)

    def refresh(self) -> None:
        studio, tools, ids = self.tablet.studio, self.tablet.tools, self.ids
        if not (studio and tools):
            return
        page = self._tabs.chosen if tools.hands else "whole"
        show_only(self, [*[self._tabs] * bool(tools.hands), self._pages[page]])
        show_only(ids.column, [ids.actions, *[self._switches] * (not self.tablet.for_visitor)])
        ids.limits.on, ids.collisions.on = studio.aids.limits, studio.aids.collisions
        if page == "hands":
            side = tools.chosen_hands()[0]
            for shape, tile in self._tiles.items():
                tile.text = wording.sentence_case(tr(shape))
                subject = (studio.puppet, side, shape)
                tile.picture.show(subject, partial(draw_hand, *subject))

    def closed(self) -> None:
        self._tabs.chosen = "whole"

    def switch(self, aid: str) -> None:
        if studio := self.tablet.studio:
            flipped: dict[str, Any] = {aid: not getattr(studio.aids, aid)}
            studio.aids = replace(studio.aids, **flipped)

    def _shape(self, shape: str, _: Tile) -> None:
        if self.tablet.tools:
            self.tablet.tools.shape_hands(shape)
