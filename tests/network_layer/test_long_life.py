"""What only shows in a park that is full, or has been open for months."""

import pytest
from pythonosc.osc_message_builder import build_msg

from character_data import Figure, pack_figure, standard_skeleton
from network_layer import CHARACTER, RIDER, Character, Figures, Motion, Parent, RefusedError
from network_layer.client.partners import consent_of, set_consent
from network_layer.doors.osc.door import OscDoor
from network_layer.hub import world
from network_layer.hub.store import contents
from network_layer.kinds.racing import RACE_ID
from network_layer.kinds.riding import TURN_ID
from network_layer.kinds.venues import CONSENT, CONSENT_ID, HALL, NOWHERE, PARTNER, partner_id
from network_layer.kinds.voices import VOICE_RULES_ID
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, eventually
from tests.network_layer.simulation import START_UTC_S, SimulatedVenue

BENT = (0.6, 0.0, 0.0, 0.8)
DESK = ("127.0.0.1", 9000)


@pytest.fixture
def venue(tmp_path):
    return SimulatedVenue(store_path=tmp_path / "park.sqlite")


@pytest.fixture
def maker(venue):
    return venue.station("Maker")


def test_a_late_drag_does_not_bend_a_new_object_with_the_same_id(venue, maker):
    wall = venue.station("Wall", "wall")
    guide = venue.result(maker.create(CHARACTER, "Guide", Motion(), kept=True))
    venue.advance(1.0)
    delayed, link = [], venue.links[wall]
    link.carry = delayed.append
    maker.acquire(guide, ["l_elbow"]).pose({"l_elbow": BENT})
    venue.advance(0.05)
    del link.carry

    maker.delete(guide)
    venue.result(maker.create(CHARACTER, "Guide", Motion(), kept=True, object_id=guide))
    venue.advance(0.05)
    for deliver in delayed:
        deliver()
    assert wall.get(guide) == venue.hub.objects[guide]


def test_a_passenger_keeps_its_place_when_its_bus_is_no_longer_kept(venue, maker):
    bus = venue.result(maker.create("bus", "Bus", Motion((10, 0, 0)), kept=True))
    aboard = Motion((1, 0, 0), parent=Parent(bus, "seat"))
    guide = venue.result(maker.create(CHARACTER, "Guide", aboard, kept=True))
    venue.result(maker.hand_over(bus, maker.id))
    venue.links[maker].kill()
    venue.restart_hub()

    motion = venue.hub.objects[guide].motion
    assert (motion.parent, motion.position) == (Parent(), (11, 0, 0))


def test_a_program_that_leaves_with_many_things_costs_the_hub_little(venue, maker, monkeypatch):
    venue.result([maker.create("prop", f"Leaf {n}", Motion()) for n in range(300)][-1])
    looks, carriers = [], world.carriers
    monkeypatch.setattr(world, "carriers", lambda *given: looks.append(1) or carriers(*given))
    venue.links[maker].kill()
    venue.until(lambda: not venue.hub.objects)
    assert len(looks) <= 300


def test_a_program_cannot_fill_the_park_so_that_no_wall_can_join():
    with LoopbackHub() as hub:
        maker, notes = hub.station("Maker"), {"notes": "x" * 16_000}
        made = []
        with pytest.raises(RefusedError, match="the park is full"):
            for _ in range(1500):
                made.append(maker.create("prop", "Sign", Motion(), notes).result(PATIENCE_S))
        assert len(hub.station("Wall", "wall").objects()) == len(made)

        small = maker.create("prop", "Small", Motion()).result(PATIENCE_S)
        with pytest.raises(RefusedError, match="the park is full"):
            maker.change(small, notes).result(PATIENCE_S)
        maker.delete(made[0])
        maker.change(small, notes).result(PATIENCE_S)


def test_a_full_store_drops_the_oldest_figures_that_nothing_uses(venue, maker, monkeypatch):
    monkeypatch.setattr(contents, "MAX_ASSETS_BYTES", 3000)
    used, old, recent = (venue.result(maker.upload(bytes([n]) * 1000)) for n in range(3))
    venue.result(maker.create(CHARACTER, "Guide", Motion(), {"figure": used}, kept=True))

    new = venue.result(maker.upload(b"new" * 300))
    with pytest.raises(RefusedError, match="store"):
        venue.result(maker.upload(b"big" * 700))

    for figure_hash in (used, recent, new):
        assert venue.result(maker.download(figure_hash))
    with pytest.raises(RefusedError, match="nothing with the hash"):
        venue.result(maker.download(old))


def test_a_wall_with_a_hundred_figures_loads_each_of_them_once(venue, maker):
    figures, hashes = Figures(maker), [f"figure {n}" for n in range(100)]
    first_frame = [figures.load(each) for each in hashes]
    assert [figures.load(each) for each in hashes] == first_frame


def osc_door(venue, maker, replies):
    packed = pack_figure(Figure("", standard_skeleton(1), ()))
    properties = Character(venue.result(maker.upload(packed))).properties()
    guide = venue.result(maker.create(CHARACTER, "Guide", Motion(), properties, kept=True))
    station = venue.station("OSC")
    return guide, OscDoor(station, lambda packet, _: replies.append(packet), lambda: venue.now)


def test_osc_lets_go_of_a_joint_although_the_clock_is_set_back(venue, maker):
    guide, door = osc_door(venue, maker, [])
    packet = build_msg("/character/guide/l_elbow/degrees", [10, 0, 0]).dgram
    door.received(packet, DESK)
    door.work(START_UTC_S)
    eventually(lambda: door.tick(START_UTC_S) or venue.advance(0.01) or maker.get(guide).holders)

    for _ in range(10):
        venue.advance(0.1)
        door.tick(START_UTC_S - 3600 + venue.now)
    assert maker.get(guide).holders == {}


def test_a_desk_that_echoes_does_not_start_an_endless_exchange(venue, maker):
    replies = []
    _, door = osc_door(venue, maker, replies)
    door.received(b"garbage", DESK)
    door.work(START_UTC_S)
    door.received(replies.pop(), DESK)
    door.work(START_UTC_S)
    assert replies == []


@pytest.mark.parametrize("object_id", [CONSENT_ID, TURN_ID, VOICE_RULES_ID, RACE_ID])
def test_a_bike_cannot_take_an_id_that_stations_look_for(venue, object_id):
    bike = venue.station("Bike", "bike")
    with pytest.raises(RefusedError, match="is reserved"):
        venue.result(bike.create(RIDER, "Squatter", Motion(), object_id=object_id))


def test_a_program_cannot_make_up_a_venue(venue, maker):
    with pytest.raises(RefusedError, match="only the hub makes"):
        venue.result(maker.create(PARTNER, "atlantis", NOWHERE))
    with pytest.raises(RefusedError, match="is reserved"):
        venue.result(maker.create("box", "", Motion(), object_id=partner_id(maker.venue)))


def test_what_staff_have_allowed_stays_where_every_station_sees_it(venue, maker):
    with pytest.raises(RefusedError, match="must stay with the venue"):
        venue.result(maker.create(CONSENT, "", NOWHERE, object_id=CONSENT_ID))
    venue.result(set_consent(maker, gathers=True))
    with pytest.raises(RefusedError, match="must stay in @hall"):
        venue.result(maker.change(CONSENT_ID, motion=Motion(parent=Parent("lodge"))))
    with pytest.raises(RefusedError, match="must stay with the venue"):
        venue.result(maker.hand_over(CONSENT_ID, maker.id))

    assert consent_of(venue.station("Wall", "wall", locales=[HALL])).gathers
