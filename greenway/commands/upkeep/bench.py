"""`greenway bench`: one benchmark."""

import argparse
import importlib

from greenway.bench import BENCHMARKS
from greenway.commands import arguments


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=BENCHMARKS)
    parser.add_argument("--quick", action="store_true", help="the same scene, in 45 s at most")
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    benchmark = importlib.import_module(f"greenway.bench.{options.name}")
    arguments.show(benchmark.measure(options.quick), options.json)
