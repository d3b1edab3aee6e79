"""`greenway wall`: one projection wall."""

import argparse
from contextlib import closing
from pathlib import Path
from typing import Any

from greenway.errors import GreenwayError
from greenway.running.control import Control
from greenway.running.stations import (
    Snapshots,
    add_window_arguments,
    choose,
    configure_part,
    has_display,
    joined,
    window_of,
)
from greenway.venue.data_folder import DataFolder
from greenway.venue.settings import Venue
from park_world import default_park
from wall_renderer import Frame, Wall, WallError, WallSettings

HEADLESS_FPS = 30.0


def configure(parser: argparse.ArgumentParser) -> None:
    configure_part(parser, "Wall", _run)
    add_window_arguments(parser)


def _run(options: argparse.Namespace, venue: Venue, control: Control) -> None:
    entry, folder = choose(venue.walls, options.name, venue, "wall"), DataFolder(venue)
    headless = options.headless or not has_display()
    position, size = window_of(options, entry.size)
    settings = WallSettings(
        size=size,
        headless=headless,
        fullscreen=entry.fullscreen,
        view=entry.view,
        position=position,
        figure_folder=folder.figure_cache,
    )
    fps = min(entry.max_fps, HEADLESS_FPS) if headless else entry.max_fps
    with joined(options, venue, "wall", options.name or entry.name) as station:
        try:
            wall = Wall(station, default_park(), settings)
        except WallError as error:
            raise GreenwayError(str(error)) from None
        with closing(wall):
            picture = folder.picture_of(entry.name) if headless else None
            _draw_until_stopped(wall, fps, control, picture)


def _draw_until_stopped(wall: Wall, fps: float, control: Control, picture: Path | None) -> None:
    def save(path: Path | str) -> None:
        wall.picture().save(path, compress_level=1)

    frames, tracing = 0, False

    def trace(wanted: bool) -> None:
        nonlocal tracing
        tracing = wanted

    snapshots = Snapshots(picture, save)
    for _ in control.beats(fps):
        frame = wall.draw()
        frames += 1
        if tracing:
            control.report("frame", **_described(frame, pixels=False))
        control.status(frames=frames)
        control.serve(
            {"shot": save, "trace": trace, "frame": lambda f=frame: _described(f, pixels=True)}
        )
        snapshots.take()
        if wall.closed:
            control.report("closed")
            break
    control.status(frames=frames, final=True)
    if frames:
        snapshots.take(final=True)


def _described(frame: Frame, *, pixels: bool) -> dict[str, Any]:
    drawn = {
        each.name: {
            "position": each.position,
            "pose": each.joints,
            "real_figure": each.real_figure,
            "followed": object_id in frame.subjects,
            "pixels": each.joint_pixels if pixels else None,
        }
        for object_id, each in frame.objects.items()
    }
    return {"started_s": frame.started_s, "finished_s": frame.finished_s, "drawn": drawn}
