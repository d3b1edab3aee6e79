"""The real tablet's Voice, Venues and Class panels, on real hubs that share a park."""

from types import SimpleNamespace

import pytest

from avatars_hanim import cast_figure
from network_layer import RIDER, Motion
from network_layer.client import turns, voices
from network_layer.client.moderation import blocks_of
from network_layer.client.partners import consent_of, set_consent
from network_layer.kinds.blocks import DISMISS
from network_layer.kinds.venues import CHAT, GATHER, NOWHERE
from network_layer.kinds.voices import DESK, MICROPHONE, SAY, Desk
from tests.handheld_app.driven import DrivenTablet
from tests.network_layer.loopback import PATIENCE_S, add_character, eventually
from tests.network_layer.loopback_park import LoopbackPark

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def scene():
    with LoopbackPark("leeds", "lyon") as park:
        hub, here, there, abroad = park.hubs["leeds"], park.staff["leeds"], park.staff["lyon"], []
        guide = add_character(here, "Guide", cast_figure("guide"))
        juno = here.create(RIDER, "Bike", Motion((9, 0, 0)), {"visitor": "Juno", "bike": 1})
        here.create(MICROPHONE, "Ada", NOWHERE)
        set_consent(there, hears_text=True, gathers=True).result(PATIENCE_S)
        there.look_from([("park", 0, 0)])
        eventually(lambda: there.get(guide))
        there.listen(lambda event: abroad.append((event.kind, event.details)))
        english = {"LANGUAGE": "en"}
        with DrivenTablet(hub.address(), "Ada", (360, 640), environment=english) as tablet:
            tablet.open("Guide")
            stations = {"here": here, "there": there, "abroad": abroad}
            yield SimpleNamespace(tablet=tablet, guide=guide, juno=juno, **stations)


def go(tablet, screen, panel, *taps):
    if screen == "map" and tablet.state()["screen"] != "MapScreen":
        tablet.tap("map")
        tablet.shows("title", "Guide")
        tablet.tap("back")
    elif screen == "studio" and tablet.state()["screen"] == "MapScreen":
        tablet.tap("back")
    if tablet.state()["panel"] != panel:
        tablet.tap(panel)
    for target in taps:
        tablet.tap(target)


def desk_becomes(scene, **buttons):
    wanted = [Desk(scene.guide, **buttons)]
    eventually(lambda: list(map(Desk.of, scene.here.objects(DESK))) == wanted)


def test_a_held_button_is_let_go_in_every_way(scene):
    tablet = scene.tablet
    go(tablet, "studio", "voice", "talking")
    ways = (
        ("talk", lambda: tablet.move(1, 180, 600)),
        ("announce", lambda: tablet.tap("people")),
        ("talk", lambda: (tablet.pause(), tablet.resume(), tablet.shows("online", True))),
        ("announce", lambda: tablet.tap("voice")),
    )
    for button, mishap in ways:
        tablet.tap("talking")
        tablet.press(1, button)
        desk_becomes(scene, **{f"{button}s": True})
        mishap()
        desk_becomes(scene)
        tablet.up(1)

    tablet.press(1, "hold")
    tablet.tap("body")
    assert tablet.state()["panel"] == "body"
    desk_becomes(scene, talks=True)
    tablet.up(1)
    desk_becomes(scene)


def test_an_operator_types_mutes_opens_voice_and_records(scene):
    tablet, here = scene.tablet, scene.here
    go(tablet, "studio", "voice", "talking", "words")
    tablet.write("[b]Hello\n")
    eventually(lambda: (SAY, {"figure": scene.guide, "text": "[b]Hello"}) in scene.abroad)

    go(tablet, "studio", "voice", "people", "mute:Bike")
    tablet.shows("heard", {"Guide": "", "Juno": "Bike 1 · near you · muted"})
    assert voices.voice_rules(here).mutes(here.get(scene.juno.result()))

    go(tablet, "studio", "voice", "lines", "less open", "voice:lyon")
    tablet.shows("heard", lambda rows: rows["Lyon"].startswith("Waiting"))
    assert 840 < voices.voice_rules(here).talks_until_s["lyon"] - here.park_time() < 901
    tablet.tap("voice:lyon")
    tablet.shows("heard", {"Lyon": "Voice is off"})

    go(tablet, "studio", "voice", "recording", "start", "yes")
    tablet.shows("recording", "Not recording yet: waiting for the hall's sound.")
    tablet.tap("stop")
    tablet.shows("recording", "No voice is being stored.")


def test_staff_allow_chat_and_gather(scene):
    tablet = scene.tablet
    go(tablet, "map", "venues", "partners", "hears_text")
    eventually(lambda: consent_of(scene.here).hears_text)
    rows = tablet.state()["venues"]
    assert (int(rows["Lyon"][0][:2]) - int(rows["Leeds (here)"][0][:2])) % 24 == 1

    scene.there.announce(CHAT, {"text": "Salut"}, everywhere=True)
    go(tablet, "map", "venues", "chat", "words")
    tablet.shows("chat", [["Staff (Lyon)", "Salut"]])
    tablet.write("Hello\n")
    go(tablet, "map", "venues", "gather", "gather:ball-field", "yes")
    eventually(lambda: (GATHER, {"place": "ball-field"}) in scene.abroad)
    assert (CHAT, {"text": "Hello"}) in scene.abroad


def test_staff_remove_and_block_a_visitor_and_a_venue_and_lift_the_blocks(scene):
    tablet, here, there, heard = scene.tablet, scene.here, scene.there, []
    here.listen(lambda event: heard.append((event.kind, event.details.get("rider"))))
    go(tablet, "studio", "voice", "people", "more:Bike")
    assert tablet.where("more:Guide") is tablet.where("block:Bike") is None
    go(tablet, "studio", "voice", "remove:Bike", "yes")
    eventually(lambda: (DISMISS, scene.juno.result()) in heard)

    theirs = {"visitor": "Remy", "bike": 1}
    remy = there.create(RIDER, "Velo", Motion((8, 0, 0)), theirs).result(PATIENCE_S)
    go(tablet, "studio", "voice", "more:Velo@lyon", "block:Velo@lyon", "yes")
    tablet.shows("heard", lambda rows: rows.get("Remy@lyon", "").startswith("Blocked"))
    tablet.shows("heard", lambda rows: "Remy (Lyon)" not in rows)
    tablet.tap("lift:Remy@lyon")
    tablet.shows("heard", lambda rows: "Remy (Lyon)" in rows)
    there.delete(remy)

    go(tablet, "studio", "voice", "lines", "block:lyon", "yes")
    tablet.shows("heard", {"lyon": "Blocked"})
    assert list(blocks_of(here)) == ["venue:lyon"]
    tablet.tap("lift:lyon")
    tablet.shows("heard", {"Lyon": "Voice is off"})


def test_staff_start_a_turn_and_reset_the_venue(scene):
    tablet = scene.tablet
    go(tablet, "map", "class", "more length", "start")
    tablet.shows("turn", lambda turn: turn["stage"])
    turn = eventually(lambda: (turn := turns.turn_of(scene.here)).starts_s and turn)
    assert turn.ends_s - turn.starts_s == pytest.approx(240)
    go(tablet, "map", "venues", "partners", "reset", "yes")
    eventually(lambda: not turns.turn_of(scene.here).starts_s)
