"""What a desk can set, and how much of it."""

import pytest

from network_layer import Motion, Parent
from network_layer.client.show import cameras_of, show_of
from network_layer.doors.osc import door
from network_layer.doors.osc.packets import read_packet
from network_layer.kinds.scenarios import BACKSTAGE, OUTCOME, SCENARIO
from network_layer.kinds.show import OWN_HOUR, SHOW_ID, Show
from tests.network_layer.osc.desk import DESK, Desk, bundle, message
from tests.network_layer.simulation import SimulatedVenue
from tests.wall_renderer.grounds import GROUNDS

OTHER_DESK = ("192.0.2.8", 9000)


@pytest.fixture
def desk():
    return Desk()


def test_one_bundle_sets_the_whole_show_and_the_log_says_who_did(desk):
    settings = {"calm": True, "hide_remote": 1.0, "volume": 0.5, "Hour": 21}
    desk.packet(bundle(None, *(message(f"/show/{k}", v) for k, v in settings.items())))
    desk.venue.advance(0.1)
    assert show_of(desk.staff) == Show(calm=True, hides_remote=True, volume=0.5, hour=21.0)
    assert ("staff", "OSC from 192.0.2.7", "set the show", "calm = True") in desk.audit

    assert not desk.send("/show/{calm,hide_remote}", "off") + desk.send("/show/hour", -0.5)
    assert show_of(desk.staff) == Show(volume=0.5, hour=OWN_HOUR)
    assert not desk.send("/show/calm") and show_of(desk.staff).calm


def test_what_is_not_an_operators_to_set_or_out_of_range_is_refused(desk):
    for address, values, complaint in (
        ("/show/aligning", [1], "no such address"),
        ("/show/hours", ["closed"], "does not take it"),
        ("/show/volum", [1], 'Did you mean "volume"?'),
        ("/show/volume", [11], "0 to 1, not 11"),
        ("/show/calm", ["perhaps"], "1 or 0"),
        ("/show/calm", [float("nan")], "1 or 0"),
        ("/show", [], "no such address"),
        ("/camera/bike/3", ["eyes"], "no such address"),
        ("/camera/bike/1", ["drone"], "auto, shoulder, eyes"),
        ("/camera/stage", ["nobody"], "no such character"),
    ):
        assert complaint in desk.send(address, *values)
    assert desk.staff.get(SHOW_ID) is None


def test_cameras_are_cued_by_name_and_freed_by_a_buttons_press_but_not_its_release(desk):
    guide, place = desk.character("Park Guide"), next(iter(GROUNDS.places))
    desk.send("/camera/place", place.upper())
    desk.until(lambda: show_of(desk.staff).place == place)
    assert f'Did you mean "{place}"?' in desk.send("/camera/place", f"{place}x")
    assert not desk.send("/camera/stage", "park", "guide") + desk.send("/camera/bike/*", "eyes")
    desk.send("/camera/free", 0.0)
    assert show_of(desk.staff).stage == guide and cameras_of(desk.staff) == {1: "eyes", 2: "eyes"}
    desk.send("/camera/free", 1.0)
    assert show_of(desk.staff) == Show() and not cameras_of(desk.staff)


def test_a_pattern_poses_all_that_it_names_but_no_locked_joint_and_no_passer_by(desk):
    ada, bo = desk.character("Ada"), desk.character("Bo")
    stranger = desk.character("Cy", routine="walker")
    desk.venue.result(desk.staff.acquire(bo, ["r_elbow"]).granted)
    desk.send("/character/*/[lr]_elbow/degrees", -90, 0, 0)
    desk.until(lambda: desk.replies and desk.staff.get(ada).joints)
    desk.venue.advance(1)
    posed = [set(desk.staff.get(each).joints) for each in (ada, bo, stranger)]
    assert posed == [{"l_elbow", "r_elbow"}, {"l_elbow"}, set()]
    assert desk.replies == [("/refused", "Bo", "r_elbow", "Staff")]

    assert not desk.send("/character/ada/*/reset")
    assert not desk.staff.get(ada).joints and desk.staff.get(bo).joints


