import socket
from contextlib import ExitStack

import pytest

from greenway.doors.dis import open_dis
from greenway.errors import InputError
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer.doors.senders import Senders
from park_world import default_park

ON = "[dis]\nenabled = true\nlatitude_deg = 42\nlongitude_deg = -71\n"
ON_A_NETWORK = ON + 'listen = "192.0.2.1"\n'


def read(tmp_path, text):
    return read_venue(tmp_path / "venue.toml", text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[dis]\nenabled = true", "line 1: dis.latitude_deg is missing"),
        (ON + 'peers = ["239.1.2.3"]', "line 5: dis.peers .* no broadcast or multicast"),
        (ON + 'peers = ["255.255.255.255:3000"]', "no broadcast or multicast"),
        (ON + 'peers = ["[ff02::1]:3000"]', "no broadcast or multicast"),
        (ON + 'peers = ["::ffff:224.0.0.1"]', "no broadcast or multicast"),
        (ON_A_NETWORK + 'allow = ["192.0.2.0/24"]\npeers = ["192.0.2.255"]', "broadcast address"),
        (ON + 'listen = "0.0.0.0"', "dis.listen must be one address"),
        (ON_A_NETWORK, "neither dis.peers nor dis.allow"),
        (ON + 'peers = ["192.0.2.7"]', "set dis.listen"),
        (ON + 'peers = ["localhost"]', "the gateway itself"),
        (ON + 'peers = ["simulator.example"]', "must list addresses"),
        (ON + 'peers = ["127.0.0.1:70000"]', "ports from 1 to 65535"),
        (ON + 'peers = ["127.0.0.1:1", "localhost:1"]', "twice"),
    ],
)
def test_a_table_that_cannot_work_is_refused(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(tmp_path, text)


def test_peers_are_written_with_or_without_a_port(tmp_path):
    venue = read(tmp_path, ON + 'listen = "2001:db8::1"\npeers = ["2001:db8::2", "[::1]:62040"]')
    assert venue.dis.peers == (("2001:db8::2", 3000), ("::1", 62040))


def test_only_this_machine_and_those_listed_are_heard():
    senders = Senders(["192.0.2.0/25"])
    hosts = ("127.0.0.1", "::1", "::ffff:192.0.2.7", "192.0.2.200", "2001:db8::2")
    assert [host in senders for host in hosts] == [True, True, True, False, False]


def test_the_gateway_is_off_by_default_and_a_taken_port_only_logged(tmp_path, caplog):
    with socket.socket(type=socket.SOCK_DGRAM) as other, ExitStack() as running:
        other.bind(("127.0.0.1", 0))
        for text in ("", f"{ON}port = {other.getsockname()[1]}"):
            venue = read(tmp_path, text)
            assert open_dis(venue, DataFolder(venue), running, default_park) is None
    assert "DIS cannot listen on 127.0.0.1" in caplog.text
