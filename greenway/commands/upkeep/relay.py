"""`greenway relay`: the relay through which venues meet, and who may use it."""

import argparse
import logging
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from greenway.commands import arguments
from greenway.errors import InputError
from greenway.parks import packed_park
from greenway.relay.addresses import MAX_PORT, ROUTE_PORT_OFFSET, split_address
from greenway.relay.hosting import members, setup
from greenway.relay.hosting.folder import RelayFolder, State
from greenway.relay.hosting.running import RunningRelay
from greenway.running.control import Control
from greenway.venue import rules
from greenway.venue.reading import read_venue
from network_layer.wire.invitations import is_loopback

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no action it runs the relay. It remembers all but --data and --seconds."
    parser.add_argument(
        "--listen", type=_checked(rules.ip_address), help="0.0.0.0 is all; at first, loopback only"
    )
    parser.add_argument("--port", type=_checked(_port), help="at first, 4222")
    parser.add_argument(
        "--address", action="append", metavar="HOST[:PORT]", help="what venues dial; may repeat"
    )
    parser.add_argument("--node", type=Path, metavar="FILE", help="be this node of a cluster")
    parser.add_argument("--seconds", type=arguments.number(0, 1e9), help="stop after this long")
    _add_data(parser, None)
    parser.set_defaults(run=_run)
    actions = parser.add_subparsers(metavar="ACTION")

    def action(name: str, run: Callable[[argparse.Namespace], None], about: str) -> Any:
        added = actions.add_parser(name, help=about, description=about, allow_abbrev=False)
        _add_data(added, argparse.SUPPRESS)
        added.set_defaults(run=run)
        return added

    invite = action("invite", _invite, "Write the file that a venue needs to join.")
    invite.add_argument("name", metavar="NAME", help="letters, digits and hyphens")
    invite.add_argument("--city", type=_checked(rules.name), help="as its riders' name tags say")
    invite.add_argument("--out", type=Path, metavar="FILE", help="default: NAME.invitation")
    invite.add_argument("--again", action="store_true", help="end its earlier invitation")
    arguments.add_json(invite)
    action("remove", _remove, "Cut a venue off, at once.").add_argument("name", metavar="NAME")
    arguments.add_json(action("list", _list, "List the venues, and how each is doing."))
    arguments.add_venue(action("park", _park, "Give the relay the park of a venue file."))
    cluster = action("cluster", _cluster, "Make the relay a cluster of three nodes.")
    cluster.add_argument(
        "nodes", nargs="*", metavar="HOST[:PORT]", help="this machine's first; none: all three here"
    )
    cluster.add_argument(
        "--port", type=_checked(_port), default=argparse.SUPPRESS, help="where a node gives none"
    )
    cluster.add_argument("--end", action="store_true", help="go back to this one node")


def _add_data(parser: argparse.ArgumentParser, default: str | None) -> None:
    about = "the relay's folder; default: relay, in the built-in venue's data folder"
    parser.add_argument("--data", type=Path, metavar="FOLDER", default=default, help=about)


def _checked(rule: rules.Rule) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            return rule(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f'"{text}" {error}') from None

    return parse


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= MAX_PORT):
        raise ValueError(f"is not a port from 1 to {MAX_PORT}")
    return int(text)


def _folder(options: argparse.Namespace) -> RelayFolder:
    return RelayFolder((options.data or Path(read_venue(None).data, "relay")).absolute())


def _existing(options: argparse.Namespace) -> RelayFolder:
    if not (folder := _folder(options)).exists:
        raise InputError(f"there is no relay in {folder.path}: `greenway relay` makes one")
    return folder


def _run(options: argparse.Namespace) -> None:
    control, folder = Control("Relay", supervised=False), _folder(options)
    choices = (options.listen, options.port, options.address or ())
    with folder.only_user("is already running"), RunningRelay(folder) as relay:
        if options.node:
            setup.become_node(folder, options.node)
        state = setup.up_to_date(setup.listening(folder.change(lambda kept: kept), *choices))
        relay.start(state)
        _greet(folder, state)
        end = time.monotonic() + (math.inf if options.seconds is None else options.seconds)
        while not control.stopping and time.monotonic() < end:
            relay.step()


