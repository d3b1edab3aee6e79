"""Where a relay listens, which nodes it has, and its park. The folder remembers each choice."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from greenway.errors import InputError
from greenway.files import read_record, write_record
from greenway.relay.addresses import (
    MAX_PORT,
    ROUTE_PORT_OFFSET,
    full_address,
    is_everywhere,
    split_address,
)
from greenway.relay.hosting.folder import CLUSTER_NODES, STATE, Layout, RelayFolder, State
from greenway.relay.roster import MAX_ADDRESSES
from greenway.venue.keys import LOOPBACK
from network_layer import content_hash
from network_layer.relay.messages import RELAY_VERSION
from network_layer.wire.invitations import address_text, is_loopback
from park_world import GENERATOR_VERSION


def listening(state: State, listen: str | None, port: int | None, typed: Sequence[str]) -> State:
    before, addresses = state.layout, state.roster.terms.addresses
    if port and before.nodes:
        raise InputError("a cluster's ports are set by `greenway relay cluster`")
    if listen and len(before.ports) > 1:
        raise InputError("a cluster on one machine is for trying, and listens only on loopback")
    layout = replace(
        before, listen=listen or before.listen, ports=(port,) if port else before.ports
    )
    if typed:
        addresses = _addresses(typed, layout.ports[0])
    elif not before.nodes and layout != before:
        if addresses != before.own_addresses:
            moved = {before.ports[0]: layout.ports[0]}
            pairs = map(split_address, addresses)
            addresses = tuple(address_text(host, moved.get(old, old)) for host, old in pairs)
        elif is_everywhere(layout.listen) and listen:
            raise InputError(f"--listen {listen} needs --address: the name that venues will dial")
        else:
            addresses = layout.own_addresses
    return _laid_out(state, layout, addresses)


def clustered(state: State, typed: Sequence[str], port: int | None) -> State:
    """The first address is this machine's. With none, all the nodes run here."""
    port = port or state.layout.ports[0]
    if not typed:
        ports = tuple(port + number for number in range(CLUSTER_NODES))
        layout = Layout(LOOPBACK, ports, tuple(address_text(LOOPBACK, each) for each in ports))
    elif len(nodes := _addresses(typed, port)) == CLUSTER_NODES:
        layout, ports = _layout_of(nodes, 0), tuple(split_address(node)[1] for node in nodes)
    else:
        raise InputError(f"a cluster needs {CLUSTER_NODES} different addresses, or none to try it")
    if max(ports) + ROUTE_PORT_OFFSET > MAX_PORT:
        raise InputError(f"a cluster's ports must be at most {MAX_PORT - ROUTE_PORT_OFFSET}")
    return _laid_out(state, layout, layout.nodes)


def alone(state: State) -> State:
    layout, addresses = state.layout, state.roster.terms.addresses
    own = layout.nodes[:1] if layout.nodes else addresses
    return _laid_out(state, Layout(layout.listen, layout.ports[:1]), own)


def write_node_files(state: State, folder: Path) -> dict[str, Path]:
    """One for each node on another machine, by its address."""
    nodes, files = state.layout.nodes, {}
    for number in range(len(state.layout.ports), len(nodes)):
        path = files[nodes[number]] = folder / f"node-{number + 1}.relay"
        write_record(path, STATE, replace(state, layout=_layout_of(nodes, number)))
    return files


def become_node(folder: RelayFolder, file: Path) -> None:
    given, is_new = read_record(file, STATE, State), not folder.exists

    def adopted(state: State) -> State:
        if state.authority == given.authority:
            return replace(given, roster=given.roster.merged(state.roster))
        if is_new or not state.roster.members:
            return given
        raise InputError(f"{folder.path} holds another relay: choose a new folder with --data")

    folder.change(adopted)


def choose_park(folder: RelayFolder, packed: bytes) -> State:
    def with_park(state: State) -> State:
        folder.save_park(packed)
        terms = replace(state.roster.terms, park=content_hash(packed), park_bytes=len(packed))
        return up_to_date(state.with_terms(terms), insist=True)

    return folder.change(with_park)


def up_to_date(state: State, *, insist: bool = False) -> State:
    """The relay serves the versions of its own release; a cluster, those of its newest node."""
    terms = state.roster.terms
    served = (max(terms.wire_versions, default=0), terms.generator_version)
    if state.layout.nodes and not insist and served > (RELAY_VERSION, GENERATOR_VERSION):
        return state
    return state.with_terms(
        replace(terms, wire_versions=(RELAY_VERSION,), generator_version=GENERATOR_VERSION)
    )


def _layout_of(nodes: tuple[str, ...], number: int) -> Layout:
    """A node's own address comes first."""
    host, port = split_address(nodes[number])
    listen = host if is_loopback(host) else "0.0.0.0"
    return Layout(listen, (port,), nodes[number:] + nodes[:number])


def _laid_out(state: State, layout: Layout, addresses: tuple[str, ...]) -> State:
    terms = replace(state.roster.terms, addresses=addresses)
    return replace(state, layout=layout).with_terms(terms)


def _addresses(typed: Sequence[str], default_port: int) -> tuple[str, ...]:
    if len(typed) > MAX_ADDRESSES:
        raise InputError(f"a relay has at most {MAX_ADDRESSES} addresses")
    addresses = []
    for text in typed:
        try:
            addresses.append(full_address(text, default_port))
        except ValueError as error:
            raise InputError(f'the address "{text}" {error}') from None
    return tuple(dict.fromkeys(addresses))
