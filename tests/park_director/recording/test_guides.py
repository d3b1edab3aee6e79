import math
from dataclasses import replace
from itertools import pairwise

import pytest

from greenway.recording.rehearsal import Rehearsal
from greenway.recording.workers import Workers
from greenway.venue.reading import read_venue
from network_layer import CHARACTER, RIDER, ROOT, Furnishings, Loan, Motion, Rider
from network_layer.client import guides, voices
from network_layer.client.telling import tell
from network_layer.kinds.acting import Step, steps_of
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.voices import ANNOUNCES, DESK, READS_TEXT
from network_layer.wire.messages import Speak
from park_director.recording import Guides
from park_director.recording.take import TakeError, unpack_take
from park_director.returning import Returns
from tests.network_layer.loopback import eventually
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import SimulatedVenue, advance_until
from tests.park_world.yard import yard

YARD = yard()
START, FAR = (60.0, 1.0, 0.0), (-60.0, 1.0, 0.0)
RAISED = (0.0, 0.0, math.sqrt(0.5), math.sqrt(0.5))


class Scene:
    """Bo stands at the start. A visitor is far away, and hears whatever is said near them."""

    def __init__(self, venue=None, visitors_venue=None, *, kept=True):
        self.venue = venue = venue or SimulatedVenue()
        self.workers, self.busy = Workers(), set()
        self.tablet, self.headset = venue.station("Tablet"), venue.station("Headset", "audio")
        looks = {"figure": "f" * 64}
        self.tablet.create(CHARACTER, "Bo", Motion(START), looks, kept=kept, object_id="bo")
        self.start_director()
        self.bike = (visitors_venue or venue).station("Bike")
        self.bike.create(RIDER, "Bike", Motion(FAR), Rider().properties(), object_id="visitor")
        self.bike.create(LISTENER, "", Motion(FAR), object_id="ear")
        self.heard, self.said = [], []
        self.bike.on_voice = self.heard.append
        self.bike.listen(self.said.append)
        self.run(0.1)

    def start_director(self):
        self.director = station = self.venue.station("Director", "director")
        furnishings = Furnishings(station, YARD)
        self._guides = Guides(station, furnishings, lambda: self.busy)
        self._returns = Returns(station, furnishings)

    def run(self, seconds, each_step=lambda: None):
        for _ in range(round(seconds * 20)):
            each_step()
            self._guides.step()
            self._returns.step(self.busy)
            self.venue.advance(0.05)
            self.workers.wait(self._let_a_download_through)

    def _let_a_download_through(self):
        if self.director._transfers:
            self.venue.advance(0.01)

    def until(self, stage, within_s=2.0, character="bo"):
        def is_there():
            return guides.state_of(self.tablet, character).stage == stage

        advance_until(is_there, self.run, 0.05, within_s)

    def visitor_to(self, position):
        for each in ("visitor", "ear"):
            self.bike.change(each, motion=Motion(position))

    def record(self, root=None):
        """Bo walks 3 m along +X in 2 s and talks, raises an arm, waves, and says a line."""
        tablet, count = self.tablet, iter(range(65500, 70000))
        guides.start(tablet, "bo")
        self.until(guides.RECORDING, 4)
        root, arm = root or tablet.acquire("bo", [ROOT]), tablet.acquire("bo", ["l_shoulder"])
        walk = Motion(START, velocity=(1.5, 0.0, 0.0), time_s=tablet.park_time())

        def act():
            root.move(walk.at(tablet.park_time()))
            for number in (next(count), next(count)):
                self.headset.speak(Speak("bo", number % 65536, 70, b"operator %d" % number))
                self.headset.speak(Speak("visitor", number % 65536, 70, b"visitor"))
                self.headset.speak(Speak("hall", number % 65536, 70, b"notice", ANNOUNCES))

        self.run(1, act)
        arm.pose({"l_shoulder": RAISED})
        steps = [Step("wave", tablet.park_time(), tablet.park_time() + 5).row()]
        tablet.change("bo", {"clip": "wave", "clip_at_s": tablet.park_time(), "steps": steps})
        voices.say(tablet, tablet.get("bo"), "This way")
        self.run(1, act)
        tablet.release_all()
        self.headset.speak(Speak("bo", 7, 70, b"typed", READS_TEXT))
        self.run(0.5)
        guides.stop(tablet, "bo")
        self.until(guides.DRAFT)
        tablet.change("bo", {"clip": None, "steps": None}, {"l_shoulder": None})

    def leave_a_guide(self, rest_s=5):
        self.record()
        guides.adjust(self.tablet, "bo", 10, rest_s)
        guides.keep(self.tablet, "bo", "The pond")
        self.until(guides.WAITING)
        self.run(7)
        self.heard.clear()
        self.said.clear()
        return self

    def away_m(self, character="bo"):
        return math.dist(self.tablet.placement(character).position, START)

    def plays_in(self, seconds):
        stages = set()
        self.run(seconds, lambda: stages.add(guides.state_of(self.tablet, "bo").stage))
        return guides.PLAYING in stages


