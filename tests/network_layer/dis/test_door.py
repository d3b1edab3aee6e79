"""The gateway and a real hub, on a simulated clock."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from greenway.doors.dis import dis_settings
from greenway.venue.tables.dis import DisEntry
from network_layer import CHARACTER, MODEL, RIDER, ROOT, Motion, Parent
from network_layer.doors.dis.arrivals import LOOKS
from network_layer.doors.dis.door import MAX_EVENTS_PER_S, MAX_PDUS_PER_S, DisDoor
from network_layer.doors.dis.geodesy import body_axes
from network_layer.doors.dis.pdus import (
    DEACTIVATED,
    EntityId,
    EntityState,
    EntityType,
    decode,
    encode,
)
from network_layer.doors.dis.reckoning import reckon
from network_layer.kinds.riding import FREE
from park_world import default_park
from tests.network_layer.dis.packets import collision, header
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import SimulatedVenue

# At latitude and longitude zero, the geocentric axes are up, east and north.
EQUATOR_M = 6_378_137.0
FACING_EAST = (math.pi / 2, 0.0, -math.pi / 2)
CAR, PLANE = EntityType(1, 1), EntityType(1, 2)


def entity(number=1, kind=CAR, east=0.0, north=0.0, up=0.0, **more):
    return EntityState(EntityId(2, 5, number), kind, (EQUATOR_M + up, east, north), **more)


class Exercise:
    def __init__(self, venue=None, **keys):
        self.venue, self.sent, self.events = venue or SimulatedVenue(), [], []
        self.maker, self.wall = self.venue.station("Maker"), self.venue.station("Wall", "wall")
        self.wall.listen(self.events.append)
        self.station, looks = self.venue.station("DIS"), {name: name.encode() for name in LOOKS}
        settings = dis_settings(DisEntry(**keys))
        self.door = DisDoor(self.station, settings, default_park(), looks, self._note)

    def hear(self, *bundle, exercise=1, time_s=None):
        time_s = self.venue.now if time_s is None else time_s
        parts = (p if isinstance(p, bytes) else encode(p, 7, exercise, time_s) for p in bundle)
        self.read(b"".join(parts))

    def read(self, datagram, sender=("127.0.0.1", 3000)):
        self.door.received(datagram, sender, self.venue.now)
        self.door.read_next(self.venue.now)

    def advance(self, seconds, each_tick=lambda: None):
        for _ in range(round(seconds * 10)):
            each_tick()
            self.door.tick(self.venue.now)
            self.venue.advance(0.1)

    def add(self, kind, name, motion=None, **properties):
        return self.venue.result(self.maker.create(kind, name, motion or Motion(), properties))

    def names(self):
        return [thing.name for thing in self.wall.objects(MODEL)]

    def _note(self, datagram):
        (pdu,) = decode(datagram)
        self.sent.append((self.venue.now, pdu.body))


@pytest.fixture
def exercise():
    return Exercise()


def test_an_aircraft_flies_on_by_dead_reckoning_until_it_times_out(exercise):
    flight = {"velocity": (0, 10, 0), "acceleration": (0, 0, 1), "orientation": FACING_EAST}
    heard_s = exercise.wall.park_time()
    exercise.hear(entity(1, PLANE, 5, 20, 150, algorithm=5, marking="Kite", force=2, **flight))
    exercise.advance(11)
    (kite,) = exercise.wall.objects(MODEL)
    flown_s, shown = exercise.wall.park_time() - heard_s, exercise.wall.placement(kite.id)
    assert shown.position == pytest.approx((5 + 10 * flown_s, 150, -20 - flown_s**2 / 2), abs=0.1)
    assert shown.heading_rad == pytest.approx(math.pi / 2, abs=1e-5)
    assert (kite.name, kite.properties["dis_id"], kite.kept) == ("Kite", "2:5:1", False)
    assert exercise.venue.result(exercise.wall.download(kite.properties["figure"])) == b"plane"
    exercise.advance(1.5)
    assert exercise.names() == []


def test_a_crowd_of_every_kind_arrives_at_once_each_with_its_look(exercise):
    kinds = {"car": CAR, "plane": PLANE, "boat": (1, 3), "person": (3, 1), "ball": (2, 1)}
    for number, (look, kind) in enumerate([*kinds.items()] * 8):
        exercise.hear(entity(number, EntityType(*kind), marking=look))
    exercise.advance(2)
    assert len(exercise.names()) == 40
    for thing in exercise.wall.objects(MODEL)[::8]:
        figure = exercise.venue.result(exercise.wall.download(thing.properties["figure"]))
        assert figure == thing.name.encode()


def test_a_car_keeps_to_the_parks_ground_unless_the_venue_says_otherwise():
    for on_ground in (True, False):
        exercise = Exercise(on_ground=on_ground)
        exercise.hear(entity(east=-300, north=200, up=500))
        exercise.advance(0.5)
        (car,) = exercise.wall.objects(MODEL)
        height_m = default_park().grounded((-300, -200))[1] if on_ground else 500
        assert car.name == "2:5:1"
        assert car.motion.position == pytest.approx((-300, height_m, -200), abs=0.01)


def test_heartbeats_keep_an_entity_through_a_restart_and_deactivation_ends_it(exercise):
    for second in range(16):
        exercise.hear(entity(marking="Stays"), *[entity(2, marking="Leaves")] * (second < 2))
        if second == 2:
            exercise.venue.restart_hub()
            exercise.hear(entity(2, appearance=DEACTIVATED))
        exercise.advance(1)
        assert second < 4 or exercise.names() == ["Stays"]
    exercise.hear(entity(marking="Renamed"))
    exercise.advance(0.5)
    assert exercise.names() == ["Renamed"]


def test_a_late_pdu_is_ignored_across_the_hour_but_a_restarted_simulator_is_not(exercise):
    easts = []
    for east, time_s in ((1, 3599.9), (2, 3600.1), (3, 3599.95), (4, 3000)):
        exercise.hear(entity(east=east), time_s=time_s)
        exercise.advance(0.5)
        easts.append(round(exercise.wall.objects(MODEL)[0].motion.position[0]))
    assert easts == [1, 2, 2, 4]


def test_only_this_exercises_entities_in_the_park_appear_up_to_the_limit(caplog):
    exercise = Exercise(max_entities=3)
    exercise.hear(entity(1), exercise=2)
    exercise.hear(entity(2, east=50_000), entity(3, east=-850, velocity=(0, 30, 0), algorithm=2))
    exercise.hear(entity(4), entity(5), entity(6))
    exercise.advance(1)
    assert exercise.names() == ["2:5:4", "2:5:5"]
    exercise.advance(1)
    assert exercise.names() == ["2:5:3", "2:5:4", "2:5:5"]
    assert [line[-38:] for line in caplog.messages] == ["s of exercise 2, and dis.exercise is 1"]


def test_nothing_goes_round_in_a_loop(exercise):
    exercise.add(CHARACTER, "Guide")
    exercise.hear(entity(marking="Theirs"))
    exercise.advance(6, lambda: [exercise.hear(state) for _, state in exercise.sent])
    assert exercise.names() == ["Theirs"]
    assert [state.marking for _, state in exercise.sent] == ["Guide", "Guide"]


def test_a_partners_riders_are_not_sent_and_it_sees_the_entities():
    park = SimulatedPark()
    leeds, lyon = Exercise(park.venue("leeds")), park.venue("lyon").station("Bike", "bike")
    leeds.add(RIDER, "Ours")
    lyon.create(RIDER, "Lyon's", Motion())
    leeds.hear(entity(marking="Car"))
    leeds.advance(3)
    assert len(leeds.station.objects(RIDER)) == 2
    assert [state.marking for _, state in leeds.sent] == ["Ours"]
    assert [thing.name for thing in lyon.objects(MODEL)] == ["Car"]


def test_a_still_character_has_heartbeats_and_is_withdrawn_when_it_goes_indoors(exercise):
    guide = exercise.add(CHARACTER, "Zoë the park guide", Motion((3, 2, -7), math.pi / 2))
    exercise.add(RIDER, "Nobody on it", stage=FREE)
    exercise.add(MODEL, "Bench")
    exercise.advance(11)
    times_s, states = zip(*exercise.sent, strict=True)
    assert np.diff(times_s) == pytest.approx([5, 5], abs=0.11)
    assert (states[0].marking, states[0].type[:2]) == ("Zoe the par", (3, 1))
    assert states[0].location == pytest.approx((EQUATOR_M + 2, 3, 7), abs=1e-6)
    assert states[0].orientation == pytest.approx(FACING_EAST, abs=1e-6)

    exercise.maker.change(guide, motion=Motion(parent=Parent("museum")))
    exercise.advance(6)
    ((_, last),) = exercise.sent[3:]
    assert (last.id, bool(last.appearance & DEACTIVATED)) == (states[0].id, True)


def test_others_follow_a_turning_rider_within_the_threshold_from_few_pdus(exercise):
    """It sets off to the north, and circles to its left at 8 m/s, 20 m from (-20, 0)."""
    rider = exercise.add(RIDER, "自転車", Motion(heading_rad=math.pi))
    hold, start_s = exercise.maker.acquire(rider, [ROOT]), exercise.maker.park_time()
    start = Motion((0, 0, 0), math.pi, (0, 0, -8), 0.4, time_s=start_s)
    motions, errors_m = [start], []

    def ride():
        motions.append(motions[-1].at(exercise.maker.park_time()))
        hold.move(motions[-1])
        if (angle := 0.4 * (motions[-1].time_s - start_s)) > 0.4:
            sent_at, state = exercise.sent[-1]
            true = (EQUATOR_M, 20 * math.cos(angle) - 20, 20 * math.sin(angle))
            errors_m.append(math.dist(reckon(state, exercise.venue.now - sent_at).location, true))

    exercise.advance(20, ride)
    assert max(errors_m) < 0.35
    assert len(exercise.sent) < 25
    _, state = exercise.sent[-1]
    forward, right, down = body_axes(state.orientation).T
    assert forward == pytest.approx(np.array(state.velocity) / 8, abs=0.01)
    assert math.atan2(right[0], -down[0]) == pytest.approx(math.atan(8 * 0.4 / 9.81), abs=0.01)
    assert (state.marking, state.algorithm) == ("Rider 1", 4)
    exercise.door.close()
    assert exercise.sent[-1][1].appearance & DEACTIVATED


def test_a_collision_names_both_objects_and_the_spot(exercise):
    guide = exercise.add(CHARACTER, "Guide", Motion((10, 0, 0), math.pi / 2))
    exercise.hear(entity())
    exercise.advance(0.5)
    exercise.hear(collision((2, 5, 1), exercise.sent[0][1].id, (0, 0, 3), 900, (0.5, 0.25, -1)))
    exercise.hear(collision((9, 9, 1), (9, 9, 2)))
    exercise.advance(0.1)
    (event,) = exercise.events
    details, (car,) = event.details, exercise.wall.objects(MODEL)
    assert (event.kind, details["source"], details["target"]) == ("dis-collision", car.id, guide)
    assert details["position"] == pytest.approx([10.5, 1, 0.25])
    assert (details["velocity"], details["mass_kg"]) == ([0, 0, -3], 900)


def test_a_real_fire_and_detonation_arrive_where_they_happen(shared_data):
    near = Exercise(latitude_deg=56.754510666, longitude_deg=11.528970727, height_m=8.0997)
    for exercise in (near, far := Exercise()):
        for name in ("Fire", "Detonation"):
            exercise.hear(next((shared_data / "dis").glob(f"{name}*")).read_bytes())
        exercise.advance(0.1)
    assert ([event.kind for event in near.events], far.events) == (
        ["dis-fire", "dis-detonation"],
        [],
    )
    for event in near.events:
        assert event.details["position"] == pytest.approx([0, 2, 0], abs=0.002)
        assert (event.details["dis_source"], event.details["source"]) == ("1:2:1", None)


def test_a_flood_is_cut_to_the_limits_and_logged_once(exercise, caplog):
    exercise.hear(entity())
    exercise.advance(1)
    for _ in range(MAX_PDUS_PER_S // 100):
        exercise.hear(*[collision((2, 5, 1), (0, 0, 0))] * 100)
    exercise.hear(entity(2))
    exercise.advance(0.5)
    assert (len(exercise.events), exercise.names()) == (MAX_EVENTS_PER_S, ["2:5:1"])
    assert len(caplog.messages) == 1


@pytest.mark.parametrize("rounds", [10, pytest.param(600, marks=pytest.mark.long)])
def test_no_datagram_stops_the_gateway(exercise, rounds):
    chance, rates = random.Random(rounds), {"velocity": (1, 2, 3), "angular_velocity": (0, 1, 0)}
    seeds = [
        encode(entity(kind=kind, algorithm=algorithm, acceleration=(1, 0, 0), **rates), 7, 1, 0)
        for kind, algorithm in ((CAR, 4), (PLANE, 8))
    ]
    seeds += [collision((2, 5, 1), (2, 5, 1)), header(2, bytes(84)), header(3, bytes(92))]

    def babble():
        for _ in range(60):
            datagram = bytearray(b"".join(chance.choices(seeds, k=chance.randint(1, 2))))
            for _ in range(chance.randint(1, 6)):
                wild = chance.choice((0, 0x4E, 0x7F, 0xFF, chance.randrange(256)))
                datagram[chance.randrange(len(datagram))] = wild
            exercise.hear(bytes(datagram[: chance.choice((999, chance.randrange(300)))]))

    exercise.advance(rounds / 10, babble)
    assert exercise.station.online
    assert 0 < len(exercise.names()) <= 64
    exercise.advance(13)
    exercise.hear(replace(entity(), marking="Sound"))
    exercise.advance(0.5)
    assert exercise.names() == ["Sound"]
