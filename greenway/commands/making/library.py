"""`greenway library`: the poses and clips that a venue has saved."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from avatars_hanim.library import (
    MAX_TITLE_LETTERS,
    Entry,
    Shelf,
    ShelfError,
    entries_among,
    reduced,
)
from avatars_hanim.posing import SketchError, pack_sketch, unpack_sketch
from character_data import FigureError, pack_figure
from greenway.api.translation import PATIENCE_S
from greenway.commands import arguments
from greenway.commands.making import motion
from greenway.commands.sources import operator_station, stored
from greenway.errors import InputError
from greenway.figures import open_figure
from greenway.hours.timetable import date_and_minute
from greenway.library.exports import motion_of
from greenway.library.finding import entry_called
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer import CLIP, POSE, RefusedError, Saved, fetch
from network_layer.hub.store import Store

_Content = Callable[[str], bytes]
_DAMAGE = (SketchError, FigureError, RefusedError)


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    listing = actions.add_parser("list", help="show the saved poses and clips")
    arguments.add_json(listing)
    listing.set_defaults(run=_list)

    export = actions.add_parser("export", help="write one as a file")
    export.add_argument("name", metavar="NAME")
    export.add_argument("out", type=Path, metavar="OUT", help=".bap, .bvh, .glb or .x3d")
    export.add_argument(
        "--figure", metavar="FILE", help="a file or one of the cast; default: what it was made on"
    )
    export.set_defaults(run=_export)

    adding = actions.add_parser("import", help="save a motion file in the running venue")
    adding.add_argument("file", type=Path, metavar="FILE", help="BVH, BAP, X3D, VRML or glTF")
    adding.add_argument("--name", help="default: the file's")
    adding.add_argument(
        "--figure", default="guide", metavar="FILE", help="a file or one of the cast to fit it to"
    )
    adding.add_argument("--in-place", action="store_true", help="leave out its path over the floor")
    motion.add_animation(adding)
    adding.set_defaults(run=_import)

    remove = actions.add_parser("remove", help="delete one from the running venue")
    remove.add_argument("name", metavar="NAME")
    remove.set_defaults(run=_remove)

    for action in (listing, export, adding, remove):
        arguments.add_connection(action)


def _list(options: argparse.Namespace) -> None:
    with _reading(options) as (entries, content):
        rows = [_row(entry, content) for entry in sorted(entries, key=lambda each: each.title)]
    arguments.show_table("library", rows, options.json)


def _row(entry: Entry, content: _Content) -> dict[str, object]:
    try:
        sketch = unpack_sketch(content(entry.saved.sketch))
    except _DAMAGE:
        sketch = None
    return {
        "name": entry.title,
        "kind": entry.kind,
        "keys": len(sketch.keys) if sketch else None,
        "seconds": round(sketch.duration_s, 2) if sketch else None,
        "author": entry.saved.author,
        "saved": date_and_minute(entry.saved.saved_at_s),
        "id": entry.id,
    }


def _export(options: argparse.Namespace) -> None:
    motion.check_out(options.out, for_motion=True)
    with _reading(options) as (entries, content):
        entry = entry_called(entries, options.name)
        other = open_figure(options.figure) if options.figure else None
        try:
            figure, clip = motion_of(entry, content, other)
        except _DAMAGE as error:
            raise InputError(f'"{entry.title}" cannot be exported: {error}') from None
    motion.save(options.out, figure, [clip])


def _import(options: argparse.Namespace) -> None:
    figure = open_figure(options.figure)
    clip = motion.clip_for(figure, options.file, options.animation)
    if options.in_place:
        clip = replace(clip, root_offsets=clip.root_offsets * (0, 1, 0))
    title = options.file.stem[:MAX_TITLE_LETTERS] if options.name is None else options.name
    with operator_station(options, "Library") as station:
        try:
            sketch, stray_m = reduced(clip, figure)
            packed, shelf = pack_sketch(sketch), Shelf(station)
            kind = CLIP if len(sketch.keys) > 1 else POSE
            title = shelf.check_new(kind, title)
            figure_hash = station.upload(pack_figure(figure)).result(PATIENCE_S)
            shelf.add(kind, packed, Saved(title, figure=figure_hash)).result(PATIENCE_S)
        except (SketchError, ShelfError) as error:
            far = ". It travels too far: try --in-place" if "pelvis" in str(error) else ""
            raise InputError(f"{options.file} cannot be imported: {error}{far}") from None
    keys = f": {len(sketch.keys)} keys in {sketch.duration_s:.1f} s, within {stray_m * 100:.1f} cm"
    print(f'Saved the {kind} "{title}"{keys if kind == CLIP else ""}.')


def _remove(options: argparse.Namespace) -> None:
    with operator_station(options, "Library") as station:
        shelf = Shelf(station)
        entry = entry_called(shelf.entries(), options.name)
        shelf.delete(entry).result(PATIENCE_S)
    print(f'Removed the {entry.kind} "{entry.title}".')


@contextmanager
def _reading(options: argparse.Namespace) -> Iterator[tuple[list[Entry], _Content]]:
    if options.hub or options.token:
        with operator_station(options, "Library") as station:
            content = partial(fetch, station, folder=None, patience_s=PATIENCE_S)
            yield entries_among(station.objects()), content
        return
    with stored(DataFolder(read_venue(options.venue))) as store:
        yield entries_among(store.objects()), partial(_asset, store)


def _asset(store: Store, content_hash: str) -> bytes:
    if (size := store.asset_size(content_hash)) is None:
        raise RefusedError(f'the store has nothing with the hash "{content_hash}"')
    return store.asset_chunk(content_hash, 0, size)
