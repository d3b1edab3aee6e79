"""`greenway doctor`: tests this machine for a venue, and says how to mend what fails."""

import argparse
from dataclasses import asdict

from greenway.commands import arguments
from greenway.doctor import bikes, machine, network, senses
from greenway.doctor.findings import Check, run_checks
from greenway.errors import GreenwayError, InputError, suggestion
from greenway.running.logs import harmless
from greenway.running.vitals import is_locked
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from greenway.venue.settings import Venue


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    parser.add_argument("--only", action="append", metavar="CHECK", help="such as gl; may repeat")
    arguments.add_json(parser)
    parser.epilog = "It is safe while the venue runs. It exits with 1 if a check fails."
    parser.set_defaults(run=_run)


def _checks(venue: Venue) -> dict[str, Check]:
    running = is_locked(DataFolder(venue).hub_lock)
    return {
        "display": lambda: senses.check_display(venue),
        "gl": lambda: senses.check_opengl(venue),
        "sound": lambda: senses.check_sound(venue, running),
        "serial": lambda: bikes.check_serial(venue, running),
        "controls": lambda: bikes.check_controls(venue),
        "clock": lambda: machine.check_clock(venue),
        "disk": lambda: machine.check_disk(venue),
        "ports": lambda: network.check_ports(venue, running),
        "relay": lambda: network.check_relay(venue),
        "projectors": lambda: network.check_projectors(venue),
    }


def _run(options: argparse.Namespace) -> None:
    checks = _checks(read_venue(options.venue))
    wanted = [name.lower() for name in options.only or checks]
    if unknown := next((name for name in wanted if name not in checks), None):
        raise InputError(f'there is no check "{unknown}". {suggestion(unknown, checks)}')
    found = run_checks({name: check for name, check in checks.items() if name in wanted})
    failed = dict.fromkeys(name for name, finding in found if finding.state == "failed")
    if options.json:
        rows = [{"check": name, **asdict(finding)} for name, finding in found]
        arguments.show({"ok": not failed, "checks": rows}, as_json=True)
    else:
        for name, finding in found:
            state = "FAILED" if finding.state == "failed" else finding.state
            print(f"{state:<9}{name:<12}{harmless(finding.found)}", flush=True)
            if finding.fix:
                print(f"{'':<21}To mend it: {harmless(finding.fix)}", flush=True)
    if failed:
        raise GreenwayError(f"these checks failed: {', '.join(failed)}")