def test_a_guide_walks_gestures_and_talks_as_recorded_and_then_strolls_back():
    scene = Scene()
    scene.visitor_to((62.0, 1.0, 2.0))  # who talks all through the recording
    scene.record()
    scene.visitor_to((60.0, 1.0, 20.0))
    guides.keep(scene.tablet, "bo")
    scene.run(7)
    assert scene.away_m() < 0.01
    scene.heard.clear()
    scene.said.clear()

    scene.visitor_to((66.0, 1.0, 5.0))
    scene.until(guides.PLAYING)
    scene.run(1.5)
    bo, time_s = scene.bike.get("bo"), scene.bike.park_time()
    assert scene.away_m() == pytest.approx(1.5 * 1.5, abs=0.25)
    assert bo.joints["l_shoulder"] == pytest.approx(RAISED, abs=1e-3)
    assert (bo.properties["clip"], bo.properties["watching"]) == ("wave", "visitor")
    assert time_s - bo.properties["clip_at_s"] == pytest.approx(0.5, abs=0.15)
    assert time_s - steps_of(bo)[0].starts_s == pytest.approx(0.5, abs=0.15)

    scene.until(guides.WAITING, 3)
    assert [each.opus for each in scene.heard] == [b"operator %d" % n for n in range(65500, 65580)]
    assert {(b.sequence - a.sequence) % 65536 for a, b in pairwise(scene.heard)} == {1}
    assert [each.details for each in scene.said] == [{"figure": "bo", "text": "This way"}]
    way_m = []
    scene.run(7, lambda: way_m.append(scene.away_m()))
    assert (way_m[0], way_m[-1]) == pytest.approx((3, 0), abs=0.1)
    assert max(abs(b - a) for a, b in pairwise(way_m)) < 2.5 * 0.05
    bo = scene.bike.get("bo")
    assert (bo.joints, bo.holders, Loan.of(bo), bo.properties.get("clip")) == ({}, {}, None, None)


@pytest.mark.long
def test_it_plays_once_for_each_approach_and_rests_between():
    scene = Scene().leave_a_guide(rest_s=10)
    near, hovering = (60.0, 1.0, 9.0), (60.0, 1.0, 12.0)
    scene.visitor_to(hovering)
    assert not scene.plays_in(1)
    scene.visitor_to(near)
    assert scene.plays_in(4)
    for place in (FAR, near):
        scene.visitor_to(place)
        scene.run(0.2)
    assert not scene.plays_in(8)
    assert scene.plays_in(6)
    scene.visitor_to(hovering)
    scene.run(1)
    scene.visitor_to(near)
    assert not scene.plays_in(12)


