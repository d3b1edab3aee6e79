"""`greenway sound`: makers' sounds in the running park."""

import argparse

from audio_engine.hearing.places import GAINS_DB, RANGES_M
from greenway.commands import arguments
from greenway.commands.making import placing
from network_layer.kinds.sounds import SOUND, Sound

_HELPS = {
    "file": "WAV, OGG, FLAC or MP3",
    "at": "at its heart; default: at the start",
    "height": "default: that of riders' heads",
}
_LISTED = {key: getattr(Sound, key) for key in ("gain_db", "range_m", "ambient", "loops")}


def configure(parser: argparse.ArgumentParser) -> None:
    add = placing.add_actions(parser, SOUND, _HELPS, _LISTED)
    add.add_argument("--gain", type=arguments.number(*GAINS_DB), default=0.0, metavar="DB")
    add.add_argument(
        "--range",
        type=arguments.number(*RANGES_M),
        default=Sound.range_m,
        metavar="METRES",
        help="beyond which it is silent; default: %(default)g",
    )
    add.add_argument("--ambient", action="store_true", help="from all round, and level in range")
    add.add_argument("--once", action="store_true", help="play it now, and not in a loop")
    arguments.add_connection(add)
    add.set_defaults(run=_add)


def _add(options: argparse.Namespace) -> None:
    with arguments.connection(options) as park:
        added = park.add_sound(
            options.name or options.file.stem,
            options.file,
            at=options.at,
            position=placing.position(options),
            gain_db=options.gain,
            range_m=options.range,
            ambient=options.ambient,
            loops=not options.once,
        )
    x, _, z = added.position
    print(f"{added.name} sounds at {x:.1f} {z:.1f}, in the locale {added.parent}.")
