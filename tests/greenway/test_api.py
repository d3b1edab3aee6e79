"""The public API, against a hub in its own process."""

import asyncio
import math
import re
import signal
import subprocess
import sys

import pytest

import greenway
from network_layer import Station
from tests.checkout import EXAMPLES, PROJECT
from tests.network_layer.loopback import eventually
from tests.venue.running import GREENWAY

HALF = math.sqrt(0.5)


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    file = tmp_path_factory.mktemp("venue") / "venue.toml"
    file.write_text("osc.enabled = false")
    with subprocess.Popen([*GREENWAY, "hub", file], stderr=subprocess.PIPE, text=True) as hub:
        try:
            port = re.search(r"port (\d+)", hub.stderr.readline())[1]
            yield file, f"127.0.0.1:{port}"
        finally:
            hub.terminate()
    assert hub.returncode == 0


@pytest.fixture
def park(venue):
    with greenway.connect(venue[0], name="Maker", timeout_s=30) as connection:
        connection.add_character("Guide", "guide")
        yield connection
        for thing in connection.objects():
            if thing.kept:
                connection.delete(thing)


@pytest.fixture
def other(venue, park):
    with greenway.connect(venue[0], name="Other", timeout_s=30) as connection:
        yield connection


def test_a_program_creates_reads_changes_and_deletes(park, other):
    ball = park.create("prop", "Ball", position=(1, 2, 3), properties={"colour": "red", "size": 2})
    park.change(ball, {"colour": "blue", "size": None})
    park.move("ball", heading_rad=1.0)

    seen = other.find("Ball")
    assert (seen.id, seen.position, seen.heading_rad) == (ball.id, (1, 2, 3), 1.0)
    assert seen.properties == {"colour": "blue"}
    with pytest.raises(greenway.RefusedError, match="belongs to another"):
        other.delete(ball)
    park.delete(ball)
    with pytest.raises(greenway.InputError, match="no longer in the park"):
        other.find(ball)


def test_a_lock_keeps_others_out_under_either_name_of_the_joint(park, other):
    with park.lock("Guide", "l_wrist", greenway.ROOT) as lock:
        lock.pose({"l_wrist": greenway.rotation(x=-90)})
        lock.move((4, 0, 5))
        lock.move(heading_rad=2)
        with pytest.raises(greenway.RefusedError) as refusal:
            other.pose("Guide", {"l_radiocarpal": greenway.rotation(y=10)})
        with pytest.raises(greenway.InputError, match="does not cover r_elbow"):
            lock.pose({"r_elbow": greenway.rotation()})
    assert refusal.value.held_by == {"l_radiocarpal": "Maker"}

    guide = other.find("Guide")
    assert guide.pose["l_radiocarpal"] == pytest.approx((-HALF, 0, 0, HALF))
    assert (guide.position, guide.heading_rad, guide.held_by) == ((4, 0, 5), 2, {})
    with pytest.raises(greenway.InputError, match="released"):
        lock.move((0, 0))
    assert other.pose(guide, {"l_wrist": None}).pose == {}


def test_watching_tells_what_is_there_and_then_each_change(park, other):
    park.create("prop", "Old")
    changes = other.watch("prop", timeout_s=30)
    park.delete(park.change(park.create("prop", "New"), {"size": 2}))

    old, came, grew, went = (next(changes) for _ in range(4))
    assert (old.after.name, came.before, came.after.name) == ("Old", None, "New")
    assert (grew.before.properties, grew.after.properties) == ({}, {"size": 2})
    assert (went.before.name, went.after) == ("New", None)
    other.close()
    assert list(changes) == []


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda park: park.find("Gide"), 'Did you mean "Guide"?'),
        (lambda park: park.pose("Guide", {"l_elbo": None}), 'Did you mean "l_elbow"?'),
        (lambda park: park.pose("Guide", {"l_elbow": (1, 2, 3)}), "four finite numbers"),
        (lambda park: park.pose("Guide", {"l_elbow": 90}), "four finite numbers"),
        (lambda park: park.move("Guide", (math.nan, 0)), "a position is"),
        (lambda park: park.move("Guide", heading_rad=math.inf), "heading_rad"),
        (lambda park: park.change("Guide", {"when": object()}), "not object"),
        (lambda park: park.lock("Guide", ["l_elbow", "r_elbow"]), "name must be text"),
        (lambda park: park.pose("Guide", "l_elbow"), "joints must be a dict"),
        (lambda park: park.change("Guide", "red"), "properties must be a dict"),
        (lambda park: park.move("Guide", "12"), "a position is"),
        (lambda park: park.watch(timeout_s=-1), "timeout_s must be"),
        (lambda park: park.create("prop", 7), "name must be text"),
        (lambda park: park.add_character("A", "astronut"), "neither a file nor one of the cast"),
    ],
)
def test_a_mistake_is_explained_and_the_connection_goes_on(park, mistake, message):
    with pytest.raises(greenway.InputError, match=re.escape(message)):
        mistake(park)
    assert park.find("Guide").kept


