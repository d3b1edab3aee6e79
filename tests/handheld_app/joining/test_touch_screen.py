"""The real app on a desktop's touch screen, without what Windows lacks."""

import pytest

from avatars_hanim import cast_figure
from tests.handheld_app.joining.abroad import TabletAbroad
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually


@pytest.fixture
def hub(tmp_path):
    with LoopbackHub(tmp_path / "park.sqlite") as hub:
        hub.operator = hub.station("Ana")
        add_character(hub.operator, "Guide", cast_figure("guide"))
        hub.child = add_character(hub.operator, "Child", cast_figure("child"))
        hub.operator.change(hub.child, {"for_visitors": True}).result(PATIENCE_S)
        yield hub


def test_a_visitors_tablet_joins_and_resets(hub, tmp_path):
    with TabletAbroad(tmp_path, "handheld_app", ["--windowed"]) as tablet:
        joins_on_the_keypad(tablet, hub)
        resets_when_left_alone(tablet, hub)


@pytest.mark.long
def test_a_visitors_tablet_from_its_first_start_to_its_second(hub, tmp_path):
    with TabletAbroad(tmp_path, "handheld_app", ["--windowed"]) as tablet:
        joins_on_the_keypad(tablet, hub)
        resets_when_left_alone(tablet, hub)
        sleeps_and_wakes(tablet, hub)
    hub.stop()
    with TabletAbroad(tmp_path, "greenway", ["handheld", "--headless", "--join"]) as tablet:
        tablet.waits_for_its_park()
        tablet.says("Offline")
        tablet.tap("start")
        keeps_visitors_from_its_settings(tablet, hub)
        hub.start()
        tablet.shows("characters", ["Child"])
        assert tablet.state()["name"] == "Foyer 東"
    assert tablet.process.returncode == 0


def joins_on_the_keypad(tablet, hub):
    replaced, code = (hub.operator.invite("visitor").result(PATIENCE_S).code for _ in range(2))
    tablet.tap("language:de")
    tablet.says("Willkommen")
    tablet.tap("language:en")
    tablet.copy("milk and eggs")
    tablet.tap("paste")
    tablet.says("Copy a link")
    tablet.copy(replaced.lower())
    tablet.tap("paste")
    tablet.says("has expired")

    tablet.tap("address")
    for field, text in (("host", f"127.0.0.1:{hub.port}"), ("secret", f"{'a' * 26}-{'b' * 26}")):
        tablet.tap(field)
        tablet.write(text)
    tablet.tap("join")
    tablet.says("does not know this token")
    tablet.tap("back")

    tablet.tap("code")
    tablet.shows("page", "code")
    tablet.write(code[:-5].lower())
    tablet.key_in(code[-4:-1] + ("A" if code[-1] != "A" else "C"))
    tablet.tap("join")
    tablet.says("not right")
    tablet.tap("erase")
    tablet.key_in(code[-1])
    tablet.tap("join")
    assert tablet.state()["notice"] == ""
    tablet.waits_for_its_park()
    tablet.says("Touch to start")


def resets_when_left_alone(tablet, hub):
    def posed():
        return hub.operator.get(hub.child).joints

    tablet.tap("language:es")
    tablet.tap("start")
    tablet.shows("characters", ["Child"])
    tablet.open("Child")
    tablet.drag("joint:l_elbow", 70, 50)
    eventually(posed)
    tablet.skip(50)
    tablet.says("¿Sigues ahí?")
    tablet.tap("back")
    assert "¿Sigues ahí?" not in (state := tablet.state())["texts"]
    assert state["character"] == "Child" and posed()

    tablet.skip(61)
    tablet.says("Touch to start")
    eventually(lambda: not posed())
    tablet.tap("start")
    tablet.open("Child")
    tablet.tap("undo")
    tablet.says("Nothing of yours to undo")


def sleeps_and_wakes(tablet, hub):
    tablet.press(1, "joint:l_elbow")
    eventually(lambda: hub.operator.get(hub.child).holders)
    tablet.pause()
    eventually(lambda: not hub.operator.get(hub.child).holders)
    tablet.says("Offline")
    tablet.resume()
    assert tablet.shows("online", True) and "Offline" not in tablet.state()["notice"]


def keeps_visitors_from_its_settings(tablet, hub):
    code = hub.operator.staff_code
    tablet.tap("me")
    assert tablet.where("invite") is None
    tablet.tap("staff")
    tablet.key_in(f"{(int(code) + 1) % 10**6:06}")
    tablet.says("not the staff code")
    assert tablet.where("forget") is None
    tablet.key_in(code)
    tablet.tap("own_name")
    tablet.hit("backspace", 12)
    tablet.write("Foyer 東")
    tablet.tap("back")
    tablet.tap("staff")
    assert tablet.state()["page"] == "gate"
