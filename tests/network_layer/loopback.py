"""A real hub on a loopback port, in this process, for the tests of any package."""

import time
from contextlib import ExitStack

from character_data import pack_figure
from network_layer import CHARACTER, Character, HubAddress, Link, Motion, Station
from network_layer.hub.credentials import Credentials
from network_layer.hub.server import HubServer
from network_layer.hub.store import Store
from network_layer.hub.token_store import TokenStore

PATIENCE_S = 30.0


def eventually(condition, patience_s=PATIENCE_S, every_s=0.01):
    """Wait for `condition` to give something true, and return that."""
    deadline = time.monotonic() + patience_s
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(every_s)
    return outcome


class LoopbackHub(ExitStack):
    def __init__(self, store_path=":memory:"):
        super().__init__()
        self.credentials = Credentials.new()
        self._store_path, self._tokens = store_path, TokenStore(self.credentials)
        self.port = 0
        self.start()
        self.callback(self.stop)

    def start(self):
        self._store = Store(self._store_path)
        self.server = HubServer(self._store, self._tokens, "127.0.0.1", self.port)
        self.port = self.server.port

    def stop(self):
        self.server.close()
        self._store.close()

    def address(self, role="operator"):
        return HubAddress("127.0.0.1", self.port, self.credentials.tokens[role])

    def station(self, name, role="operator"):
        link = self.enter_context(Link(Station(name), lambda: self.address(role)))
        link.wait_until_online(PATIENCE_S)
        return link.station


def role_at(address):
    with Link(Station("Newcomer"), lambda: address) as link:
        link.wait_until_online(PATIENCE_S)
        return link.station.role


def add_character(station, name, figure, motion=None):
    """Put a kept character in the park, and return its id."""
    figure_hash = station.upload(pack_figure(figure)).result(PATIENCE_S)
    properties = Character(figure_hash).properties()
    asked = station.create(CHARACTER, name, motion or Motion(), properties, kept=True)
    return asked.result(PATIENCE_S)
