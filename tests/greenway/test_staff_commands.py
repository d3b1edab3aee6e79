"""`greenway token`, `log`, `block` and `visits`, against a real hub."""

import json
import os
import re
import time
from contextlib import ExitStack, closing
from datetime import datetime

import numpy as np
import pytest
import soundfile

from bike_station.logbook import Logbook, Shelf
from greenway.privacy import delete_visit, visits
from greenway.recording.visits import visits_in
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer import CHARACTER, RIDER, HubAddress, Link, Motion, Parent, Presence, Station
from network_layer.client.pairing import accept
from network_layer.hub.guard import Guards
from network_layer.hub.server import HubServer
from network_layer.hub.store import Store
from network_layer.kinds.racing import BOARD, Board, Record, board_id
from tests.greenway.recording.studio import Studio
from tests.network_layer.loopback import PATIENCE_S, eventually
from tests.races.test_logbook import log_visit


class Hall(ExitStack):
    def __init__(self, file):
        super().__init__()
        self.file, self.venue = file, read_venue(file)
        self.folder = folder = DataFolder(self.venue)
        tokens, store = folder.tokens(), self.enter_context(closing(Store(folder.store)))
        server = HubServer(store, tokens, "127.0.0.1", 0, Guards(folder.audit.record))
        self.port = self.enter_context(closing(server)).port
        folder.announce_hub("127.0.0.1", server.port)
        self.staff = self.join("Staff", folder.hub_address("operator").token)

    def join(self, name, token):
        address = HubAddress("127.0.0.1", self.port, token)
        link = self.enter_context(Link(Station(name), lambda: address))
        link.wait_until_online(PATIENCE_S)
        return link.station


@pytest.fixture
def hall(tmp_path):
    (file := tmp_path / "venue.toml").write_text('data = "data"')
    with Hall(file) as hall:
        yield hall


def test_a_lost_tablet_is_found_in_the_list_withdrawn_and_logged(hall, command):
    paired = accept(hall.staff.invite("visitor").result(PATIENCE_S))
    tablet = hall.join("By the door", paired.token)
    old = command("token", "wall", hall.file)[1].strip()
    wall = hall.join("Far wall", old)
    listed = command("token", "list", hall.file)[1]
    assert "visitor     By the door" in listed and paired.token not in listed and old not in listed

    assert command("token", "withdraw", "by the DOOR", hall.file)[0] == 0
    new = command("token", "renew", "wall", hall.file)[1].strip()

    eventually(lambda: "withdrawn" in tablet.problem and "withdrawn" in wall.problem)
    assert hall.join("Far wall", new).role == "wall" and not hall.staff.has_failed
    assert command("token", "staff-code", hall.file)[1].strip() == hall.staff.staff_code
    told = command("log", hall.file, "--kind", "staff", "--since", "5m", "--find", "DOOR")[1]
    assert told.count("\n") == 1 and "withdrew a token: By the door (visitor" in told
    assert (
        "Nothing like that" in command("log", hall.file, "--since", "3d", "--until", "yesterday")[1]
    )


def test_commands_give_the_venues_time_and_not_the_machines(tmp_path, command):
    (file := tmp_path / "venue.toml").write_text('hours.time_zone = "Asia/Kathmandu"')
    machines = time.tzname
    command("token", "wall", file, "--name", "Foyer")
    listed = re.search(r"\d{4}-\S+ \d\d:\d\d", command("token", "list", file)[1])[0]
    listed_s = datetime.fromisoformat(f"{listed}+05:45").timestamp()
    assert listed_s == pytest.approx(time.time(), abs=120) and time.tzname == machines


def test_mistakes_are_named_and_nobodys_words_steer_the_terminal(hall, command):
    hall.staff.create(CHARACTER, "Guide", Motion(), kept=True)
    hall.staff.announce("chat", {"text": "hi\x1b[2J"}).result(PATIENCE_S)
    hall.staff.find("Guide").result(PATIENCE_S)
    assert "wrote: hi [2J" in command("log", hall.file, "--since", "0:00")[1]
    venue = "--venue", hall.file
    for words, problem in (
        (("log", hall.file, "--since", "25:00"), "is no time"),
        (("token", "withdraw", "wall", hall.file), "greenway token renew wall"),
        (("block", "Nobody", *venue), "nobody in the park is called"),
        (("block", "Guide", *venue), "this venue's own"),
        (("unblock", "lyon", *venue), "is not blocked"),
        (("visits", "delete", "abc", *venue), "nothing is stored"),
    ):
        status, _, error = command(*words)
        assert status == 2 and problem in error


