"""Filtering, removing and blocking, and what the log then says."""

from dataclasses import replace

import pytest

from bike_station.effort import Effort
from network_layer import CHARACTER, RIDER, Holder, Motion, Rider
from network_layer.client import moderation, voices
from network_layer.client.partners import other_venues, set_consent
from network_layer.client.scenarios import set_dial
from network_layer.client.show import set_show
from network_layer.hub.guard import Guards
from network_layer.kinds.riding import ENDED, RIDING
from network_layer.kinds.venues import CHAT, Partner
from network_layer.relay import messages as relay
from network_layer.relay.post import packed
from network_layer.wire import messages as wire
from tests.bike_station.visits.hall import Bike
from tests.network_layer import simulation
from tests.network_layer.guarding.test_roles import join
from tests.network_layer.relay.people import watching
from tests.network_layer.relay.test_wrong_partners import BEACON, BOX, Oslo
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import SimulatedVenue
from tests.network_layer.text.visiting import Door, Visitor
from tests.park_world.yard import yard

RUDE = Holder("s", "Shit head", "#b00b55")


@pytest.fixture
def log(monkeypatch):
    entries, hub = [], simulation.Hub
    guards = Guards(lambda *entry: entries.append(entry))
    monkeypatch.setattr(simulation, "Hub", lambda *parts: hub(*parts, guards))
    return entries


def test_every_word_from_another_venue_is_filtered_and_the_log_has_the_original(log):
    oslo, events = Oslo(), []
    oslo.staff.listen(events.append)
    oslo.leeds.result(set_consent(oslo.staff, hears_text=True))
    properties = {"visitor": "Shit", "today": [{"name": "sh1t"}], "colour": "#b00b55"}
    oslo.shows(replace(BOX, name="Shit box", properties=properties, holders={"skull": RUDE}))
    oslo.patches(properties={"title": "more shit"}, tenure=(None, {"l_hip": RUDE}))
    oslo.sends(relay.Ask(RUDE, wire.encode(wire.Acquire(1, oslo.guide, ("skull",)))))
    oslo.sends(replace(BEACON, city="Shit city"), relay.Told(CHAT, {"text": "you shit"}, RUDE))
    oslo.park.advance(1.1)

    box = oslo.staff.get("box")
    assert (box.name, box.properties["title"]) == ("**** box", "more ****")
    assert box.properties["colour"] == "#b00b55"
    assert Partner.of(other_venues(oslo.staff)[0]).city == "**** city"
    assert oslo.staff.get(oslo.guide).holders["skull"].name == "**** head"
    assert events[0].details == {"text": "you ****"}
    assert "shit" not in repr((oslo.staff.objects(), events)).lower().replace("1", "i")
    assert ("chat", "Shit head at oslo", "wrote", "you shit") in log
    assert ("link", "the venue oslo", "joined", "Oslo") in log


def test_a_venue_that_names_no_city_is_shown_by_its_filtered_name():
    oslo = Oslo()
    oslo.leeds.bus.listener.received("park.shit-hall.all", packed(replace(BEACON, city=""), run=1))
    oslo.park.advance(0.2)
    assert [Partner.of(each).city for each in other_venues(oslo.staff)] == ["****-hall"]


def test_a_blocked_visitor_is_hidden_and_the_next_on_that_bike_is_not():
    oslo = Oslo()
    oslo.shows(replace(BOX, kind=RIDER, properties={"visitor": "Mika", "began_s": 5.0}))
    moderation.block(oslo.staff, oslo.staff.get("box"))
    oslo.park.advance(0.4)
    oslo.patches(properties={"power_w": 100.0})
    assert oslo.staff.get("box") is None
    assert [each.label for each in moderation.blocks_of(oslo.staff).values()] == ["Mika@oslo"]
    next_visit = relay.Patch("box", True, None, None, None, {"began_s": 99.0}, None)
    oslo.sends(relay.Changes("park_0_0", 2, 3, 1, (next_visit,)))
    assert oslo.staff.get("box")


def test_a_blocked_venue_stays_out_after_a_restart_until_it_is_unblocked(tmp_path, log):
    park = SimulatedPark()
    leeds, lyon = park.venue("leeds", store_path=tmp_path / "park.sqlite"), park.venue("lyon")
    staff, theirs = watching(leeds, "Ana", "operator"), lyon.station("Luc")
    statue = park.result(theirs.create(CHARACTER, "Statue", Motion(), kept=True))
    park.until(lambda: staff.get(statue))
    park.result(moderation.block_venue(staff, "lyon"))
    park.until(lambda: not staff.get(statue), 2)
    leeds.restart_hub()
    leeds.after_each_event = lambda: statue not in leeds.hub.objects or pytest.fail("it is back")
    park.advance(4)
    assert Partner.of(other_venues(staff)[0]).problem == "staff have blocked it"
    leeds.after_each_event = lambda: None
    moderation.unblock(staff, *moderation.blocks_of(staff))
    park.until(lambda: staff.get(statue))
    deeds = [details for kind, who, _, details in log if (kind, who) == ("staff", "Ana (operator)")]
    assert (deeds[0], deeds[-1]) == ("blocked lyon (venue:lyon)", "unblocked venue:lyon")


