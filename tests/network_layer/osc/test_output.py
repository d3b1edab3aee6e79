"""What lights and fans are told."""

import math
from dataclasses import replace

import pytest

from network_layer import RIDER, Motion, Presence, Rider
from network_layer.client.show import set_show
from network_layer.doors.osc.output import Output
from network_layer.doors.osc.query import answer
from network_layer.kinds import racing
from network_layer.kinds.riding import ENDED, FREE
from tests.network_layer.osc.desk import Desk, heard
from tests.wall_renderer.grounds import GROUNDS

PLACE = next(place for place in GROUNDS.places.values())
ZEROS = dict.fromkeys(("speed", "fan", "power", "cadence", "slope"), 0)


class Hall(Desk):
    """Bike 2 goes at 8 m/s and 90 rpm up a slope of 5 %, on the spot."""

    def __init__(self):
        super().__init__()
        self.sent, self.rider = [], Rider(bike=2, stage=FREE)
        self.output = Output(
            self.station,
            self.door.addresses,
            lambda packet: self.sent.append(heard(packet)),
            lambda: self.venue.now,
        )
        self.bike = self.venue.station("Bike", "bike")
        self.presence = Presence(self.bike, RIDER, "Bike")

    def run(self, seconds, **changes):
        self.sent.clear()
        self.rider = replace(self.rider, **changes)
        for _ in range(round(seconds * 10)):
            motion = Motion(
                PLACE.site.spot.position,
                velocity=(0.0, 0.4, 8.0),
                phase_rad_s=3 * math.pi,
                time_s=self.bike.park_time(),
                parent=replace(Motion().parent, name=PLACE.locale),
            )
            self.presence.update(self.rider.properties(), motion)
            self.venue.advance(0.1)
            self.output.tick()
            self.output.flush()

    def all_of(self, address):
        return [values for sent, *values in self.sent if sent == address]

    def last(self, names):
        return {name: self.all_of(f"/bike/2/{name}")[-1][0] for name in names}

    def ride(self):
        self.run(0.5, stage="riding", visitor="Swift Otter", began_s=1.0, power_w=150.0)


@pytest.fixture
def hall():
    hall = Hall()
    hall.run(0.3)
    return hall


def test_a_visit_from_its_first_stroke_to_its_zeros(hall):
    hall.ride()
    assert hall.all_of("/bike/2/began") == [["Swift Otter"]]
    hall.until(lambda: hall.run(1) or hall.last(["place"]) == {"place": PLACE.name})
    hall.run(2, bell_at_s=hall.bike.park_time())
    assert hall.last(ZEROS) == pytest.approx(
        {"speed": 8, "fan": 8 / 11, "power": 150, "cadence": 90, "slope": 5}, rel=0.03
    )
    assert len(hall.all_of("/bike/2/speed")) == 20 and hall.all_of("/bike/2/bell") == [[1]]
    assert hall.all_of("/bike/1/fan") in ([[0]], [[0], [0]])  # about once a second
    for address, *values in hall.sent:
        listed = answer(hall.door.addresses.root, address, "TYPE", 0).body["TYPE"]
        assert listed == "".join({int: "i", float: "f", str: "s"}[type(v)] for v in values)

    hall.run(0.3, stage=ENDED, ridden_m=420.0)
    assert hall.all_of("/bike/2/ended") == [[420]]
    assert hall.last([*ZEROS, "riding", "place"]) == ZEROS | {"riding": 0, "place": ""}


@pytest.mark.parametrize("why", ["calm", "the bike dies", "the hub dies", "the door closes"])
def test_no_fan_is_left_blowing(hall, why):
    hall.ride()
    assert hall.last(["fan"])["fan"] > 0.5
    if why == "calm":
        set_show(hall.staff, calm=True)
    elif why == "the door closes":
        hall.output.close()
    else:
        (hall.bike if "bike" in why else hall.station).sleep()
    if why != "the door closes":
        hall.run(0.2)
    assert hall.last(["fan", "speed"]) == {"fan": 0, "speed": 0}
    assert why != "calm" or hall.all_of("/show/calm")[-1] == [1]


def test_a_race_is_counted_down_and_each_lap_and_the_finish_are_told_once(hall):
    hall.ride()
    heat = racing.Heat("a-heat", laps=2, starts_s=hall.staff.park_time() + 3.5)
    entrant, told = racing.Entrant(hall.presence.id, state=racing.RACING), []
    hall.staff.create(racing.RACE, "", Motion(), object_id=racing.RACE_ID)
    for seconds, stage, progress in (
        (4.0, racing.STARTED, {}),
        (0.3, racing.STARTED, {"laps": 1}),
        (0.3, racing.RESULTS, {"laps": 2, "state": racing.FINISHED, "place": 1, "time_s": 41.5}),
    ):
        race = racing.Race(stage, heat=heat, entrants=(replace(entrant, **progress),))
        hall.staff.change(racing.RACE_ID, race.table())
        hall.run(seconds)
        told += [each for each in hall.sent if each[0].endswith(("countdown", "lap", "finish"))]
    assert told == [
        *(("/race/countdown", count) for count in (3, 2, 1, 0)),
        *(("/bike/2/lap", 1), ("/bike/2/lap", 2), ("/bike/2/finish", 1, 41.5)),
    ]
    assert hall.all_of("/race/stage")[-1] == ["results"]
