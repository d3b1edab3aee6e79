"""A real `greenway hub` process: restored while it runs, and joined by another simulator."""

import json
import socket
import subprocess
from contextlib import contextmanager

import pytest

from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer import CHARACTER, MODEL, Link, Motion, Station
from network_layer.doors.dis.pdus import DEACTIVATED, decode
from tests.network_layer.dis.packets import collision
from tests.network_layer.loopback import eventually
from tests.network_layer.store.stores import DAMAGES
from tests.venue.running import GREENWAY, PATIENCE_S, RunningVenue

pytestmark = pytest.mark.long

NO_SCREENS = 'walls = []\ntablets = []\nbikes = []\naudio.output = "off"\nosc.enabled = false\n'


@contextmanager
def station_of(file):
    folder = DataFolder(read_venue(file))
    with Link(Station("Maker"), lambda: folder.hub_address("operator")) as link:
        eventually(lambda: link.station.online, PATIENCE_S)
        yield link.station


@contextmanager
def hub_process(folder, text):
    (file := folder / "venue.toml").write_text(text)
    with (folder / "log").open("w") as log:
        hub = subprocess.Popen([*GREENWAY, "hub", file], stderr=log)
    try:
        with station_of(file) as station:
            yield station
    finally:
        hub.terminate()
        hub.wait(PATIENCE_S)


def greenway(folder, *arguments):
    command = [*GREENWAY, *arguments, "--venue", "venue.toml", "--json"]
    return json.loads(subprocess.check_output(command, cwd=folder, timeout=PATIENCE_S))


def test_a_hub_whose_store_is_damaged_says_so_and_carries_on_from_a_backup(tmp_path):
    with hub_process(tmp_path, NO_SCREENS) as maker:
        lion = maker.create(MODEL, "Lion", Motion((1, 0, 0)), kept=True).result(PATIENCE_S)
        greenway(tmp_path, "backup", "monday.zip")
        maker.create(MODEL, "Bear", Motion(), kept=True)
        maker.create(MODEL, "Kite", Motion())
        maker.change(lion, motion=Motion((2, 0, 0))).result(PATIENCE_S)
        before = max(maker.get(lion).written.values())
        DAMAGES["not a database"](store := tmp_path / "venue.data" / "park.sqlite")
        damaged = store.read_bytes()
        eventually(lambda: "it is damaged" in (tmp_path / "log").read_text())

        facts = greenway(tmp_path, "restore", "monday.zip")
        assert (facts["running"], (tmp_path / facts["set_aside"] / store.name).read_bytes()) == (
            True,
            damaged,
        )
        eventually(lambda: [thing.name for thing in maker.objects(MODEL)] == ["Kite", "Lion"])
        assert maker.get(lion).motion.position == (1, 0, 0)
        maker.change(lion, motion=Motion((3, 0, 0))).result(PATIENCE_S)
        assert max(maker.get(lion).written.values()) > before


def test_a_whole_venue_carries_on_from_a_backup(tmp_path):
    with RunningVenue(tmp_path, NO_SCREENS) as venue:
        venue.start()
        with station_of(venue.file) as maker:
            guide = maker.find("Guide").result(PATIENCE_S).id
            maker.change(guide, joints={"l_elbow": (1, 0, 0, 1)}).result(PATIENCE_S)
            greenway(tmp_path, "backup", "monday.zip")
            maker.change(guide, joints={"l_elbow": None}).result(PATIENCE_S)
            command = [*GREENWAY, "restore", "monday.zip", "--venue", venue.file]
            with subprocess.Popen(command, cwd=tmp_path) as restore:
                venue.until(lambda: restore.poll() is not None)
            venue.until(lambda: "l_elbow" in maker.get(guide).joints)
            cast = [each for each in maker.objects(CHARACTER) if each.kept]
            assert (restore.returncode, len(cast)) == (0, 5)


def test_a_simulator_and_the_park_see_each_other(tmp_path, shared_data):
    with socket.socket(type=socket.SOCK_DGRAM) as simulator:
        simulator.bind(("127.0.0.1", 0))
        simulator.settimeout(PATIENCE_S)
        table = (
            "[dis]\nenabled = true\nlatitude_deg = 56.022951552\nlongitude_deg = 8.945116999\n"
            f'port = 0\ntimeout_s = 300\npeers = ["127.0.0.1:{simulator.getsockname()[1]}"]'
        )
        with hub_process(tmp_path, NO_SCREENS + table) as maker:
            maker.listen((events := []).append)
            guide = maker.create(CHARACTER, "Guide", Motion(), kept=True).result(PATIENCE_S)
            datagram, gateway = simulator.recvfrom(2000)
            (told,) = decode(datagram)
            assert (told.version, told.body.marking) == (7, "Guide")

            real = shared_data / "dis" / "EntityStatePdu-vrf-articulated-parameters.raw"
            simulator.sendto(real.read_bytes(), gateway)
            (car,) = eventually(lambda: maker.objects(MODEL))
            assert car.name == "Leo2A4 1"
            assert car.motion.position[::2] == pytest.approx((0, 0), abs=0.01)

            simulator.sendto(collision((1, 3001, 4), told.body.id), gateway)
            (event,) = eventually(lambda: events)
            assert (event.details["source"], event.details["target"]) == (car.id, guide)
        while not next(decode(simulator.recv(2000))).body.appearance & DEACTIVATED:
            pass
