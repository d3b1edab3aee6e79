"""Going limp, through real hubs and directors on a simulated clock."""

import math

import pytest

from character_data.rotations import from_axis_angle
from greenway.figures import packed_figure
from network_layer import CHARACTER, ROOT
from network_layer.client.limp import go_limp, may_go_limp, recover, stage_of
from network_layer.client.resetting import reset_venue
from network_layer.kinds.acting import FINISHED, REFUSED
from network_layer.kinds.life import is_passer_by, vehicle_of
from network_layer.kinds.limp import DOWN, LIMP
from network_layer.world.objects import UNMOVED
from park_director.limp.puppeteer import Puppeteer
from park_director.scenarios import read_text
from park_world import default_park
from tests.network_layer.simulation import CLEAR
from tests.park_director.life.test_on_the_station import enliven
from tests.park_director.lodge import Lodges

long = pytest.mark.long
X, _, Z = next(iter(default_park().places.values())).viewpoint.eye
BENT = tuple(from_axis_angle((1, 0, 0), -1.5).tolist())


def with_puppeteer(hall):
    puppeteer, director, before = (
        Puppeteer(hall.station, hall.director.troupe),
        hall.director,
        hall.park.each_tick,
    )
    hall.park.each_tick = lambda: (before(), hall.director is director and puppeteer.step())
    return hall


@pytest.fixture
def hall(tmp_path):
    """Ann stands with one elbow bent."""
    hall = with_puppeteer(Lodges().open(store_path=tmp_path / "park.db"))
    hall.park.until((upload := hall.tablet.upload(packed_figure("guide"))).done)
    hall.ann = hall.add("Ann", X, Z, {"figure": upload.result()}, locale="park")
    hall.tablet.change(hall.ann, joints={"r_elbow": BENT})
    hall.park.run(0.3)
    return hall


def fell(hall, name="Ann"):
    answer = hall.end_of(go_limp(hall.tablet, hall[name].id))
    assert answer.outcome == FINISHED, answer.text
    assert stage_of(hall[name]) == DOWN


def is_as_before(hall, joints=("r_elbow",)):
    hall.park.until(lambda: LIMP not in hall["Ann"].properties, 20)
    hall.park.run(1.5)
    ann = hall["Ann"]
    assert {*ann.joints} == {*joints} and ann.pelvis == UNMOVED
    assert not [part for part, holder in ann.holders.items() if holder.directs]
    return "r_elbow" not in joints or ann.joints["r_elbow"] == pytest.approx(BENT, abs=1e-3)


def test_she_lies_in_silence_and_has_her_pose_back_afterwards(hall):
    fell(hall)
    hall.park.run(1)
    lying, writes = hall["Ann"], []
    assert lying.pelvis[1] < -0.6 and len(lying.joints) >= 14
    hall.station.on_write = lambda key, *_: writes.append(key)
    hall.park.run(2)
    assert hall.ann not in writes and hall["Ann"] == lying
    assert hall.end_of(recover(hall.tablet, hall.ann)).outcome == FINISHED
    assert is_as_before(hall)


@long
@pytest.mark.parametrize("sentence", ["Ann, get up", "Ann, step forward", "Ann, faint", ""])
def test_other_ways_up(hall, sentence):
    fell(hall)
    if sentence:
        hall.do(sentence)
    else:
        hall.park.run(50)
        assert stage_of(hall["Ann"]) == DOWN
    assert is_as_before(hall)


@long
def test_a_joint_that_an_operator_holds_or_seizes_stays_theirs(hall):
    hall.tablet.acquire(hall.ann, ["l_elbow"]).pose({"l_elbow": BENT})
    hall.park.run(0.3)
    fell(hall)
    hall.tablet.seize(hall.ann, ["l_shoulder"])
    hall.tablet.acquire(hall.ann, ["l_shoulder"]).pose({"l_shoulder": BENT})
    hall.park.run(2)
    assert hall["Ann"].pelvis[1] < -0.6 and hall["Ann"].holders["l_knee"].directs
    hall.do("Ann, recover")
    assert is_as_before(hall, ("r_elbow", "l_elbow", "l_shoulder"))
    for name in ("l_elbow", "l_shoulder"):
        assert hall["Ann"].joints[name] == pytest.approx(BENT, abs=1e-3)


