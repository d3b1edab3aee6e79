"""A running relay: its servers, and the keeper that listens on them."""

import logging
import queue
import secrets
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import zip_longest

from greenway.errors import GreenwayError, InputError
from greenway.files import write_file
from greenway.relay.addresses import split_address
from greenway.relay.hosting.authority import hashed
from greenway.relay.hosting.configuration import AUTHORITY_PEM, NODE_PEM, server_configuration
from greenway.relay.hosting.folder import RelayFolder, State, Status, hash_of
from greenway.relay.hosting.keeper import Keeper
from greenway.relay.hosting.server import Server, find_nats_server
from greenway.relay.invitation import pem_of
from greenway.relay.messages import door
from network_layer.relay.bus import KEEPER
from network_layer.relay.nats import Access, NatsBus

TICK_S = 0.05
START_WITHIN_S = 30.0
HUNG_AFTER_S = 20.0
TURN_S = 0.8  # between the restarts of a cluster's nodes
_MAX_INBOX = 4096

log = logging.getLogger(__name__)


class RunningRelay(ExitStack):
    def __init__(self, folder: RelayFolder) -> None:
        super().__init__()
        self._folder = folder
        self._inbox: queue.Queue[tuple[str, bytes]] = queue.Queue(_MAX_INBOX)
        self._servers: dict[int, Server] = {}
        self._id = secrets.token_hex(4)
        self._status = Status()
        self._problem = ""
        self._stamp: object = None

    def start(self, state: State) -> None:
        """Returns once this machine's nodes listen. Only then does the folder take `state`."""
        self._state, program = state, find_nats_server()
        authority, layout = state.authority, state.layout
        self._keeper_hash, self._roster_hash = hashed(authority.password), hash_of(state.roster)
        self._write_certificates()
        turns_s = {node: TURN_S * number for number, node in enumerate(sorted(layout.nodes))}
        for port, node in zip_longest(layout.ports, layout.nodes[: len(layout.ports)]):
            file = self._folder.path / f"nats-{port}.conf"
            server = Server(program, file, self._configuration(port), turns_s.get(node))
            self._servers[port] = server
            self.callback(server.kill)
        self._await_servers()
        self._folder.change(lambda kept: replace(state, roster=kept.roster.merged(state.roster)))
        access = Access(
            layout.own_addresses, pem_of(authority.certificate), KEEPER, authority.password
        )
        self._bus = NatsBus(access)
        self.callback(self._bus.close)
        elsewhere = len(layout.nodes) > len(layout.ports)
        self._keeper = Keeper(self._id, state.roster, self._bus.publish, has_peers=elsewhere)
        self._keeper.park = self._saved_park = self._folder.park(state.roster.terms.park)
        self._bus.subscribe(door("*", KEEPER))
        self._bus.start(self)
        self._linked_at = time.monotonic()

    def step(self) -> None:
        """Takes about `TICK_S`."""
        until = time.monotonic() + TICK_S
        with suppress(queue.Empty):
            while (left_s := until - time.monotonic()) > 0:
                self._keeper.received(*self._inbox.get(timeout=left_s), time.monotonic())
        try:
            self._tend_servers()
            self._follow_folder()
            self._report()
            self._problem = ""
        except GreenwayError as error:  # a full disk, say: the venues that are on it stay on
            if str(error) != self._problem:
                log.error("%s", error)
            self._problem = str(error)

    def received(self, subject: str, payload: bytes) -> None:
        with suppress(queue.Full):
            self._inbox.put_nowait((subject, payload))

    def linked(self, up: bool, problem: str = "") -> None:
        self._linked_at = time.monotonic()

    def ponged(self, sent_s: float) -> None:
        """It never pings."""

    def _write_certificates(self) -> None:
        authority, path = self._state.authority, self._folder.path
        try:
            pem = authority.node_pem(split_address(node)[0] for node in self._state.layout.nodes)
        except ValueError:
            raise InputError(f"the relay's authority in {path} is damaged") from None
        write_file(path / NODE_PEM, pem.encode(), private=True)
        write_file(path / AUTHORITY_PEM, pem_of(authority.certificate).encode(), private=True)

    def _configuration(self, port: int) -> str:
        return server_configuration(self._state, port, f"{self._id}-{port}", self._keeper_hash)

    def _await_servers(self) -> None:
        deadline = time.monotonic() + START_WITHIN_S
        for server in self._servers.values():
            while not server.in_step:
                if server.ended:
                    raise InputError(f"nats-server cannot start: {server.failure or 'it ended'}")
                if time.monotonic() > deadline:
                    raise GreenwayError(f"nats-server did not start in {START_WITHIN_S:g} s")
                time.sleep(0.01)

    def _tend_servers(self) -> None:
        now = time.monotonic()
        if not self._bus.address and now - self._linked_at > HUNG_AFTER_S:
            self._linked_at = now
            for server in self._servers.values():
                if server.in_step:
                    log.warning("nats-server has not answered for %g s", HUNG_AFTER_S)
                    server.kill()
        self._keeper.tick(
            self._nodes_here() if self._keeper.roster is self._state.roster else 0, now
        )
        for server in self._servers.values():
            server.poll()

    def _nodes_here(self) -> int:
        return sum(server.in_step for server in self._servers.values()) if self._bus.address else 0

    def _follow_folder(self) -> None:
        """Commands change the folder, and other nodes the keeper. Each learns of the other."""
        keeper, folder = self._keeper, self._folder
        if folder.stamp == self._stamp and keeper.roster is self._state.roster:
            if keeper.park and keeper.park is not self._saved_park:
                self._saved_park = keeper.park
                folder.save_park(keeper.park)
            return
        self._stamp = folder.stamp

        def merged(stored: State) -> State:
            return replace(stored, roster=stored.roster.merged(keeper.roster))

        try:
            if not folder.exists:
                raise InputError(f"{folder.path} no longer holds the relay")
            keeper.roster = folder.change(merged).roster
        finally:
            self._enforce()

    def _enforce(self) -> None:
        keeper = self._keeper
        self._state = replace(self._state, roster=keeper.roster)
        self._roster_hash = hash_of(keeper.roster)
        if not keeper.park:
            keeper.park = self._saved_park = self._folder.park(keeper.roster.terms.park)
        for port, server in self._servers.items():
            server.configure(self._configuration(port))

    def _report(self) -> None:
        nodes = self._nodes_here() + self._keeper.other_nodes_in_step()
        before, now = self._status, Status(self._roster_hash, nodes, self._keeper.venues())
        if now == before:
            return
        self._status = now
        for name in sorted(before.venues.keys() | now.venues.keys()):
            if before.venues.get(name) != now.venues.get(name):
                log.info("%s: %s", name, now.venues.get(name, "gone"))
        self._folder.save_status(now)
