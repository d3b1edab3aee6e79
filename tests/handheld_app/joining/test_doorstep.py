"""Getting into a park whose hub is real. Building one is slow, so its brief stands in for it."""

import socket
from contextlib import closing

import pytest

from handheld_app.joining import doorstep
from handheld_app.joining.doorstep import Doorstep, Stage
from handheld_app.joining.memory import Memory
from handheld_app.translation import set_language
from network_layer import content_hash
from network_layer.hub.store import ParkRecord, Store
from network_layer.wire.invitations import Invitation
from park_world import GENERATOR_VERSION, Brief
from park_world.packing import pack_brief
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, eventually, role_at

OWN_PARK = Brief(seed=77)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(doorstep, "build_park", lambda brief: brief)
    packed = pack_brief(OWN_PARK)
    with closing(Store(tmp_path / "park.sqlite")) as store:
        store.save_park(ParkRecord(content_hash(packed), OWN_PARK.seed, GENERATOR_VERSION), packed)
    with LoopbackHub(tmp_path / "park.sqlite") as hub:
        yield hub


def test_a_tablet_gets_its_hubs_park_and_has_it_again_without_the_hub(hub, tmp_path):
    link = hub.station("Ana").invite("operator").result(PATIENCE_S).link
    memory = Memory(tmp_path / "tablet.json")
    with closing(Doorstep(memory, tmp_path)) as first:
        first.offer_pasted(f"Here you are ({link}).")
        assert eventually(lambda: first.entrance).park.seed == 77
    hub.stop()
    with closing(Doorstep(Memory(tmp_path / "tablet.json"), tmp_path)) as second:
        entrance = eventually(lambda: second.entrance)
        assert (entrance.park.seed, entrance.station.online) == (77, False)
        hub.start()
        eventually(lambda: entrance.station.online)
    assert entrance.station.name == first.entrance.station.name


@pytest.mark.parametrize("kind", ["token", "code"])
def test_a_typed_address_goes_with_a_token_or_a_code(hub, kind):
    secret = hub.station("Ana").invite("visitor").result(PATIENCE_S).secret
    typed = {"token": hub.address("visitor").token, "code": Invitation("::1", 1, secret).code}
    with closing(Doorstep(memory := Memory(None), None)) as step:
        step.offer(typed[kind].upper(), f" 127.0.0.1:{hub.port}")
        assert eventually(lambda: step.entrance).station.role == "visitor"
    assert role_at(memory.now.hub) == "visitor"
    assert (memory.now.hub == hub.address("visitor")) == (kind == "token")


@pytest.mark.parametrize(
    ("host", "words"), [("192.0.2.7", "192.0.2.7:7420 antwortet kein"), ("127.0.0.1", "nur auf")]
)
def test_a_failure_is_explained_in_the_language_of_the_moment(host, words, monkeypatch):
    def time_out(*_):
        raise TimeoutError

    monkeypatch.setattr(socket, "create_connection", time_out)
    step = Doorstep(memory := Memory(None), None)
    step.offer(Invitation(host, 7420, 1).code)
    eventually(lambda: step.stage is Stage.ASKING)
    set_language("de")
    assert words in step.problem and memory.now.hub is None
