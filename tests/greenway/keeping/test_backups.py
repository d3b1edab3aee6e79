"""`greenway backup` and `greenway restore`, with no hub process."""

import fcntl
import hashlib
import json
import os
import random
import re
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from greenway.cli import main
from greenway.keeping import restoring
from greenway.keeping.running import StoreWatch, finish_restore
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer import Motion, WorldObject, content_hash, derived_id
from network_layer.hub.store import Store
from network_layer.kinds.venues import NOWHERE
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.store.stores import (
    DAMAGES,
    fill_disk,
    on_a_small_disk,
    statue,
    version_1,
)

FIGURE = random.Random(0).randbytes(60_000)


class Hall:
    def __init__(self, path):
        path.mkdir(exist_ok=True)
        self.file = path / "venue.toml"
        self.file.touch()
        self.flags = ("--venue", str(self.file))
        self.folder = DataFolder(read_venue(self.file))
        self.data = self.folder.path

    def furnish(self):
        self.folder.credentials()
        self.write("calibrations/bike-1.json", "centred")
        self.write("figures/cached", "not worth keeping")
        self.write("rides/monday.ride", "private")
        with closing(Store(self.folder.store)) as store:
            store.save(statue("lion"))
            store.save_asset(content_hash(FIGURE), FIGURE, ())
        return self

    def write(self, name, text):
        (self.data / name).parent.mkdir(exist_ok=True)
        (self.data / name).write_text(text)

    def keep(self, name):
        with closing(Store(self.folder.store)) as store:
            store.save(statue(name))

    def files(self):
        found = (path for path in self.data.rglob("*") if path.suffix != ".lock")
        return {path: path.is_file() and path.read_bytes() for path in found}


def kept(path):
    with closing(Store(path, read_only=True)) as store:
        return store.venue, store.epoch, sorted(thing.name for thing in store.objects())


@pytest.fixture
def hall(tmp_path):
    return Hall(tmp_path / "hall").furnish()


@pytest.fixture
def backup(hall, tmp_path, command):
    out = tmp_path / "monday.zip"
    assert command("backup", out, *hall.flags)[0] == 0
    return out


def rewritten(backup, change):
    """With a manifest that is true to the changed files."""
    with zipfile.ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files.pop("manifest.json"))
    change(files, manifest)
    manifest["files"] = {n: [len(c), hashlib.sha256(c).hexdigest()] for n, c in files.items()}
    with zipfile.ZipFile(backup, "w") as archive:
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)


def test_a_backup_is_one_private_file_with_all_that_matters(hall, tmp_path, command):
    (shelf := tmp_path / "shelf ü?#%").mkdir()
    before = hall.files()
    facts = json.loads(command("backup", shelf, "--json", *hall.flags)[1])
    (out,) = shelf.iterdir()
    assert re.fullmatch(r"venue-\d{4}-\d\d-\d\d-\d{6}\.zip", out.name)
    assert (facts["backup"], facts["objects"], facts["tokens"]) == (str(out), {"model": 1}, True)
    assert (out.stat().st_mode & 0o777, hall.files()) == (0o600, before)
    names = {"manifest.json", "park.sqlite", "venue.toml", "calibrations/bike-1.json"}
    with zipfile.ZipFile(out) as archive:
        assert set(archive.namelist()) == names | {"credentials.json"}
    command("backup", out, "--overwrite", "--no-tokens", *hall.flags)
    with zipfile.ZipFile(out) as archive:
        assert set(archive.namelist()) == names


def test_curators_scenarios_come_back_but_no_program_does(hall, tmp_path, command):
    hall.write("scenarios/parade.scenario", "version 1")
    hall.write("scenarios/trap.PY", "print()")
    command("backup", out := tmp_path / "all.zip", *hall.flags)
    other = Hall(tmp_path / "other")
    assert command("restore", out, *other.flags)[0] == 0
    assert [path.name for path in (other.data / "scenarios").iterdir()] == ["parade.scenario"]