@pytest.mark.parametrize(
    "how",
    ["root", *(pytest.param(how, marks=pytest.mark.long) for how in ("joint", "command", "voice"))],
)
def test_it_gives_way_to_an_operator_at_once(how):
    scene = Scene().leave_a_guide()
    scene.visitor_to(START)
    scene.until(guides.PLAYING)
    scene.run(1.2)
    if how in ("root", "joint"):
        hold = scene.tablet.acquire("bo", [ROOT if how == "root" else "r_elbow"])
        scene.venue.result(hold.granted)
    elif how == "voice":
        scene.tablet.create(
            DESK, "Tablet", Motion(), {"figure": "bo", "talks": True}, object_id="d"
        )
    else:
        scene.busy.add("bo")
    scene.until(guides.WAITING, 0.3)
    stopped_m, count = scene.away_m(), len(scene.heard)
    scene.run(2)
    bo = scene.tablet.get("bo")
    assert (scene.away_m(), len(scene.heard)) == (pytest.approx(stopped_m, abs=0.1), count)
    assert not any(holder.directs for holder in bo.holders.values())
    assert "clip" not in bo.properties

    scene.tablet.release_all()
    scene.tablet.delete("d")
    scene.busy.clear()
    scene.run(10)
    assert (scene.away_m(), scene.tablet.get("bo").joints) == (pytest.approx(0, abs=0.01), {})


@pytest.mark.long
def test_it_outlives_a_crash_of_the_hub_and_the_director_in_mid_play(tmp_path):
    scene = Scene(SimulatedVenue(store_path=tmp_path / "park.sqlite")).leave_a_guide()
    scene.visitor_to(START)
    scene.until(guides.PLAYING)
    scene.run(1.5)
    scene.visitor_to(FAR)
    scene.run(0.1)
    scene.venue.links[scene.director].kill()
    scene.venue.restart_hub()
    scene.start_director()
    scene.run(4)
    assert [(g.title, g.stage) for g in guides.guides(scene.tablet)] == [("The pond", "waiting")]
    scene.heard.clear()
    scene.visitor_to(START)
    assert scene.plays_in(3)
    assert len(scene.heard) > 70


@pytest.mark.long
def test_a_draft_plays_only_when_tried_and_discarding_it_leaves_the_old_guide():
    scene = Scene()
    home = Motion((60.0, 1.0, 8.0))
    steering = scene.tablet.acquire("bo", [ROOT])
    scene.venue.result(scene.tablet.change("bo", Loan(scene.tablet.id, home).properties()))
    scene.record(steering)
    scene.visitor_to((70.0, 1.0, 0.0))
    scene.heard.clear()
    scene.run(1)
    assert not scene.heard
    guides.try_out(scene.tablet, "bo")
    scene.until(guides.TRYING)
    scene.until(guides.DRAFT, 20)
    assert len(scene.heard) == 80

    scene.visitor_to(FAR)
    scene.venue.result(guides.keep(scene.tablet, "bo"))
    first = guides.state_of(scene.tablet, "bo")
    guides.start(scene.tablet, "bo")
    scene.run(4.5)
    assert voices.is_recorded(scene.bike)
    guides.stop(scene.tablet, "bo")
    scene.until(guides.DRAFT)
    assert not (guides.state_of(scene.tablet, "bo").speaks or voices.is_recorded(scene.bike))
    scene.venue.result(guides.discard(scene.tablet, "bo"))
    assert guides.guides(scene.tablet) == [first]

    guides.remove(scene.tablet, "bo")
    scene.run(8)
    assert guides.guides(scene.tablet) == []
    assert scene.tablet.get("bo").motion.position == home.position


@pytest.mark.long
def test_a_figure_that_cannot_stay_gets_a_double_which_leaves_with_the_guide():
    scene = Scene(kept=False)
    scene.record()
    double = scene.tablet.get(guides.state_of(scene.tablet, "bo").character)
    assert (double.kept, double.name, double.properties) == (True, "Bo", {"figure": "f" * 64})
    guides.keep(scene.tablet, "bo")
    scene.visitor_to(START)
    scene.until(guides.PLAYING, character=double.id)
    guides.remove(scene.tablet, double.id)
    scene.run(0.2)
    assert [each.id for each in scene.tablet.objects(CHARACTER)] == ["bo"]


