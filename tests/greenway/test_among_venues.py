"""The API, OSC and the commands, on real hubs that share a park."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from pythonosc.udp_client import SimpleUDPClient

import greenway
from character_data import Figure, standard_skeleton
from greenway.cli import main
from network_layer import MODEL, Motion
from network_layer.doors.osc.port import OscPort
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually
from tests.network_layer.loopback_park import LoopbackPark

FIGURE = Figure("", standard_skeleton(1), ())
BENT = greenway.rotation(x=-90)


def access(hub):
    return {"hub": f"127.0.0.1:{hub.port}", "token": hub.address().token}


def command(hub, line):
    return main([*line.split(), *(f"--{key}={value}" for key, value in access(hub).items())])


@pytest.fixture(scope="module")
def park():
    with LoopbackPark("leeds", "lyon") as park:
        for station in park.staff.values():
            add_character(station, "Guide", FIGURE)
        add_character(park.staff["lyon"], "Mime", FIGURE)
        eventually(lambda: len(park.staff["leeds"].objects("character")) == 3)
        yield park


@pytest.fixture
def leeds(park):
    with greenway.connect(**access(park.hubs["leeds"]), name="Ada", timeout_s=30) as connection:
        connection.allow(text=False, gathering=False)
        yield connection


@pytest.fixture
def lyon(park):
    with greenway.connect(**access(park.hubs["lyon"]), name="Luc", timeout_s=30) as connection:
        yield connection


def test_things_say_where_they_are_from_and_housekeeping_is_not_listed(leeds):
    listed = [(thing.name, thing.venue, thing.city) for thing in leeds.objects()]
    assert listed == [("Guide", "", ""), ("Guide", "lyon", "Lyon"), ("Mime", "lyon", "Lyon")]
    found = [leeds.find(name).venue for name in ("guide", "Guide@leeds", "Guide@lyon", "Mime")]
    assert found == ["", "", "lyon", "lyon"]
    with pytest.raises(greenway.InputError, match="Guide, Guide@lyon, Mime@lyon"):
        leeds.find("lyon")


def test_another_venues_figure_is_posed_moved_played_and_locked(leeds, lyon):
    assert leeds.pose("Guide@lyon", {"l_elbow": BENT}).held_by == {}
    leeds.move("Guide@lyon", (1, 2, 3))
    assert leeds.play("Guide@lyon", "wave").held_by == {}
    guide = lyon.find("Guide")
    assert guide.pose["l_elbow"] == pytest.approx(BENT, abs=1e-3)
    assert (guide.position, guide.properties["clip"]) == ((1, 2, 3), "wave")

    with leeds.lock("Guide@lyon", "r_knee"), pytest.raises(greenway.RefusedError) as refusal:
        lyon.pose("Guide", {"r_knee": BENT})
    assert refusal.value.held_by == {"r_knee": "Ada"}
    with lyon.lock("Guide", "r_knee"), pytest.raises(greenway.RefusedError) as refusal:
        leeds.pose("Guide@lyon", {"l_knee": BENT, "r_knee": BENT})
    assert refusal.value.held_by == {"r_knee": "Luc"}
    with pytest.raises(greenway.RefusedError, match="belongs to the venue lyon"):
        leeds.change("Mime", {"scale": 2})


def test_a_thing_is_handed_to_whoever_asks_for_it_in_either_venue(park, leeds, lyon):
    ball, wishes = leeds.create("prop", "Ball"), leeds.events("pass", PATIENCE_S)
    assert ball.owner == leeds.id
    lyon.announce("pass", {"please": True}, everywhere=True)
    wish = next(wishes)
    assert (wish.sender, wish.city, wish.details) == ("Luc", "Lyon", {"please": True})

    leeds.hand_over(ball, wish.sender_id)
    assert (lyon.change(ball, {"caught": 1}).owner, leeds.find(ball).venue) == (lyon.id, "lyon")
    with greenway.connect(**access(park.hubs["lyon"]), timeout_s=30) as neighbour:
        lyon.hand_over(ball, neighbour.id)
        neighbour.delete(ball)


def test_far_things_are_listed_once_a_program_looks_there(leeds, lyon):
    lyon.create("kite", "Kite", position=(900, 0, 900))
    lyon.create("kite", "Near", position=(0, 0, 0))
    assert [kite.name for kite in eventually(lambda: leeds.objects("kite"))] == ["Near"]
    leeds.look_at((850, 880))
    eventually(lambda: len(leeds.objects("kite")) == 2)


def test_async_code_lists_venues_and_hears_chat_once_it_is_allowed(park, leeds, lyon):
    async def listen():
        async with await greenway.connect_async(**access(park.hubs["leeds"]), timeout_s=30) as own:
            events = own.events(timeout_s=PATIENCE_S)
            lyon.chat("unheard")
            lyon.announce("mark", everywhere=True)
            first = await anext(events)
            await own.allow(text=True)
            lyon.chat("Salut")
            return await own.venues(), first, await anext(events)

    (here, there), first, second = asyncio.run(listen())
    assert (here.name, here.here, there.city, there.open) == ("leeds", True, "Lyon", True)
    assert there.local_time.utcoffset() == timedelta(hours=1)
    assert (first.kind, second.details, second.venue) == ("mark", {"text": "Salut"}, "lyon")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda park: park.chat(" "),
        lambda park: park.chat("x" * 201),
        lambda park: park.announce("big", {"text": "x" * 3000}),
        lambda park: park.announce(7),
        lambda park: park.allow(text="no"),
        lambda park: park.look_at(3, 4),
        lambda park: park.look_at(*[(0, 0)] * 33),
        lambda park: park.hand_over("Guide", 7),
    ],
)
def test_mistakes_are_input_errors(leeds, mistake):
    with pytest.raises(greenway.InputError):
        mistake(leeds)


def test_osc_prefers_its_own_venue_and_reaches_another(park, leeds, lyon):
    door = OscPort(park.hubs["leeds"].station("OSC"), "127.0.0.1", 0)
    park.callback(door.close)
    with SimpleUDPClient("127.0.0.1", door.port, family=socket.AF_INET) as desk:
        desk.send_message("/character/guide/l_hip/degrees", [10, 0, 0])
        desk.send_message("/character/guide@lyon/r_hip/degrees", [10, 0, 0])

    def hips():
        return [each.find("Guide").pose.keys() & {"l_hip", "r_hip"} for each in (leeds, lyon)]

    eventually(lambda: hips() == [{"l_hip"}, {"r_hip"}])


def test_commands_keep_to_their_own_venues_things(park, leeds, lyon, capsys):
    hub = park.hubs["leeds"]
    park.staff["lyon"].create(MODEL, "Tower", Motion()).result(PATIENCE_S)
    eventually(lambda: leeds.objects(MODEL))
    assert command(hub, "model list --json") == 0
    assert json.loads(capsys.readouterr().out) == {"models": []}
    for line in ("model remove tower", "character remove mime"):
        assert command(hub, line) == 1
        assert "belongs to the venue lyon, which alone may remove it" in capsys.readouterr().err

    theirs = lyon.find("Mime")
    assert command(hub, "character add child --name Mime") == 0
    assert leeds.find("Mime").venue == ""
    assert command(hub, "character remove Mime") == 0
    assert lyon.find("Mime") == theirs


def test_staff_allow_gathering_see_who_is_open_and_gather(park, leeds, capsys):
    def told(venue, line):
        assert command(park.hubs[venue], f"venues {line}") == 0
        return capsys.readouterr().out

    assert "No other venue allows gathering" in told("lyon", "gather museum")
    assert "may not write here, and may gather" in told("leeds", "allow gathering")
    eventually(lambda: json.loads(told("lyon", "--json"))["venues"][1]["gathers"])
    rows = [row.split()[:3] for row in told("lyon", "list").splitlines()[1:3]]
    assert rows == [["lyon", "Lyon", "open"], ["leeds", "Leeds", "open"]]

    gatherings = leeds.events("gather", PATIENCE_S)
    assert "those of leeds" in told("lyon", "gather Velodrome")
    assert next(gatherings).details == {"place": "velodrome"}
    assert command(park.hubs["lyon"], "venues gather velodrom") == 2
    assert 'Did you mean "velodrome"' in capsys.readouterr().err
    allowed = json.loads(told("leeds", "--json forbid gathering"))["allows"]
    assert allowed == {"text": False, "gathering": False}


def test_listening_prints_chat_as_plain_text(park, leeds, lyon, capsys):
    leeds.allow(text=True)
    with ThreadPoolExecutor(1) as beside:
        listening = beside.submit(command, park.hubs["leeds"], "venues listen --seconds 2")
        while not listening.done():
            lyon.chat("\x1b[2Jhello\nthere")
            next(lyon.events("silence", timeout_s=0.15), None)
    assert listening.result() == 0
    assert set(capsys.readouterr().out.splitlines()) == {"Luc (Lyon):  [2Jhello there"}


def test_with_no_relay_the_commands_say_so(capsys):
    with LoopbackHub() as hub:
        for line in ("", "chat hello", "allow text"):
            assert command(hub, f"venues {line}") == 0
            assert "This venue is on no relay" in capsys.readouterr().out
        assert command(hub, "venues --json") == 0
    listed = json.loads(capsys.readouterr().out)
    assert (listed["on_relay"], listed["venues"], listed["allows"]["text"]) == (False, [], True)
