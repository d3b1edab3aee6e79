import math

import pytest

from audio_engine.hearing.ears import Ears
from bike_station.logbook import lending
from greenway.errors import InputError
from greenway.privacy import delete_visit, visits
from greenway.recording.reading import Recording
from greenway.recording.showing import Cut
from greenway.recording.visits import erase_visit, visits_in
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer import CHARACTER, RIDER, Motion, Parent
from network_layer.client import moderation, voices
from network_layer.client.hall import keep_in_hall
from network_layer.client.show import show_of
from network_layer.kinds.acting import ANSWER, TELL
from network_layer.kinds.show import SHOW, SHOW_ID
from network_layer.wire import messages as wire
from tests.greenway.recording.studio import Studio, Viewer, circling
from tests.network_layer.simulation import START_UTC_S, STORMY
from tests.network_layer.text.visiting import Door
from tests.park_world.yard import yard


def test_a_replay_shows_what_a_station_saw_at_the_same_park_times(tmp_path, monkeypatch):
    monkeypatch.setattr("greenway.recording.recorder.SCENE_EVERY_S", 3.0)
    studio = Studio(tmp_path, weather=STORMY)
    staff, (bike, rider, root) = studio.staff, studio.rider("Red", "Ada")
    studio.begin()
    seat = Motion(parent=Parent("balloon", "basket"))
    script = [
        lambda: staff.create("airship", "", Motion((9, 9, 9)), {"a": [1]}, object_id="balloon"),
        lambda: staff.create(CHARACTER, "Bo", seat, object_id="bo"),
        lambda: staff.acquire("bo", ["l_elbow"]).pose({"l_elbow": (1, 0, 0, 1)}),
        lambda: bike.change(rider, {"bell_at_s": bike.park_time()}),
        lambda: staff.change("balloon", {"a": None, "b": "two"}),
        staff.release_all,
        studio.restart_hub,
        lambda: None,
        lambda: staff.delete("balloon"),
    ]
    seen = []
    for act in script:
        act()
        studio.run(1.5, lambda: root.move(circling(bike)))
        witness = studio.witness
        place = witness.placement(rider)
        seen.append((studio.recorder.at_s, witness.park_time(), witness.objects(), place))
    studio.end()
    assert len({str(objects) for _, _, objects, _ in seen}) >= 8

    with Recording(studio.path) as recording:
        throughout = Viewer(recording)
        for at_s, time_s, objects, place in seen:
            while throughout.now < at_s - 0.01:
                throughout.until(throughout.now + 0.01)
            assert math.dist(throughout.until(at_s).placement(rider).position, place.position) < 0.1
            for station in (throughout.station, Viewer(recording, at_s).station):
                assert station.objects() == objects
                assert station.park_time() == pytest.approx(time_s, abs=0.002)


def test_when_the_park_clock_steps_the_recording_goes_on_and_its_viewers_step_too(tmp_path):
    studio = Studio(tmp_path)
    studio.begin()
    studio.run(1)
    studio.fast_s = -3600.0
    studio.restart_hub()
    studio.run(3)
    studio.end()
    with Recording(studio.path) as recording:
        viewer = Viewer(recording)
        assert recording.lasts_s == pytest.approx(4, abs=0.05)
        assert viewer.until(0.5).park_time() == pytest.approx(
            recording.header.began_s + 0.5, abs=0.01
        )
        end_s = viewer.until(recording.lasts_s).park_time()
        assert end_s == pytest.approx(studio.witness.park_time(), abs=0.01)
        assert end_s < recording.header.began_s


def test_figures_and_speech_are_kept_but_not_what_would_still_a_wall(tmp_path):
    studio = Studio(tmp_path)
    staff, content = studio.staff, bytes(range(256)) * 400
    figure = studio.result(staff.upload(content))
    studio.begin()
    looks = {"figure": figure, "lost": "0" * 64}
    studio.result(staff.create(CHARACTER, "Bo", Motion(), looks, object_id="bo"))
    keep_in_hall(staff, SHOW, SHOW_ID, {"calm": True, "hour": 21.0})
    voices.say(staff, staff.get("bo"), "Hello")
    studio.run(0.5)
    studio.result(voices.mute(staff, staff.get("bo")))
    voices.say(staff, staff.get("bo"), "Something rude")
    studio.run(1)
    studio.end()
    with Recording(studio.path) as recording:
        viewer = Viewer(recording)
        station = viewer.until(1.5)
        found, lost = station.download(figure), station.download("0" * 64)
        viewer.playback.answer()
    assert found.result(0) == content
    assert "does not hold it" in str(lost.exception(0))
    assert [event.details["text"] for event in viewer.events] == ["Hello"]
    assert (show_of(station).calm, show_of(station).hour) == (False, 21.0)


class Talker:
    """Each packet holds whether the wall had its sign up when it was spoken."""

    def __init__(self, studio, rider):
        self._rider, self._count = rider, 0
        self._microphone, self.wall = (
            studio.station("Sound", "audio"),
            studio.station("Wall", "wall"),
        )

    def __call__(self):
        self._count += 1
        sign = b"sign" if voices.is_recorded(self.wall) else b"none"
        self._microphone.speak(wire.Speak(self._rider, self._count, 70, sign))


def heard_in(path):
    with Recording(path) as recording:
        return [(at_s, e) for at_s, e in recording.entries() if isinstance(e, wire.Voice)]


