"""`greenway model`: makers' glTF models in the running park."""

import argparse
import math

from greenway.commands import arguments
from greenway.commands.making import placing
from greenway.models import SCALES
from network_layer import MODEL

_HELPS = {
    "file": ".glb or .gltf",
    "at": "in or near it; default: near the start",
    "height": "of its origin, with --position; default: it rests on the ground",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = placing.add_actions(parser, MODEL, _HELPS)
    add.add_argument("--heading", type=arguments.number(-360, 360), metavar="DEGREES")
    add.add_argument("--scale", type=arguments.number(*SCALES), default=1.0)
    add.add_argument("--not-solid", action="store_true", help="let riders through it")
    arguments.add_connection(add)
    add.set_defaults(run=_add)


def _add(options: argparse.Namespace) -> None:
    with arguments.connection(options) as park:
        added = park.add_model(
            options.name or options.file.stem,
            options.file,
            at=options.at,
            position=placing.position(options),
            heading_rad=None if options.heading is None else math.radians(options.heading),
            scale=options.scale,
            solid=not options.not_solid,
        )
    x, _, z = added.position
    print(f"{added.name} stands at {x:.1f} {z:.1f}, in the locale {added.parent}.")