def _greet(folder: RelayFolder, state: State) -> None:
    layout, terms = state.layout, state.roster.terms
    ports = ", ".join(map(str, layout.ports))
    log.info("The relay listens on %s, port %s. Ctrl-C stops it.", layout.listen, ports)
    log.info("Venues dial %s. Its data is in %s.", " or ".join(terms.addresses), folder.path)
    if is_loopback(layout.listen) and not _only_here(state):
        log.warning("Other machines cannot reach it there without --listen 0.0.0.0.")
    if not layout.nodes and not folder.park(terms.park):
        log.error("Its park is lost, so no venue can join: run `greenway relay park VENUE.toml`.")
    if not state.roster.invited:
        log.info("Nobody is invited yet: run `greenway relay invite NAME`.")


def _only_here(state: State) -> bool:
    return all(is_loopback(split_address(each)[0]) for each in state.roster.terms.addresses)


def _spread(folder: RelayFolder, state: State) -> str:
    nodes, wanted = members.nodes_enforcing(folder, state), max(len(state.layout.nodes), 1)
    if nodes is None:
        others = " The other nodes know nothing of this until then." * (
            wanted > len(state.layout.ports)
        )
        return f"It takes effect when the relay starts here.{others}"
    if nodes >= wanted:
        return f"It is in effect{f' on all {wanted} nodes' if wanted > 1 else ''}."
    return f"It is in effect on {nodes} of {wanted} nodes; the rest follow when they are back."


def _invite(options: argparse.Namespace) -> None:
    name, folder = members.venue_name(options.name), _folder(options)
    out = options.out or Path(f"{name}.invitation")
    state = members.invite(folder, name, options.city, out, again=options.again)
    spread, addresses = _spread(folder, state), state.roster.terms.addresses
    if options.json:
        city = state.roster.members[name].city
        values = {"name": name, "city": city, "file": str(out.absolute()), "addresses": addresses}
        arguments.show(values, as_json=True)
        return
    print(f"Wrote {out}. It is that venue's password, so send it privately. {spread}")
    print(f'Put it beside the venue file, and add:\n\n[relay]\ninvitation = "{out.name}"')
    if _only_here(state):
        print("\nIt works only on this machine: see --listen and --address in `greenway relay -h`.")


def _remove(options: argparse.Namespace) -> None:
    name, folder = members.venue_name(options.name), _existing(options)
    print(f"Removed {name}. {_spread(folder, members.remove(folder, name))}")


def _list(options: argparse.Namespace) -> None:
    folder = _existing(options)
    state, status, venues = folder.read(), folder.status(), members.listing(folder)
    terms, nodes = state.roster.terms, max(len(state.layout.nodes), 1)
    up = status.nodes if status else 0
    if options.json:
        about = {"running": bool(status), "nodes": nodes, "nodes_up": up, "park": terms.park}
        arguments.show(about | {"addresses": terms.addresses, "venues": venues}, as_json=True)
        return
    running = f"has {up} of {nodes} nodes up" if nodes > 1 else "is running"
    print(
        f"The relay at {', '.join(terms.addresses)} {running if status else 'is not running here'}."
    )
    if venues:
        arguments.show_table("venues", venues, as_json=False)


def _park(options: argparse.Namespace) -> None:
    folder, packed = _folder(options), packed_park(read_venue(options.venue))
    which = f"that of {options.venue}" if options.venue else "the built-in one"
    print(f"The relay's park is {which}. {_spread(folder, setup.choose_park(folder, packed))}")


def _cluster(options: argparse.Namespace) -> None:
    if options.end and options.nodes:
        raise InputError("--end takes no addresses")
    folder = _folder(options)
    with folder.only_user("is running: stop it first"):
        if options.end:
            folder.change(setup.alone)
            print("The relay is this one node again. Stop the others, and delete their folders.")
            return
        state = folder.change(lambda state: setup.clustered(state, options.nodes, options.port))
    print(f"The relay's nodes are {', '.join(state.layout.nodes)}. Here, run: greenway relay")
    for node, file in setup.write_node_files(state, Path()).items():
        print(f"Copy {file} privately to {node}, and there run: greenway relay --node {file}")
    if options.nodes:
        print(f"The nodes must also reach each other's port plus {ROUTE_PORT_OFFSET}.")