def set_switches(hall, **by_kind):
    with closing(Store(hall.folder.store)) as store:
        for kind, properties in by_kind.items():
            store.save(
                WorldObject(derived_id(kind), kind, "", store.venue, None, NOWHERE, properties)
            )


def switches(hall):
    with closing(Store(hall.folder.store, read_only=True)) as store:
        return {each.kind: each.properties for each in store.objects() if each.kind != "model"}


def test_restoring_undoes_no_newer_block_and_brings_back_no_old_calm(hall, tmp_path, command):
    old_block, new_block = {"venue:oslo": ["oslo", 1e11]}, {"venue:lima": ["lima", 1e11]}
    set_switches(hall, show={"calm": True, "hides_remote": True}, blocks=old_block)
    command("backup", out := tmp_path / "calm.zip", *hall.flags)
    set_switches(hall, show={"volume": 0.5}, blocks=new_block)

    assert "stay as staff have them now" in command("restore", out, *hall.flags)[1]
    assert switches(hall) == {"show": {"volume": 0.5}, "blocks": new_block}

    new_machine = Hall(tmp_path / "new")
    assert "are the backup's" in command("restore", out, *new_machine.flags)[1]
    assert switches(new_machine) == {"show": {"hides_remote": True}, "blocks": old_block}


def test_a_backup_replaces_nothing_by_accident(hall, backup, tmp_path, command):
    (notes := tmp_path / "notes.txt").write_text("mine")
    before = backup.read_bytes(), hall.files()
    for arguments, cause in (
        ([backup], "exists already"),
        ([notes, "--overwrite"], "is not a backup"),
        ([hall.folder.store, "--overwrite"], "inside the data folder"),
        ([hall.file], "Did you mean --venue"),
        ([f"{tmp_path}/unplugged/"], "No such file"),
    ):
        status, _, errors = command("backup", *arguments, *hall.flags)
        assert (status, cause in errors) == (2, True), errors
    assert (backup.read_bytes(), hall.files(), notes.read_text()) == (*before, "mine")


def test_a_backup_of_a_busy_store_has_one_moment_of_it(hall, tmp_path, command):
    stop = threading.Event()
    with closing(Store(hall.folder.store)) as store:

        def keep_writing():
            for number in range(2000):
                store.save(statue(f"n{number:04}"))
                if stop.wait(0.001):
                    return

        store.save(statue("logged"))
        (writer := threading.Thread(target=keep_writing)).start()
        status = command("backup", out := tmp_path / "busy.zip", *hall.flags)[0]
        stop.set()
        writer.join()
    other = Hall(tmp_path / "other")
    assert (status, command("restore", out, *other.flags)[0]) == (0, 0)
    names = kept(other.folder.store)[2]
    assert names == ["lion", "logged", *(f"n{number:04}" for number in range(len(names) - 2))]


def test_a_figure_that_rotted_in_the_store_is_not_backed_up(hall, backup, command):
    content, before = hall.folder.store.read_bytes(), backup.read_bytes()
    hall.folder.store.write_bytes(content.replace(FIGURE[30_000:30_008], bytes(8)))
    status, _, errors = command("backup", backup, "--overwrite", *hall.flags)
    assert (status, backup.read_bytes()) == (2, before)
    assert f"{hall.folder.store} cannot be used: it is damaged (asset" in errors


def test_restoring_into_the_wrong_venue_says_so(hall, backup, tmp_path, command, monkeypatch):
    other = Hall(tmp_path / "other").furnish()
    monkeypatch.setenv("GREENWAY_DATA", str(tmp_path / "built-in"))

    assert "another venue" not in command("restore", backup, *hall.flags)[1]
    assert "another venue" in command("restore", backup, *other.flags)[1]
    assert "restore again with --venue" in command("restore", backup)[1]