def test_a_text_visitors_words_are_filtered_and_a_blocked_address_outlasts_the_door(log):
    door = Door(SimulatedVenue(), record=lambda *entry: log.append(entry))
    ada, bea = door.visitor("Ada", host="192.0.2.7"), door.visitor("Bea")
    ada.type("say oh sh1t")
    ada.type("tell Bea shit")
    assert bea.read().splitlines() == ['Ada says, "oh ****"', 'Ada tells you, "****"']
    moderation.block(door.staff, ada.figure)
    assert "closed the park to this machine" in ada.read(0.5) and ada.figure is None
    again = Door(door.venue)
    assert Visitor(again, "192.0.2.7").closed and not Visitor(again, "192.0.2.8").closed
    assert [entry[1:] for entry in log if "Ada" in str(entry) and entry[0] == "chat"] == [
        ("Ada (by text)", "typed, and it was filtered", "say oh sh1t"),
        ("Text door (operator)", "said as Ada", "oh ****"),
        ("Ada (by text)", "typed, and it was filtered", "tell Bea shit"),
        ("Ada (by text)", "told Bea", "****"),
    ]
    assert ("link", "Ada (by text)", "joined", "192.0.2.7") in log


def test_one_address_gets_half_of_the_text_doors_places():
    door = Door(SimulatedVenue(), max_users=4)
    assert [Visitor(door, "192.0.2.7").closed for _ in range(3)] == [False, False, True]
    assert not Visitor(door, "192.0.2.8").closed


def test_the_text_door_keeps_the_halls_hours():
    door = Door(SimulatedVenue())
    ada = door.visitor("Ada")
    set_show(door.staff, hours="closing")
    assert "You say" in ada.type("say one more minute")
    assert "opening hours" in Visitor(door).read()
    set_show(door.staff, hours="closed")
    assert ada.read(1.0) == "The park is closing. Goodbye." and ada.closed and not ada.figure
    door.venue.result(set_show(door.staff, hours="open"))
    door.venue.advance(0.1)
    assert door.visitor("Bea").figure


def test_staff_end_a_ride_and_pedalling_on_does_not_undo_that(log):
    venue = SimulatedVenue()
    staff, bike = venue.station("Ana"), Bike(venue, yard())
    bike.doing = Effort(150, 70)
    venue.advance(1)
    first = bike.thing(staff)
    assert Rider.of(first).stage == RIDING
    with pytest.raises(ValueError, match="mute or remove"):
        moderation.block(staff, first)
    moderation.remove(staff, first)
    venue.advance(3)
    assert bike.rider(staff).stage == ENDED
    assert log[-1][2:] == ("ended a visit", f"{Rider.of(first).visitor} on Bike 1")


def test_the_log_has_each_of_staffs_deeds_and_a_fade_only_once(log):
    venue = SimulatedVenue()
    ana, director = venue.station("Ana"), venue.station("Director", "director")
    guide = venue.result(ana.create(CHARACTER, "Guide", Motion(), kept=True))
    venue.result(director.change(guide, {"watching": "someone"}))
    for step in range(20):
        ana.change(guide, {"scale": 1.0 + step / 20})
    voices.say(ana, ana.get(guide), "Hello")
    venue.result(ana.delete(guide))
    venue.links[ana].kill()
    venue.advance(0.1)
    assert [(kind, what) for kind, who, what, _ in log if who == "Ana (operator)"] == [
        ("link", "joined"),
        ("staff", "made the character Guide"),
        ("staff", "changed the character Guide"),
        ("chat", "said as Guide"),
        ("staff", "deleted the character Guide"),
        ("link", "left"),
    ]
    assert [entry[0] for entry in log if entry[1].startswith("Director")] == ["link"]


def test_faders_on_a_scenarios_dials_do_not_fill_the_log(log):
    venue = SimulatedVenue()
    desk = venue.station("Desk")
    for step in range(40):
        set_dial(desk, "parade", ("pace", "crowd")[step % 2], step)
    venue.advance(0.5)
    assert [kind for kind, *_ in log] == ["link", "staff", "staff"]


def test_the_hub_leaves_to_the_console_and_osc_what_they_log_under_a_better_name(log):
    venue = SimulatedVenue()
    own = venue.tokens.credentials.own_token("operator")
    for station in (join(venue, "Console", own), join(venue, "OSC", own), venue.station("Console")):
        assert not any(kind == "staff" for kind, *_ in log)
        venue.result(set_show(station, calm=True))
    assert log[-1][:2] == ("staff", "Console (operator)")  # One that only took the name.