def test_mistakes_and_mishaps_are_explained():
    scene = Scene()
    tablet = scene.tablet
    for wrong in (guides.stop, guides.try_out, guides.keep, guides.remove):
        with pytest.raises(guides.GuideError, match="that character"):
            wrong(tablet, "bo")
    with pytest.raises(guides.GuideError, match="no visitor"):
        guides.start(tablet, "visitor")
    guides.start(tablet, "bo")
    scene.run(1)
    guides.stop(tablet, "bo")
    scene.run(0.3)
    assert "before it had begun" in guides.state_of(tablet, "bo").problem
    guides.start(tablet, "bo")
    scene.run(6)
    scene.venue.links[scene.director].kill()
    scene.start_director()
    scene.until(guides.NONE)
    assert "director was not running" in guides.state_of(tablet, "bo").problem

    odd = scene.venue.result(tablet.upload(b"GWTAKE\x01nonsense"))
    about = {"character": "bo", "take": odd, "range_m": "far", "asked": 3}
    tablet.change(tablet.objects("guide")[0].id, about | {"problem": None})
    # A thread reads the take, in real time.
    problem = eventually(lambda: scene.run(0.05) or guides.state_of(tablet, "bo").problem)
    assert "cannot be played: it is damaged" in problem
    with pytest.raises(TakeError, match="version 2: upgrade"):
        unpack_take(b"GWTAKE\x02")


@pytest.mark.long
@pytest.mark.parametrize("is_open", [False, True])
def test_another_venues_visitor_sets_it_off_and_hears_it_while_voice_is_open(is_open):
    park = SimulatedPark()
    scene = Scene(park.venue("leeds"), park.venue("lyon")).leave_a_guide()
    if is_open:
        voices.open_voice(scene.tablet, "lyon", 600)
        voices.open_voice(scene.bike, "leeds", 600)
    scene.visitor_to((60.0, 1.0, 20.0))
    scene.run(3)
    scene.visitor_to((60.0, 1.0, 5.0))
    scene.until(guides.PLAYING)
    scene.run(2.4)
    assert scene.bike.placement("bo").position == pytest.approx((63, 1, 0), abs=0.2)
    assert scene.bike.get("bo").joints["l_shoulder"] == pytest.approx(RAISED, abs=1e-3)
    assert len(scene.heard) == 80 * is_open


@pytest.mark.long
def test_a_trial_can_be_stopped():
    scene = Scene().leave_a_guide()
    guides.try_out(scene.tablet, "bo")
    scene.run(0.5)
    guides.stop(scene.tablet, "bo")
    way_m = []
    scene.run(2, lambda: way_m.append(scene.away_m()))
    assert 0.3 < max(way_m) < 1


@pytest.mark.long
def test_in_a_whole_director_it_repeats_a_command_and_gives_way_to_the_next():
    venue = read_venue(None)
    with Rehearsal(replace(venue, life=replace(venue.life, figures=10))) as park:
        tablet = park.station("Tablet")
        figure = next(each for each in tablet.objects(CHARACTER) if each.name == "Guide")

        def until(stage):
            park.until(lambda: guides.state_of(tablet, figure.id).stage == stage, stage)

        def carry_out(sentence):
            telling = tell(tablet, sentence, figure.id)
            park.until(lambda: telling.poll(to_end=True), sentence)

        def away_m():
            return math.dist(tablet.placement(figure.id).position, figure.motion.position)

        guides.start(tablet, figure.id)
        until(guides.RECORDING)
        carry_out("walk forward 3 metres and bow")
        guides.stop(tablet, figure.id)
        until(guides.DRAFT)
        guides.keep(tablet, figure.id)
        park.until(lambda: away_m() < 0.01, "it was back")

        guides.try_out(tablet, figure.id)
        park.until(lambda: guides.state_of(tablet, figure.id).elapsed_s, "it played")
        park.until(lambda: any(s.action == "bow" for s in steps_of(tablet.get(figure.id))), "a bow")
        assert away_m() == pytest.approx(3, abs=0.3)
        until(guides.WAITING)

        guides.try_out(tablet, figure.id)
        park.until(lambda: guides.state_of(tablet, figure.id).elapsed_s, "it played again")
        carry_out("walk forward 6 metres")
        assert away_m() > 5.5
        park.until(lambda: away_m() < 0.01, "it was back again")
