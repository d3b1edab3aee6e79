"""`greenway shell`: a Python prompt with a connection open."""

import argparse
import code
import contextlib

import greenway
from greenway.commands import arguments

BANNER = """`park` is a connection to the running park. Try:
    park.objects()
    park.pose("Guide", {"l_shoulder": greenway.rotation(z=150)})"""


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    arguments.add_hub(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 - importing it gives the prompt its history
    with arguments.connection(options, "Shell") as park:
        code.interact(BANNER, local={"greenway": greenway, "park": park}, exitmsg="")
