"""No door lets anyone past their role, or past a lock."""

import pytest

from network_layer import CHARACTER, MODEL, RIDER, ROOT, Motion, RefusedError, Station
from network_layer.client import moderation, voices
from network_layer.client.hall import keep_in_hall
from network_layer.hub.guard import admission
from network_layer.kinds.blocks import BLOCKS, BLOCKS_ID
from network_layer.kinds.guests import ASIDE
from network_layer.kinds.show import SHOW, SHOW_ID
from network_layer.kinds.venues import CHAT, NOWHERE
from network_layer.kinds.voices import DESK
from network_layer.wire.staff_code import opens
from tests.network_layer.dis.test_door import Exercise, entity
from tests.network_layer.simulation import CLEAR, SimulatedLink, SimulatedVenue
from tests.network_layer.test_pairing import attempt
from tests.network_layer.text.visiting import Door

BENT = {"l_elbow": (0.0, 0.6, 0.0, 0.8)}


def join(venue, name, token):
    station = Station(name, None, lambda: venue.now)
    venue.links[station] = SimulatedLink(venue, station, token, CLEAR)
    venue.advance(0.1)
    return station


@pytest.mark.parametrize("role", ["visitor", "wall", "bike", "audio"])
def test_only_staff_change_what_is_not_their_own(role):
    venue = SimulatedVenue()
    staff, other = venue.station("Staff"), venue.station("Other", role)
    guide = venue.result(staff.create(CHARACTER, "Guide", Motion(), kept=True))
    child = venue.result(
        staff.create(CHARACTER, "Kid", Motion(), {"for_visitors": True}, kept=True)
    )
    rider = venue.result(venue.station("Bike", "bike").create(RIDER, "Bike", Motion()))
    staff.acquire(child, ["l_elbow"])
    venue.advance(0.1)
    before = dict(venue.hub.objects)
    attempts = [
        other.create(CHARACTER, "Mine", Motion()),
        other.create(RIDER, "Kept", Motion(), kept=True),
        other.change(guide, joints=BENT),
        other.change(guide, {"for_visitors": True}),
        other.change(child, joints=BENT),
        other.change(child, motion=Motion((9.0, 0.0, 0.0))),
        other.change(child, {"figure": "another"}),
        other.change(child, {"clip": "x" * 1000}),
        other.change(rider, {"visitor": "Rude"}),
        other.seize(child, ["l_elbow"]),
        other.delete(child),
        other.hand_over(child, other.id),
        other.announce(CHAT, {"text": "hello"}),
        other.invite("operator"),
        keep_in_hall(other, SHOW, SHOW_ID, {"calm": True}),
        voices.record(other, 60),
        moderation.block_venue(other, "lyon"),
        moderation.remove(other, other.get(rider)),
    ]
    for thing, part in ((guide, "l_elbow"), (child, "l_elbow"), (child, ROOT), (rider, ROOT)):
        other.acquire(thing, [part])
    venue.advance(0.5)
    assert {type(each.exception(0)) for each in attempts} == {RefusedError}
    assert dict(venue.hub.objects) == before


def test_only_a_technician_aligns_and_anyone_of_the_staff_ends_that():
    venue = SimulatedVenue()
    operator, technician = venue.station("Ana"), venue.station("Tom", "technician")
    for _ in range(2):  # before the show exists, and after
        with pytest.raises(RefusedError, match="may not align"):
            venue.result(keep_in_hall(operator, SHOW, SHOW_ID, {"aligning": True}))
        venue.result(keep_in_hall(technician, SHOW, SHOW_ID, {"aligning": True}))
        venue.result(keep_in_hall(operator, SHOW, SHOW_ID, {"aligning": False}))


def test_a_visitors_tablet_is_not_sent_what_is_for_staff():
    venue, heard = SimulatedVenue(), {"visitor": [], "wall": []}
    staff, (tablet, wall) = venue.station("Staff"), (venue.station(r, r) for r in heard)
    for each in (tablet, wall):
        each.listen(heard[each.role].append)
    staff.announce(CHAT, {"text": "for staff"})
    staff.announce(ASIDE, {"text": "for one guest"})
    staff.create(DESK, "Ana", NOWHERE)
    venue.result(moderation.block_venue(staff, "lyon"))
    venue.advance(0.1)
    assert heard["visitor"] == [] and [each.kind for each in heard["wall"]] == [CHAT]
    assert tablet.objects() == [] == wall.objects(BLOCKS)
    assert venue.result(tablet.find(BLOCKS_ID)) is venue.result(tablet.find("Ana")) is None
    assert staff.staff_code not in tablet.staff_code and wall.staff_code == ""