@long
@pytest.mark.parametrize("after_s", [0.8, 7.0])
@pytest.mark.parametrize("upset", ["director", "hub", "root", "reset", "staff's reset"])
def test_nothing_leaves_her_stuck(hall, upset, after_s):
    go_limp(hall.tablet, hall.ann)
    hall.park.until(lambda: stage_of(hall["Ann"]))
    hall.park.run(after_s)
    assert stage_of(hall["Ann"]) == DOWN
    if upset == "director":
        hall.kill_director()
        hall.start_director()
        with_puppeteer(hall)
    elif upset == "hub":
        hall.venue.restart_hub()
        hall.park.run(3)
    elif upset == "root":
        hall.tablet.acquire(hall.ann, [ROOT])
    else:
        reset_venue(hall.tablet, keeps_staffs_poses=upset != "reset")
    assert is_as_before(hall, () if upset == "reset" else ("r_elbow",))


@long
@pytest.mark.parametrize(
    "value", [7, ["down", {"nose": [1.0]}, [9.0, 9.0, 9.0]], ["down", {}, None]]
)
def test_a_property_that_makes_no_sense_is_cleared(hall, value):
    hall.tablet.change(hall.ann, {LIMP: value})
    hall.park.run(0.3)
    assert is_as_before(hall)


@long
def test_the_seventh_is_refused(hall):
    keys = [hall.add(f"Doll {n}", X + 2 + 2 * n, Z, locale="park") for n in range(6)]
    for key in keys:
        go_limp(hall.tablet, key)
    hall.park.run(0.6)
    answer = hall.end_of(go_limp(hall.tablet, hall.ann))
    assert answer.outcome == REFUSED and "Too many" in answer.text


@long
def test_another_venue_has_a_resident_slump_in_his_chair_and_the_waiter_fall():
    park = Lodges(CLEAR)
    oslo, rome = (with_puppeteer(park.open(name)) for name in ("oslo", "rome"))
    guest = rome if rome["Norm"].home == "oslo" else oslo
    seat = guest.seat("Norm")
    fell(guest, "Norm")
    assert seat and guest.seat("Norm") == seat and guest["Norm"].pelvis == UNMOVED
    assert guest["Norm"].joints["skullbase"][0] > 0.15
    fell(guest, "Waiter")
    assert guest["Waiter"].pelvis[1] < -0.5
    for name in ("Norm", "Waiter"):
        guest.do(f"{name}, recover")
        assert not guest[name].joints and not stage_of(guest[name])
    assert guest.seat("Norm") == seat


@long
def test_a_scenario_has_walkers_faint_and_they_go_on_their_way():
    park = Lodges()
    enliven(park, hall := park.open())
    with_puppeteer(hall)
    life = hall.shell.life

    def passers_by():
        return list(filter(is_passer_by, hall.tablet.objects(CHARACTER)))

    for cyclist in filter(vehicle_of, passers_by()):
        assert not may_go_limp(cyclist)
        assert "must hold on" in hall.end_of(go_limp(hall.tablet, cyclist.id)).text
    spell = "version 1\nfor each passer-by\nbutton sleep\nwhen sleep is pressed: go limp for 90 s"
    life.engine.load(read_text(spell, "spell", life.registry))
    park.run(0.5)
    key = next(e.id for e in passers_by() if may_go_limp(e) and e.motion.speed_m_s > 0.8)
    life.engine.press(key, "sleep")
    park.run(8)
    lay = hall.tablet.get(key)
    assert stage_of(lay) == DOWN and lay.pelvis[1] < -0.3
    life.engine.load(read_text("version 1\nrevive everybody", "dawn", life.registry))
    park.until(lambda: math.dist(hall.at(lay.name).position, lay.motion.position) > 3, 40)
    assert not hall.tablet.get(key).joints and not stage_of(hall.tablet.get(key))