def test_restoring_sets_aside_what_it_replaces_and_leaves_the_rest(hall, backup, command):
    for name in ("bear", "wolf"):
        hall.keep(name)
    hall.write("calibrations/bike-1.json", "crooked")
    hall.write("exports/tuesday.glb", "newer")
    venue, epoch, _ = present = kept(hall.folder.store)
    facts = json.loads(command("restore", backup, "--json", *hall.flags)[1])
    aside, restored = Path(facts["set_aside"]), kept(hall.folder.store)
    assert (restored[0], restored[1] > epoch, restored[2]) == (venue, True, ["lion"])
    assert kept(aside / "park.sqlite") == present
    places = (hall.data / "calibrations/bike-1.json", aside / "calibrations/bike-1.json")
    assert [path.read_text() for path in places] == ["centred", "crooked"]
    assert (hall.data / "exports/tuesday.glb").read_text() == "newer"

    again = json.loads(command("restore", backup, "--json", *hall.flags)[1])
    assert again["set_aside"] != facts["set_aside"]
    assert kept(hall.folder.store)[1] > restored[1]


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_store_is_set_aside_as_it_is_and_epochs_go_forward(hall, backup, command, damage):
    for _ in range(5):
        hall.keep("bear")
    epoch = kept(hall.folder.store)[1]
    DAMAGES[damage](hall.folder.store)
    hall.write("park.sqlite-wal", "the last changes")
    damaged = hall.folder.store.read_bytes()
    aside = Path(json.loads(command("restore", backup, "--json", *hall.flags)[1])["set_aside"])
    assert (aside / "park.sqlite").read_bytes() == damaged
    assert (aside / "park.sqlite-wal").read_text() == "the last changes"
    assert kept(hall.folder.store)[1] > epoch


def test_a_partner_venue_agrees_with_a_restored_one(hall, backup, command):
    park = SimulatedPark()
    leeds, lyon = park.venue("leeds", store_path=hall.folder.store), park.venue("lyon")
    tablet, wall = leeds.station("Tablet"), lyon.station("Wall", "wall")
    wall.look_from([("park", 0.0, 0.0)])

    def seen():
        return {thing.name: thing.motion.position[0] for thing in wall.objects("model")}

    tablet.change("lion", motion=Motion((5, 0, 0)))
    tablet.create("model", "bear", Motion(), kept=True)
    lyon.until(lambda: seen() == {"lion": 5, "bear": 0})
    leeds.store.close()
    command("restore", backup, *hall.flags)
    leeds.restart_hub()
    lyon.until(lambda: seen() == {"lion": 0} and tablet.online, limit_s=5)
    tablet.change("lion", motion=Motion((9, 0, 0)))
    lyon.until(lambda: seen() == {"lion": 9}, limit_s=1)


def test_tokens_come_back_on_a_new_machine_but_withdrawn_ones_only_if_asked(
    hall, backup, tmp_path, command
):
    old, new = hall.folder.credentials(), Hall(tmp_path / "new machine")
    command("restore", backup, *new.flags)
    assert new.folder.credentials() == old
    assert (new.data / "credentials.json").stat().st_mode & 0o777 == 0o600

    (hall.data / "credentials.json").unlink()
    fresh = hall.folder.credentials()
    assert "--tokens" in command("restore", backup, *hall.flags)[1]
    assert hall.folder.credentials() == fresh
    command("restore", backup, "--tokens", *hall.flags)
    assert hall.folder.credentials() == old