def test_the_staff_code_lasts_a_day():
    venue = SimulatedVenue()
    staff, tablet = venue.station("Staff"), venue.station("Tablet", "visitor")
    yesterdays = staff.staff_code
    assert opens(tablet.staff_code, yesterdays)
    venue.fast_s += 86_400
    venue.advance(1.1)
    assert opens(tablet.staff_code, staff.staff_code)
    assert not opens(tablet.staff_code, yesterdays)


def test_a_withdrawn_token_is_cut_off_with_its_locks_and_its_invitations():
    venue = SimulatedVenue()
    lost, kept = (venue.tokens.issue("operator", name) for name in ("Lost", "Kept"))
    thief, ana = join(venue, "Lost", lost.text), join(venue, "Kept", kept.text)
    shared = venue.station("Program")
    own = join(venue, "OSC", venue.tokens.credentials.own_token("operator"))
    guide = venue.result(ana.create(CHARACTER, "Guide", Motion(), kept=True))
    thief.acquire(guide, ["l_elbow"])
    secret = venue.result(thief.invite("operator")).secret
    assert venue.hub.objects[guide].holders

    venue.tokens.withdraw(lost.id)
    venue.tokens.withdraw("operator")
    venue.advance(1.5)

    assert "withdrawn" in thief.problem and not thief.online and not shared.online
    assert venue.hub.objects[guide].holders == {}
    assert attempt(venue, secret) is None
    assert not ana.has_failed and not own.has_failed


def test_one_visitors_token_cannot_fill_the_hub():
    venue = SimulatedVenue()
    named = venue.tokens.issue("visitor", "By the door").text
    for token in (named, venue.tokens.credentials.tokens["visitor"]):
        assert sum(join(venue, "Copy", token).online for _ in range(6)) == 4
    assert venue.station("At another address", "visitor").online


def test_a_token_leaves_room_for_others_and_all_of_them_for_the_venues_own(monkeypatch):
    monkeypatch.setattr(admission, "STATIONS_PER_TOKEN", 3)
    monkeypatch.setattr(admission, "STATIONS_OF_ALL_TOKENS", 5)
    venue = SimulatedVenue()
    tokens = venue.tokens.credentials

    def admitted(token):
        return sum(join(venue, f"Machine {number}", token).online for number in range(4))

    assert admitted(tokens.tokens["wall"]) == 3
    assert admitted(venue.tokens.issue("operator", "Kim").text) == 2
    assert admitted(tokens.own_token("wall")) == 4


def test_a_visitor_cannot_use_up_a_figures_joints_with_names_that_it_makes_up():
    venue = SimulatedVenue()
    staff, tablet = venue.station("Staff"), venue.station("Tablet", "visitor")
    kid = venue.result(staff.create(CHARACTER, "Kid", Motion(), {"for_visitors": True}, kept=True))
    for batch in range(16):
        tablet.change(kid, joints={f"junk_{batch}_{n}": BENT["l_elbow"] for n in range(32)})
    venue.advance(1.0)

    venue.result(tablet.change(kid, joints=BENT | {"junk_0_0": None}))
    venue.result(staff.change(kid, joints={"tail": BENT["l_elbow"]}))
    assert len(staff.get(kid).joints) == 128 + 1


def test_a_simulator_can_take_over_nothing_of_the_parks():
    exercise = Exercise()
    statue = exercise.add(MODEL, "Statue")
    exercise.advance(0.3)
    exercise.hear(entity(marking="Statue", east=9.0), entity(2, marking=statue[:11]))
    exercise.advance(1.0)
    assert exercise.names().count("Statue") == 2
    assert exercise.venue.hub.objects[statue].motion == Motion()


def test_a_text_visitor_cannot_jump_out_of_an_operators_hands():
    door = Door(SimulatedVenue())
    ada = door.visitor("Ada")
    hold = door.staff.acquire(ada.id, [ROOT])
    door.venue.advance(0.1)
    ada.type("jump to the lodge", 1.0)
    assert ada.figure.motion.parent.name == "park" and not hold.over
    hold.release()
    ada.type("jump to the lodge", 1.0)
    assert ada.figure.motion.parent.name == "lodge"