def test_a_scenarios_panel_becomes_orders_and_a_faders_values_are_gathered(desk):
    dial = ["top speed", 3.0, 7.0, 4.5, "km/h", "latest", False]
    panel, orders = {"buttons": ["ring bell"], "dials": [dial], "status": "running"}, []
    desk.venue.result(
        desk.staff.create(SCENARIO, "parade", Motion(parent=Parent(BACKSTAGE)), panel)
    )
    desk.staff.listen(lambda event: orders.append(event.details))
    desk.venue.advance(0.1)
    for speed in (4, 5, 6):
        desk.packet(message("/scenario/parade/dial/top_speed", speed))
    for address in ("*/button/ring_bell", "parade/release/*", "parade/stop"):
        assert not desk.send(f"/scenario/{address}")
    assert "3 to 7, not 9" in desk.send("/scenario/parade/dial/top_speed", 9)
    assert [(each["action"], each["control"], each.get("value")) for each in orders] == [
        ("set", "top speed", 6.0),
        ("press", "ring bell", None),
        ("set", "top speed", None),
        ("stop", "", None),
    ]
    desk.replies.clear()
    desk.staff.announce(OUTCOME, {"ticket": orders[0]["ticket"], "problem": "it is not running"})
    desk.venue.advance(9)
    assert [text for _, text in desk.replies] == [
        "it is not running",
        *["no answer came: is the director running?"] * 3,
    ]


def test_a_dated_bundle_keeps_its_time_and_a_full_queue_holds_nobody_up(desk):
    many = [message("/show/hour", 3)] * 500
    for _ in range(3):
        desk.packet(bundle(desk.utc_s + 3000, *many))
    assert desk.replies == [("/error", "1000 messages of one machine may wait at most")]
    desk.packet(bundle(desk.utc_s + 1, message("/show/hour", 6)), OTHER_DESK)
    desk.send("/show/volume", 0.5)
    desk.venue.advance(0.7)
    assert show_of(desk.staff) == Show(volume=0.5)
    desk.venue.advance(0.2)
    assert show_of(desk.staff).hour == 6


def test_a_flood_is_cut_short_and_hardly_answered_and_calm_always_gets_through(desk):
    writes, fader = [], bundle(None, *(message("/show/volume", n / 500) for n in range(500)))
    desk.staff.watch(lambda *change: writes.append(change))
    for _ in range(60):
        desk.packet(fader)
    for _ in range(200):
        desk.packet(message("/show/hide_remote", 1))
    assert len(desk.replies) <= 40 and "1,000 messages a second" in desk.replies[0][1]
    desk.packet(message("/show/calm", 1))
    desk.packet(message("/show/hour", 7), (DESK[0], 9001))
    desk.venue.advance(0.3)
    show = show_of(desk.staff)
    assert (show.calm, show.hour, show.hides_remote) == (True, 7, False)
    assert len(writes) <= 3 and len(desk.audit) == 3


def test_a_flood_of_mistakes_gets_few_of_the_slow_suggestions(desk):
    for _ in range(100):
        desk.packet(message("/show/volum", 1))
    assert len(desk.replies) == 40
    assert sum("Did you mean" in text for _, text in desk.replies) == 5


def test_of_a_flood_of_calm_only_the_last_is_read(desk, monkeypatch):
    read, off = [], message("/show/calm", 0)
    monkeypatch.setattr(door, "read_packet", lambda each: read.append(each) or read_packet(each))
    for packet in [off] * 3000 + [message("/show/calm", 1)]:
        desk.packet(packet)
    desk.venue.advance(0.1)
    assert show_of(desk.staff).calm and len(read) == 1024 + 1  # 128 kB, at 128 bytes each


def test_nobody_waits_behind_the_part_of_a_flood_that_is_let_in(desk):
    for _ in range(24_000):
        desk.door.received(b"noise", DESK)
    desk.door.received(message("/the/other"), ("127.0.0.2", 9000))
    desk.door.work(desk.utc_s)
    assert [text for _, text in desk.replies].index("/the/other: no such address") == 2


def test_calm_overtakes_a_floods_waiting_packets_and_they_do_not_undo_it(desk):
    for packet in [message("/show/calm", 0)] * 2000 + [message("/show/calm", 1)]:
        desk.door.received(packet, DESK)
    desk.venue.advance(0.1)
    assert show_of(desk.staff).calm
    desk.door.work(desk.utc_s)
    desk.venue.advance(0.3)
    assert show_of(desk.staff).calm


def test_a_port_that_floods_is_not_heard_until_it_slows(desk):
    fader, late = message("/show/volume", 0.5), message("/show/volume", 0.25)
    for packet in [fader] * 5 + [late] * 5:
        for _ in range(1200):
            desk.packet(packet)
        desk.venue.advance(0.1)
    assert show_of(desk.staff).volume == 0.5
    desk.venue.advance(0.5)
    assert not desk.send("/show/volume", 0.25) and show_of(desk.staff).volume == 0.25


def test_calm_that_comes_while_the_hub_is_away_is_not_lost(tmp_path):
    desk = Desk(SimulatedVenue(store_path=tmp_path / "store"))
    desk.venue.restart_hub()
    desk.packet(message("/show/calm", 1))
    desk.venue.until(lambda: show_of(desk.staff).calm)