@pytest.mark.parametrize("wanted", [True, False])
def test_voices_go_in_only_while_staff_record_them_and_after_the_sign(tmp_path, wanted):
    studio = Studio(tmp_path)
    talk = Talker(studio, studio.rider("Red", "Ada")[1])
    studio.begin(voices=wanted)
    studio.run(2, talk)
    assert not voices.is_recorded(talk.wall)
    voices.record(studio.staff, 4.0)
    studio.run(6, talk)
    assert not voices.is_recorded(talk.wall)
    studio.end()
    heard = heard_in(studio.path)
    assert {voice.opus for _, voice in heard} == ({b"sign"} if wanted else set())
    assert all(2 + 1.5 <= at_s <= 6.01 for at_s, _ in heard)
    assert len(heard) >= 20 * wanted


def test_erasing_a_visit_leaves_the_next_visitor_and_the_other_bike(tmp_path):
    studio = Studio(tmp_path)
    (red, first, root), (_, other, _) = studio.rider("Red", "Adalind"), studio.rider("Blue", "Bo")
    talk, staff = Talker(studio, first), studio.staff
    voices.record(staff, 60.0)
    staff.create("board", "", Motion(), {"bests": [["Adalind", 31.0], ["Bo", 32.0]]}, object_id="b")
    studio.begin()
    voices.say(staff, staff.get(first), "Adalind's words")
    studio.run(3, lambda: (talk(), root.move(circling(red))))
    red.change(first, {"visitor": "Cy", "began_s": red.park_time()})
    studio.run(2, talk)
    visit = next(each for each in visits_in(studio.path) if each.visitor == "Adalind")
    with pytest.raises(InputError, match="still being recorded"):
        erase_visit(studio.path, visit.rider, visit.began_s)
    studio.end()
    assert min(at_s for at_s, _ in heard_in(studio.path)) < 3

    assert erase_visit(studio.path, visit.rider, visit.began_s)

    assert not erase_visit(studio.path, visit.rider, visit.began_s)
    assert {each.visitor for each in visits_in(studio.path)} == {"Bo", "Cy"}
    assert min(at_s for at_s, _ in heard_in(studio.path)) >= 3
    assert list(tmp_path.iterdir()) == [studio.path]
    with Recording(studio.path) as recording:
        assert "Adalind" not in repr(list(recording.entries()))
        viewer = Viewer(recording)
        assert [each.id for each in viewer.until(2.9).objects(RIDER)] == [other]
        assert viewer.station.get("b").properties["bests"] == [["", 31.0], ["Bo", 32.0]]
        assert viewer.until(5).objects(RIDER) == studio.witness.objects(RIDER)


def test_a_text_guest_is_listed_and_deleted_with_all_that_they_typed(tmp_path):
    (tmp_path / "venue.toml").touch()
    venue = read_venue(tmp_path / "venue.toml")
    (folder := DataFolder(venue).recordings).mkdir(parents=True)
    studio = Studio(folder)
    door = Door(studio)

    def refuse(event):
        if event.kind == TELL:
            quoted = {"outcome": "refused", "text": event.details["sentence"]}
            studio.staff.announce(ANSWER, quoted | {"ticket": event.details["ticket"]})

    studio.staff.listen(refuse)
    studio.begin()
    adalind, bo = door.visitor("Adalind"), door.visitor("Bo")
    adalind.type("say my street is Elmway")
    assert "quince" in adalind.type("take the quince")
    bo.type("say hello")
    studio.run(1)
    studio.end()

    (visit,) = (each for each in visits(venue) if each.visitor == "Adalind")
    assert (visit.bike, visit.began_s) == ("by text", pytest.approx(START_UTC_S, abs=5))
    assert delete_visit(venue, visit.id, "Staff", None).deleted == ["recording"]

    assert [each.visitor for each in visits(venue)] == ["Bo"]
    with Recording(studio.path) as recording:
        left = repr(list(recording.entries()))
    assert [word for word in ("Adalind", "Elmway", "quince", "hello") if word in left] == ["hello"]


@pytest.mark.parametrize(("typed", "own"), [(None, "Blue Red"), ("ada", "Red"), ("TOUR", "")])
def test_whom_it_follows_is_the_only_rider_of_the_viewers_venue(tmp_path, typed, own):
    studio = Studio(tmp_path)
    studio.rider("Red", "Ada")
    studio.begin()
    studio.rider("Blue", "Bo")
    studio.run(1)
    studio.end()
    with Recording(studio.path) as recording:
        station = Viewer(recording, follow=Cut.of(recording, 0, 1, typed).follow).until(1)
    assert len(riders := station.objects(RIDER)) == 2
    assert [each.name for each in riders if each.home == station.venue] == own.split()


def test_with_nobody_riding_the_sound_is_heard_from_the_camera(tmp_path):
    studio = Studio(tmp_path)
    studio.begin()
    studio.run(1)
    studio.end()
    with Recording(studio.path) as recording:
        viewer = Viewer(recording, hears=True)
        ears = Ears(viewer.station, yard(), None)
        for at_s, place in ((0.1, (5.0, 9.0, 7.0)), (0.2, (-50.0, 2.0, 3.0))):
            viewer.playback.camera = Motion(place)
            (ear,) = ears.find(viewer.until(at_s).objects(), at_s)
            assert ear.motion.position == place


def test_ride_logs_that_staff_ask_for_and_blocked_addresses_stay_out(tmp_path):
    studio = Studio(tmp_path)
    bike, rider, _ = studio.rider("Bike", "Mika")
    studio.begin()
    moderation.set_block(studio.staff, "address:192.0.2.7", "Ada", 60.0)
    studio.staff.announce(lending.QUESTION, {"asked": "word", "key": "the key", "ride": ""})
    answer = studio.result(bike.upload(b"sealed ride logs"))
    bike.change(rider, {lending.ASKED: "word", lending.ANSWER: answer})
    studio.run(1.0)
    studio.end()

    with Recording(studio.path) as recording:
        held = repr(list(recording.entries()))
        assert "Mika" in held and "the key" not in held and "192.0.2.7" not in held
        assert recording.asset(answer) is None
