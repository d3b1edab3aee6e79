import socket

import pytest

from greenway.hours import pjlink, projectors
from greenway.hours.projectors import Projector, visit
from greenway.venue.tables.hours import PjlinkEntry
from tests.greenway.unattended.projector import PASSWORD, MockProjector
from tests.network_layer.loopback import eventually


@pytest.mark.parametrize("locked", [True, False])
def test_a_projector_is_never_switched_while_it_warms_up_or_cools_down(locked):
    with MockProjector(locked=locked) as mock:
        entry = PjlinkEntry(mock.address, "Left", PASSWORD, input="31")
        assert visit(entry, "on").power == "warming"
        assert visit(entry, "off").power == visit(entry, "on").power == "warming"
        mock.power = "1"
        health = visit(entry, "on")
        assert (health.power, health.lamp_hours, health.problem) == ("on", 13451, "")
        visit(entry, "on")
        assert visit(entry, "off").power == visit(entry, "on").power == "cooling"
        assert mock.orders == ["POWR 1", "INPT 31", "POWR 0"]


@pytest.mark.parametrize(
    ("changes", "settings", "problem"),
    [
        ({}, {"password": "guess"}, "it refuses the password"),
        ({}, {"password": ""}, "it asks for a password"),
        ({}, {"input": "59"}, "it does not take INPT 59"),
        ({"greeting": "220 mail ready"}, {}, "what answers there does not speak PJLink"),
        ({"greeting": "x" * 1000}, {}, "what answers there does not speak PJLink"),
        ({"answers": {"ERST": "020010"}}, {}, "lamp error, filter warning"),
        ({"answers": {"POWR": "ERR4"}}, {}, "it reports a failure"),
        ({"answers": {"POWR": "ERR3"}}, {}, ""),
    ],
)
def test_it_says_what_is_wrong(changes, settings, problem):
    with MockProjector() as mock:
        vars(mock).update(changes, power="1")
        entry = PjlinkEntry(mock.address, **{"password": PASSWORD} | settings)
        assert visit(entry, "on").problem == problem


def test_one_that_is_silent_at_first_is_tried_until_it_is_on(monkeypatch):
    monkeypatch.setattr(pjlink, "ANSWERS_WITHIN_S", 0.05)
    monkeypatch.setattr(projectors, "CHANGING_EVERY_S", 0.02)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port = silent.getsockname()[1]
        projector = Projector(PjlinkEntry(f"127.0.0.1:{port}", "Left", PASSWORD))
        projector.want(on=True)
        eventually(lambda: "does not answer" in projector.health.problem)
    with MockProjector(port=port) as mock:
        eventually(lambda: mock.power == "3")
        mock.power = "1"
        eventually(lambda: (projector.health.power, projector.health.problem) == ("on", ""))
        projector.close()
