"""`greenway console`: lets one browser into the running venue's console."""

import argparse
import sys

import segno

from greenway.commands import arguments
from greenway.console.signing_in import CODE_LASTS_S, Codes
from greenway.console.whereabouts import announced_port, is_local, url_of
from greenway.errors import GreenwayError, InputError
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    parser.add_argument("--operator", action="store_true", help="default: a technician's browser")
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    venue = read_venue(options.venue)
    folder, role = DataFolder(venue), "operator" if options.operator else "technician"
    if not venue.console.enabled:
        raise InputError(f"{venue.file} has console.enabled = false")
    if (port := announced_port(venue)) is None:
        raise GreenwayError(f"no console is running with its data in {folder.path}")
    address, code = url_of(venue, port), Codes(folder.path).make(role)
    facts = {"link": f"{address}#code={code}", "address": address, "code": code}
    if options.json:
        arguments.show(facts | {"role": role, "lasts_s": CODE_LASTS_S}, as_json=True)
        return
    if is_local(venue):
        print('Only this machine reaches it. For phones, set listen = "0.0.0.0" under [console].')
    else:
        is_unicode = (sys.stdout.encoding or "").lower() == "utf-8"
        segno.make_qr(facts["link"], error="m").terminal(compact=is_unicode)
    print(f"Open this in one {role}'s browser within {CODE_LASTS_S / 60:g} minutes.\n")
    arguments.show(facts, as_json=False)
