"""`greenway pair`: invite one tablet into the running venue."""

import argparse
import io
import sys
from dataclasses import replace
from pathlib import Path

import segno

from greenway.commands import arguments
from greenway.commands.sources import operator_station
from greenway.errors import InputError
from greenway.files import write_file
from network_layer.wire.invitations import Invitation, InvitationError, read_address
from network_layer.wire.messages import INVITATION_S

_PATIENCE_S = 3.0


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_venue(parser)
    parser.add_argument("--visitor", action="store_true", help="default: an operator's tablet")
    parser.add_argument("--out", type=Path, metavar="F.png", help="also write the QR code")
    parser.add_argument(
        "--address",
        metavar="HOST[:PORT]",
        help="where tablets reach the hub, if its machine is on several networks",
    )
    arguments.add_hub(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    if options.out and options.out.suffix.lower() != ".png":
        raise InputError(f"{options.out} must end in .png")
    role = "visitor" if options.visitor else "operator"
    invitation, staff_code = _invite(options, role)
    picture = segno.make_qr(invitation.link, error="m")
    if options.out:
        picture.save(png := io.BytesIO(), kind="png", scale=12)
        write_file(options.out, png.getvalue())
    if invitation.loopback:
        print(
            "This hub listens only on its own machine, so no other can join. Set "
            'listen = "0.0.0.0" under [hub] in the venue file, and start the venue again. '
            "If that is set, check this machine's network cable.",
            file=sys.stderr,
        )
    facts = {"code": invitation.code, "link": invitation.link, "address": invitation.address}
    if options.json:
        more = {"role": role, "staff_code": staff_code, "lasts_s": INVITATION_S}
        arguments.show(facts | more, as_json=True)
        return
    picture.terminal(compact=(sys.stdout.encoding or "").lower() == "utf-8")
    print(f"Scan this, or type the code, on one {role}'s tablet", end=" ")
    print(f"within {INVITATION_S / 60:g} minutes.\n")
    arguments.show(facts | {"staff code": f"{staff_code} (keep it from visitors)"}, as_json=False)


def _invite(options: argparse.Namespace, role: str) -> tuple[Invitation, str]:
    try:
        host, port = read_address(options.address) if options.address else ("", 0)
    except InvitationError as error:
        raise InputError(str(error)) from None
    with operator_station(options, "Invitation", _PATIENCE_S) as station:
        invitation = station.invite(role).result()
    if host:
        has_port = options.address.strip().endswith(f":{port}")
        invitation = replace(invitation, host=host, port=port if has_port else invitation.port)
    return invitation, station.staff_code
