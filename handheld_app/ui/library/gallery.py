"""A grid of poses or clips, as pictures of the open figure. Only those in view cost anything."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kivy.properties import NumericProperty, StringProperty

from avatars_hanim.library import Entry
from avatars_hanim.posing import Sketch
from handheld_app.library.keeping import name_of
from handheld_app.library.library import Library
from handheld_app.library.thumbnails import draw_thumbnail
from handheld_app.posing.puppet import Puppet
from handheld_app.ui.library.pool import Pool
from handheld_app.ui.widgets import Scroller, Tile


@dataclass(frozen=True)
class Item:
    id: str
    tag: str
    caption: str
    source: Entry | Sketch  # saved in the venue, or built in

    @classmethod
    def saved(cls, entry: Entry) -> "Item":
        return cls(entry.id, f"{entry.kind}:{entry.title}", name_of(entry), entry)


class GalleryTile(Tile):
    badge = StringProperty()  # an icon in its corner


def show_cover(tile: Tile, item: Item, library: Library, puppet: Puppet) -> bool:
    """Call it every frame until it gives True. A damaged one gets a warning sign."""
    source, covers, figure = item.source, library.covers, puppet.figure
    name, icon = source.saved.sketch if isinstance(source, Entry) else item.id, ""
    if not covers.known(name, figure):
        if isinstance(source, Sketch):
            covers.ask(name, source, figure)
        elif (load := library.player.sketches.load(name)).done():
            if load.exception():
                icon = "warning"
            else:
                covers.ask(name, load.result(), figure)
    posed, tile.icon = covers.get(name, figure), icon
    tile.picture.show((puppet, posed), posed and partial(draw_thumbnail, puppet, posed))
    return posed is not None


class Gallery(Scroller):
    __events__ = ("on_choose",)
    cell = NumericProperty(84)  # the least width of a tile, in pixels
    gap = NumericProperty(8)
    caption = NumericProperty(22)

    def __init__(self, **kwargs: Any) -> None:
        self._items: Sequence[Item] = ()
        self._whole: object = None  # what was last shown with nothing still to come
        super().__init__(**kwargs)

    def on_kv_post(self, _: object) -> None:
        self._pool: Pool[str, GalleryTile] = Pool(self.ids.page, self._tile)

    def on_choose(self, item: Item) -> None:
        """Kivy needs a default handler."""

    def show(
        self, items: Sequence[Item], library: Library, puppet: Puppet, badge: str, chosen: str = ""
    ) -> None:
        """The venue's own get the `badge`."""
        view = (puppet, badge, chosen, *self.size, self.scroll_y, self.cell)
        if view == self._whole and items is self._items:
            return
        self._items, page, ready = items, self.ids.page, 0
        columns, width, height = self._cells()
        page.height = max(self.height, math.ceil(len(items) / columns) * height - self.gap)
        above = (1 - min(max(self.scroll_y, 0), 1)) * (page.height - self.height)
        first, last = int(above // height), int((above + self.height) // height) + 1
        places = range(first * columns, min(last * columns, len(items)))
        tiles = self._pool.show([items[place].id for place in places])
        for place in places:
            if tile := tiles.get((item := items[place]).id):
                tile.tag, tile.text, tile.on = item.tag, item.caption, item.id == chosen
                tile.badge = badge if isinstance(item.source, Entry) else ""
                tile.size = width - self.gap, height - self.gap
                row, column = divmod(place, columns)
                tile.pos = column * width, page.height - (row + 1) * height + self.gap
                ready += show_cover(tile, item, library, puppet)
        self._whole = view if ready == len(places) else None

    def scroll_to_tag(self, tag: str) -> None:
        """For `Remote.where`, which finds the tile when it is asked again."""
        if (
            place := next((n for n, i in enumerate(self._items) if i.tag == tag), None)
        ) is not None:
            columns, _, height = self._cells()
            hidden = max(self.ids.page.height - self.height, 1)
            self.scroll_y = max(0, 1 - place // columns * height / hidden)

    def report(self) -> dict[str, Any]:
        drawn = [tile.tag for tile in self.ids.page.children if tile.picture.drawn is not None]
        return {"gallery": [item.tag for item in self._items], "thumbnails": drawn}

    def _cells(self) -> tuple[int, float, float]:
        """How many columns, and the step from one tile to the next, across and down."""
        columns = max(1, int((self.width + self.gap) // (self.cell + self.gap)))
        width = (self.width + self.gap) / columns
        return columns, width, width + self.caption

    def _tile(self, item_id: str) -> GalleryTile:
        def choose(_: Tile) -> None:
            if item := next((each for each in self._items if each.id == item_id), None):
                self.dispatch("on_choose", item)

        return GalleryTile(on_release=choose)