def test_a_store_of_version_1_is_backed_up_and_restored(tmp_path, command):
    old, new = Hall(tmp_path / "old"), Hall(tmp_path / "new")
    old.folder.create()
    version_1(old.folder.store)
    command("backup", out := tmp_path / "old.zip", *old.flags)
    assert "1 character, 1 clip, 2 models, 1 pose" in command("restore", out, *new.flags)[1]
    assert list(new.files()) == [new.folder.store]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: os.truncate(path, 40_000), "is damaged"),
        (lambda path: path.write_text("Dear diary"), "is not a backup"),
        (lambda path: path.unlink(), "No such file"),
        (lambda path: rewritten(path, lambda _, m: m.update(version=2)), "upgrade Greenway"),
        (lambda path: rewritten(path, lambda f, _: f.pop("park.sqlite")), "not complete"),
        (lambda path: rewritten(path, lambda f, _: f.update({"exports/../../x": b""})), "never"),
        (lambda path: rewritten(path, lambda f, _: f.update({"park.sqlite": b"?"})), "store in"),
    ],
)
def test_a_backup_that_is_not_sound_changes_nothing(hall, backup, command, spoil, cause):
    spoil(backup)
    before = hall.files()
    for check in ([], ["--check"]):
        status, _, errors = command("restore", backup, *check, *hall.flags)
        assert (status, cause in errors, str(backup) in errors) == (2, True, True), errors
    assert hall.files() == before


def test_a_wrong_byte_anywhere_in_a_backup_is_harmless_or_refused(backup, command):
    sound, chance = backup.read_bytes(), random.Random(2)
    expected, refused = command("restore", backup, "--check"), 0
    for _ in range(60):
        content = bytearray(sound)
        content[chance.choice((chance.randrange(len(sound)), -chance.randrange(800)))] ^= 0x55
        backup.write_bytes(content)
        outcome = command("restore", backup, "--check")
        assert outcome == expected or outcome[0] == 2
        refused += outcome[0] == 2
    assert refused > 30


@pytest.mark.parametrize("renames", range(2, 7))
def test_a_restore_that_is_cut_off_is_finished_by_the_next_hub(
    hall, backup, command, monkeypatch, renames
):
    hall.keep("bear")
    hall.write("calibrations/bike-1.json", "crooked")
    left, rename = iter(range(renames)), Path.rename

    def until_the_power_fails(path, target):
        if next(left, None) is None and path.name != "restore.ready":
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", until_the_power_fails)
        command("restore", backup, *hall.flags)
    finish_restore(hall.folder)
    (aside,) = (hall.data / "set-aside").iterdir()
    assert kept(hall.folder.store)[2] == ["lion"]
    assert kept(aside / "park.sqlite")[2] == ["bear", "lion"]
    assert (hall.data / "calibrations/bike-1.json").read_text() == "centred"


def test_a_hub_that_does_not_answer_is_not_surprised_later(hall, backup, command, monkeypatch):
    monkeypatch.setattr(restoring, "HUB_ANSWERS_WITHIN_S", 0.1)
    before = hall.files()
    with hall.folder.hub_lock.open("w") as frozen_hub:
        fcntl.flock(frozen_hub, fcntl.LOCK_EX)
        status, _, errors = command("restore", backup, *hall.flags)
    assert (status, "Stop the venue" in errors, hall.files()) == (1, True, before)


def test_a_hub_reports_damage_once(hall, caplog):
    with closing(Store(hall.folder.store)) as store:
        watch = StoreWatch(hall.folder, store, iter(range(0, 10_000, 100)).__next__)
        watch.step()
        DAMAGES["cut short"](hall.folder.store)
        assert not any(watch.step() for _ in range(5))
    (message,) = caplog.messages
    assert "greenway restore" in message


def disks_fill(disk, roomy):
    hall, elsewhere = Hall(disk).furnish(), Hall(roomy / "elsewhere").furnish()
    filler, before = fill_disk(disk), hall.files()
    assert main(["backup", str(out := roomy / "rescued.zip"), *hall.flags]) == 0
    for room_bytes in (0, 40_000, 60_000):
        os.truncate(filler, filler.stat().st_size - room_bytes)
        assert main(["backup", str(disk / "no room.zip"), *elsewhere.flags]) == 2
        assert main(["restore", str(out), *hall.flags]) == 2
    assert (hall.files(), set(disk.iterdir())) == (before, {hall.file, hall.data, filler})


@pytest.mark.long
def test_a_full_disk_can_be_backed_up_and_is_left_with_nothing_half_written(tmp_path):
    assert on_a_small_disk(disks_fill, tmp_path).count("its disk is full") == 6