def test_all_that_is_stored_of_one_visit_is_deleted_and_nothing_of_another(hall, command):
    folder, began_s, venue = hall.folder, float(int(time.time()) - 1000), ("--venue", hall.file)
    for visitor, after_s in (("Mika", 0), ("Luna", 100), ("Mika", 200)):
        log_visit(Shelf(folder.rides), visitor, 20, began_s + after_s)
    records = tuple(
        Record(f"r{n}", "Mika", 15.0, 1, at_s=began_s + 200 * n + 18, splits_ms=(1, 2))
        for n in (0, 1)
    )
    board, its_id = Board(today=records, all_time=records).table(), board_id(hall.staff.venue)
    inside = Motion(parent=Parent("velodrome"))
    hall.staff.create(BOARD, "", inside, board, kept=True, object_id=its_id).result(PATIENCE_S)
    folder.recordings.mkdir()
    soundfile.write(sound := folder.recordings / "hall.wav", np.full((15_000, 2), 0.5), 100)
    os.utime(sound, (began_s + 130, began_s + 130))  # It began 20 s before Mika did.
    studio = Studio(folder.recordings)
    bike = studio.station("Bike 1", "bike")
    bike.create(RIDER, "Bike 1", Motion(), {"visitor": "Mika", "began_s": began_s}, object_id="id")
    studio.begin()
    studio.run(0.3)
    studio.end()

    *others, first = json.loads(command("visits", "--json", *venue)[1])["visits"]
    assert first["stored"] == ["ride", "score", "recording", "sound"]
    assert [each["stored"] for each in others] == [["ride", "score"], ["ride", "sound"]]
    status, told, _ = command("visits", "delete", first["id"], *venue)

    assert status == 0 and "backups" in told
    assert json.loads(command("visits", "--json", *venue)[1])["visits"] == others
    assert Board.of(hall.staff.get(its_id)).all_time == records[1:]
    assert visits_in(studio.path) == [] and len(list(folder.rides.iterdir())) == 2
    silent_s = np.flatnonzero(soundfile.read(sound)[0][:, 0] == 0) / 100 - 20
    assert (silent_s[0], silent_s[-1]) == pytest.approx((-2, 52), abs=0.1)


def test_a_ride_is_deleted_on_a_bike_of_another_machine(hall, tmp_path):
    log_visit(far := Shelf(tmp_path / "far"), "Mika", 20, time.time() - 100)
    bike = hall.join("Bike 1", hall.folder.hub_address("bike").token)
    logbook, rider = hall.enter_context(closing(Logbook(bike, far, 7))), Presence(bike, RIDER, "B")
    ticking = hall.enter_context(Link(Station("Clock"), lambda: hall.folder.hub_address("wall")))
    ticking.station.tick = lambda: rider.update(dict(logbook.properties()), Motion())
    eventually(lambda: hall.staff.objects(RIDER))

    (visit,) = visits(hall.venue, hall.staff)
    done = delete_visit(hall.venue, visit.id, "Ana", hall.staff)

    assert (done.deleted, done.problems, far.synopses()) == (["ride"], [], [])


@pytest.mark.parametrize(("line", "left"), [("", 3), ("privacy.recording_days = 2", 1)])
def test_old_recordings_go_only_if_the_venue_file_says_so(tmp_path, line, left):
    (file := tmp_path / "venue.toml").write_text(line)
    folder = DataFolder(read_venue(file))
    folder.recordings.mkdir(parents=True)
    for name, days in (("old.wav", 3), ("old.gwrec", 3), ("new.wav", 1)):
        (folder.recordings / name).touch()
        os.utime(folder.recordings / name, (time.time() - days * 86_400,) * 2)
    folder.forget_old()
    assert len(list(folder.recordings.iterdir())) == left
    assert (folder.recordings / "new.wav").exists()