@pytest.mark.timeout(20)
def test_a_closed_connection_says_so_at_once(other):
    other.close()
    for call in (other.watch, lambda: other.add_character("Late", "guide")):
        with pytest.raises(greenway.OfflineError, match="was closed"):
            call()


def test_ctrl_c_while_asking_for_a_lock_leaves_the_joint_free(park, other, monkeypatch):
    acquire = Station.acquire

    def interrupted(*arguments):
        hold = acquire(*arguments)
        hold.granted.result(30)
        hold.granted.result = lambda _: signal.default_int_handler(signal.SIGINT, None)
        return hold

    monkeypatch.setattr(Station, "acquire", interrupted)
    with pytest.raises(KeyboardInterrupt):
        other.lock("Guide", "l_elbow")
    assert other.find("Guide").held_by == {}


@pytest.mark.long
def test_under_nohup_a_part_outlives_the_terminal(tmp_path):
    file = tmp_path / "venue.toml"
    file.write_text("osc.enabled = false")
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(["nohup", *GREENWAY, "hub", file], **quiet) as hub:
        try:
            hub.stderr.readline()
            hub.send_signal(signal.SIGHUP)
            with pytest.raises(subprocess.TimeoutExpired):
                hub.wait(1.5)
        finally:
            hub.terminate()


def test_async_code_has_the_same_powers(venue, park):
    async def show():
        async with await greenway.connect_async(venue[0], timeout_s=30) as connection:
            changes = connection.watch("character", timeout_s=30)
            async with await connection.lock("Guide", "r_elbow") as lock:
                lock.pose({"r_elbow": greenway.rotation(z=90)})
            async for change in changes:
                if change.after.pose:
                    return change.after.pose

    assert asyncio.run(show())["r_elbow"] == pytest.approx((0, 0, HALF, HALF))
    blocking = {name for name in dir(park) if name[0] != "_"}
    assert blocking <= set(dir(greenway.AsyncConnection(park)))


def test_another_machine_joins_by_address_and_token(venue, park, command):
    file, hub = venue
    operator, wall = (command("token", role, file)[1] for role in ("operator", "wall"))
    with greenway.connect(hub=hub, token=operator, timeout_s=30) as remote:
        assert "l_elbow" in remote.joints("Guide")
    with (
        greenway.connect(hub=hub, token=wall, timeout_s=30) as viewer,
        pytest.raises(greenway.RefusedError),
    ):
        viewer.delete("Guide")
    with pytest.raises(greenway.OfflineError, match="token is wrong"):
        greenway.connect(hub=hub, token=operator[:30] + wall[30:], timeout_s=30)


def test_with_no_venue_running_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("GREENWAY_DATA", str(tmp_path))
    with pytest.raises(greenway.OfflineError, match="no venue is running"):
        greenway.connect(timeout_s=0.3)


def test_character_add_and_remove_change_the_running_park(venue, park, command):
    assert command("character", "add", "rider", "--venue", venue[0])[0] == 0
    assert math.dist(park.find("Rider").position, park.find("Guide").position) > 0.8
    note = park.create("note", "Keepsake")
    assert command("character", "remove", "Keepsake", "--venue", venue[0])[0] == 2
    park.delete(note)
    assert command("character", "remove", "Rider", "--venue", venue[0])[0] == 0
    eventually(lambda: [thing.name for thing in park.objects()] == ["Guide"])


def test_the_shell_has_the_park_at_hand(venue, park):
    typed = "print([thing.name for thing in park.objects()])\n"
    done = subprocess.run(
        [*GREENWAY, "shell", venue[0]], input=typed, capture_output=True, text=True
    )
    assert "['Guide']" in done.stdout


@pytest.mark.long
def test_the_example_program_raises_an_arm_and_lowers_it(venue, park):
    changes = park.watch("character", timeout_s=30)
    subprocess.run([sys.executable, EXAMPLES / "say_hello.py", venue[0]], check=True)
    assert any("l_shoulder" in change.after.pose for change in changes)
    assert park.find("Guide").pose == {}


def test_the_api_page_names_everything_that_is_public():
    page = (PROJECT / "docs" / "api.md").read_text()
    classes = (greenway.Connection, greenway.Lock)
    members = [name for each in classes for name in dir(each) if name[0] != "_"]
    values = (greenway.Thing, greenway.Venue, greenway.Event, greenway.Voice, greenway.VoiceLink)
    fields = [name for each in values for name in each.__dataclass_fields__]
    for name in (*greenway.__all__, *members, *fields):
        assert re.search(rf"`(\w+\.)?{name}\b", page), name
