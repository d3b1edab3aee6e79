"""Commands from Python and OSC, with a director whose answers the tests give."""

import asyncio
import socket

import pytest
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import build_msg

import greenway
from network_layer import CHARACTER, Motion
from network_layer.client import telling
from network_layer.doors.osc.port import OscPort
from network_layer.kinds.acting import ASKED, BEGUN, FINISHED, REFUSED
from network_layer.kinds.venues import SHARED
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub
from tests.network_layer.prompter import Prompter
from tests.network_layer.simulation import SimulatedVenue

SCRIPT = {
    "wave": [(BEGUN, "Bob waves."), (BEGUN, "Bob waves."), (FINISHED, "Done.")],
    "follow Norm": [(BEGUN, "Bob follows Norm.")],
    "drink": [(ASKED, "From which glass?", "the red glass", "the blue glass")],
    "fly": [(REFUSED, "Bob cannot fly.")],
    "go to bed": [(BEGUN, "Bob goes to bed."), (REFUSED, "The ladder is taken.")],
}


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        hub.director = Prompter(hub.station("Director", "director"), SCRIPT)
        hub.bob = hub.director.station.create(CHARACTER, "Bob", Motion()).result(PATIENCE_S)
        hub.keys = {"hub": f"127.0.0.1:{hub.port}", "token": hub.address().token}
        yield hub


def test_a_program_tells_beginnings_ends_questions_and_refusals_apart(hub):
    with greenway.connect(**hub.keys, timeout_s=PATIENCE_S) as park:
        assert park.tell("bob", "wave") == greenway.Answer("Bob waves.", finished=False)
        assert hub.director.heard[-1]["figure"] == hub.bob
        assert park.tell(None, "wave", wait=True) == greenway.Answer("Done.", finished=True)
        assert not park.tell("Bob", "follow Norm", wait=True, timeout_s=0.1).finished
        with pytest.raises(greenway.UnclearError, match="which glass") as question:
            park.tell("Bob", "drink", wait=True)
        assert question.value.choices == ("the red glass", "the blue glass")
        with pytest.raises(greenway.RefusedError, match="cannot fly"):
            park.tell("Bob", "fly")
        with pytest.raises(greenway.RefusedError, match="ladder is taken"):
            park.tell("Bob", "go to bed", wait=True)
        for sentence in (" ", "x" * 401, None):
            with pytest.raises(greenway.InputError, match="a command"):
                park.tell("Bob", sentence)


def test_async_code_can_wait_for_the_end_or_give_up(hub):
    async def program():
        async with await greenway.connect_async(**hub.keys, timeout_s=PATIENCE_S) as park:
            assert (await park.tell("Bob", "wave", wait=True)).finished
            with pytest.raises(greenway.UnclearError):
                await park.tell("Bob", "drink")
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(park.tell("Bob", "follow Norm", wait=True), 0.2)

    asyncio.run(program())


def test_osc_gets_each_answer_once(hub):
    door = OscPort(hub.station("OSC"), "127.0.0.1", 0)
    hub.callback(door.close)
    with socket.socket(type=socket.SOCK_DGRAM) as desk:
        desk.settimeout(PATIENCE_S)
        desk.connect(("127.0.0.1", door.port))

        def replies(count, *words):
            desk.send(build_msg("/character/bob/tell", list(words)).dgram)
            messages = [OscMessage(desk.recv(2048)) for _ in range(count)]
            return [(each.address, *each.params) for each in messages]

        for sentence in ("fly", "drink", "go to bed"):
            expected = [("/answer", "Bob", *answer) for answer in SCRIPT[sentence]]
            assert replies(len(expected), *sentence.split()) == expected
        assert replies(1)[0][0] == "/error"


def test_a_long_command_outlasts_the_time_limit_and_a_dead_director_does_not():
    venue = SimulatedVenue()
    asker = venue.station("Program")
    unheard = telling.tell(asker, "wave")
    venue.advance(telling.SILENCE_S + 0.1)
    with pytest.raises(telling.NoDirectorError, match="`greenway director`"):
        unheard.poll()

    director = Prompter(venue.station("Director", "director"), SCRIPT)
    told = telling.tell(asker, "follow Norm")
    for _ in range(3):
        venue.advance(telling.SILENCE_S / 2)
        director.answer(BEGUN, "Bob follows Norm.")
        assert told.poll(to_end=True) is None
    venue.advance(telling.SILENCE_S + 0.1)
    with pytest.raises(telling.NoDirectorError, match="fell silent"):
        told.poll(to_end=True)


def test_what_a_character_is_refused_goes_to_the_resident_of_that_name(hub):
    own, resident = (
        hub.director.station.create(CHARACTER, "Waiter", Motion(), each).result(PATIENCE_S)
        for each in ({}, {SHARED: True})
    )
    with greenway.connect(**hub.keys, timeout_s=PATIENCE_S) as park:
        assert park.tell("waiter", "wave", wait=True).finished
        with pytest.raises(greenway.RefusedError):
            park.tell("waiter", "fly")
    assert [each["figure"] for each in hub.director.heard[-3:]] == [own, own, resident]
