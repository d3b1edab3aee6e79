"""The text door of a real hub, with real clients."""

import os
import pty
import select
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest

from network_layer import CHARACTER
from network_layer.doors.text import door, guest
from network_layer.doors.text.port import TextPort
from network_layer.guarding.allowance import Allowance
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, eventually
from tests.network_layer.text.visiting import book


class Client:
    def __init__(self, descriptor):
        self._descriptor, self._unread = descriptor, b""

    def send(self, data):
        os.write(self._descriptor, data)

    def expect(self, wanted):
        """All that came up to it."""
        deadline, wanted = time.monotonic() + PATIENCE_S, wanted.encode()
        while wanted not in self._unread:
            assert time.monotonic() < deadline, self._unread
            if select.select([self._descriptor], [], [], 0.1)[0]:
                self._unread += os.read(self._descriptor, 65536)
        before, _, self._unread = self._unread.partition(wanted)
        return before


@pytest.fixture
def hub():
    with LoopbackHub() as hub:
        hub.door = hub.station("Text door")
        logic = door.TextDoor(
            hub.door,
            book(),
            lambda: "a-figure",
            door.TextSettings(fresh_name=lambda _: hub.next_name),
        )
        hub.text = TextPort(logic, "127.0.0.1", 0)
        hub.open = hub.enter_context(ExitStack())
        hub.open.callback(hub.text.close)
        yield hub


def enter(hub, name):
    line = hub.enter_context(socket.socket())
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", hub.text.port))
    client = Client(line.fileno())
    client.socket = line
    hub.next_name = name
    client.send(b"\n")
    client.expect("You can go to")
    return client


def names(hub):
    return [each.name for each in hub.door.objects(CHARACTER)]


@pytest.mark.skipif(not shutil.which("telnet"), reason="no telnet client is installed")
@pytest.mark.parametrize("negotiates", [False, True])
def test_the_telnet_client_on_a_terminal(hub, negotiates):
    bea, (terminal, keyboard) = enter(hub, "Bea"), pty.openpty()
    # A dash before the port makes it offer its options, as it does on port 23.
    command = ["telnet", "--", "127.0.0.1", f"{'-' * negotiates}{hub.text.port}"]
    with subprocess.Popen(command, stdin=keyboard, stdout=keyboard, stderr=keyboard) as telnet:
        try:
            zoe = Client(terminal)
            zoe.expect("Press Enter to come in.")
            hub.next_name = "Zoë"
            zoe.send(b"\r")
            zoe.expect("you are called Zoë.")
            zoe.send("say Grüßex\x7f 你好\r".encode())
            bea.expect('Zoë says, "Grüße 你好"\r\n')
            zoe.send(b"quit\r")
            zoe.expect("Goodbye, Zoë.")
            telnet.wait(PATIENCE_S)
            bea.expect("Zoë leaves the park.")
        finally:
            telnet.kill()
            os.close(terminal)
            os.close(keyboard)


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(hub, monkeypatch):
    bea = enter(hub, "Bea")
    monkeypatch.setattr(guest, "Allowance", lambda *_: Allowance(1e9, 1.0))
    stalled = enter(hub, "Stalled")
    stalled.socket.sendall(b"\xff\xf6" * 20_000)  # Each "are you there" gets a line.
    bea.expect("Stalled leaves the park.")
    bea.send(b"say still here\n")
    bea.expect('You say, "still here"')
    bea.socket.close()
    eventually(lambda: names(hub) == [])


def test_a_closing_park_says_goodbye(hub):
    bea = enter(hub, "Bea")
    hub.open.close()
    bea.expect("The park is closing.")
