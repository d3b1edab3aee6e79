"""Tablets' libraries, less their screens, against the real hub on a simulated clock."""

import math

import numpy as np
import pytest

from avatars_hanim import cast_figure
from avatars_hanim.library import MOST
from avatars_hanim.posing import POSES, Key, Sketch, pack_sketch, sketch_pose
from handheld_app.library.library import Library
from handheld_app.library.thumbnails import draw_thumbnail
from handheld_app.posing.control import Control
from handheld_app.posing.notices import Notices
from handheld_app.posing.puppet import Puppet
from network_layer import CHARACTER, CLIP, POSE, Character, Motion, Saved
from tests.network_layer.loopback import eventually
from tests.network_layer.simulation import SimulatedVenue, Weather


def bend(degrees):
    return (-math.sin(math.radians(degrees) / 2), 0.0, 0.0, math.cos(math.radians(degrees) / 2))


class Person:
    def __init__(self, hall, name, role, puppet, character):
        self.hall, self.station = hall, hall.station(name, role)
        self.notices = Notices(self.station, lambda: hall.now)
        self.control = Control(self.station, character, puppet, self.notices, lambda: hall.now)
        self.library = Library(self.station, self.notices, lambda: hall.now)
        self.keeping = self.library.keeping

    @property
    def timeline(self):
        return self.library.timeline

    @property
    def told(self):
        return self.notices.current().text

    def titles(self, kind=None):
        return [entry.title for entry in self.keeping.shelf.entries(kind)]

    def newest(self):
        return self.keeping.shelf.entries()[0]

    def elbow_deg(self):
        x, _, _, w = self.control.shown()[0].get("l_elbow", (math.nan,) * 4)
        return -math.degrees(2 * math.atan(x / w))

    def bend(self, degrees):
        self.control.apply({"l_elbow": bend(degrees)})
        self.hall.wait(0.5)

    def saves_a_pose(self, degrees):
        self.bend(degrees)
        self.library.save_pose(self.control)
        self.hall.wait()

    def makes_a_clip(self, *angles):
        for degrees in angles:
            self.bend(degrees)
            self.timeline.add(self.control)


class Hall(SimulatedVenue):
    def __init__(self, puppet, store_path):
        super().__init__(weather=Weather(delay_s=0.01), store_path=store_path)
        self.people, self.puppet, self.wall = [], puppet, self.station("Wall")
        self.guide = self.character("Guide")

    def character(self, name):
        table = Character(for_visitors=True).properties()
        return self.result(self.wall.create(CHARACTER, name, Motion(), table, kept=True))

    def person(self, name, role="operator", puppet=None, character=None):
        person = Person(self, name, role, puppet or self.puppet, character or self.guide)
        self.people.append(person)
        self.wait(0.05)
        return person

    def wait(self, seconds=0.3):
        for _ in range(round(seconds / 0.05)):
            self.advance(0.05)
            for person in self.people:
                person.control.step()
                person.library.step(person.control)
                person.control.shown()

    def sees(self, condition):
        """Sketches come on threads, which simulated time must not outrun."""
        eventually(lambda: condition() or self.wait(0.05))

    def clip(self):
        return Character.of(self.wall.get(self.guide)).clip


@pytest.fixture
def hall(puppet, tmp_path):
    return Hall(puppet, tmp_path / "park.db")


def test_a_pose_is_one_undoable_step_that_leaves_what_another_holds(hall):
    first, second = hall.person("First"), hall.person("Second")
    first.bend(40)
    second.control.keep(["r_shoulder"])
    hall.wait()
    first.library.apply(first.control, POSES["star"])
    hall.wait()
    posed = hall.wall.pose(hall.guide)
    assert "l_shoulder" in posed and "r_shoulder" not in posed
    assert "Second has the right upper arm" in first.told
    first.control.undo()
    hall.wait()
    assert hall.wall.pose(hall.guide) == {"l_elbow": pytest.approx(bend(40))}
    assert hall.wall.pelvis(hall.guide) == (0, 0, 0)


def test_a_crouch_made_on_one_figure_is_in_proportion_on_another(hall, puppet):
    child = Puppet(cast_figure("child"), decode=lambda _: None)
    first, second = (
        hall.person("First"),
        hall.person("Second", "operator", child, hall.character("C")),
    )
    first.control.apply({"l_elbow": bend(70)}, (0.0, -0.3, 0.0))
    first.library.save_pose(first.control)
    hall.wait()
    second.library.apply(second.control, second.newest())
    hall.sees(second.control.posed)

    def leg_m(skeleton):
        hip, ankle = (skeleton.centres[skeleton.index[name]] for name in ("l_hip", "l_talocrural"))
        return math.dist(hip, ankle)

    share = leg_m(child.figure.skeleton) / leg_m(puppet.figure.skeleton)
    assert share < 0.9
    assert second.control.pelvis() == pytest.approx((0, -0.3 * share, 0), abs=0.003)
    assert second.control.posed() == {"l_elbow": pytest.approx(bend(70), abs=1e-4)}


def test_everyone_sees_a_pose_saved_renamed_deleted_and_brought_back(hall):
    first, second = hall.person("First"), hall.person("Second")
    first.saves_a_pose(30)
    second.saves_a_pose(60)
    second.saves_a_pose(60)
    assert second.told == "That is saved already, as “Pose 2”."
    assert first.titles() == ["Pose 2", "Pose 1"]

    for typed, complaint in (
        ("POSE  1", "has that name"),
        (" \n", "1 to 40"),
        ("x" * 41, "1 to 40"),
    ):
        assert not first.keeping.rename(first.newest(), typed)
        assert complaint in first.told
    first.keeping.rename(first.newest(), " [b]挥手[/b] ")
    hall.wait()
    assert second.titles() == ["[b]挥手[/b]", "Pose 1"]

    first.keeping.delete(first.newest())
    hall.wait()
    second.keeping.rename(second.newest(), "[b]挥手[/b]")
    hall.restart_hub()
    hall.wait(1.5)
    assert len(second.titles()) == 1
    first.keeping.bring_back(POSE)
    hall.wait()
    assert len(set(second.titles())) == 2 and not first.keeping.last_deleted(POSE)
    second.bend(5)
    second.library.apply(second.control, second.newest())
    hall.sees(lambda: second.elbow_deg() == pytest.approx(60, abs=0.01))


def test_a_full_library_says_how_many_it_keeps(hall, monkeypatch):
    monkeypatch.setitem(MOST, POSE, 2)
    first = hall.person("First")
    for degrees in (10, 20, 30):
        first.saves_a_pose(degrees)
    assert (len(first.titles()), first.told) == (2, "The park keeps 2 poses. Delete one first.")


def test_a_damaged_pose_says_so_and_changes_nothing(hall):
    first = hall.person("First")
    damaged = pack_sketch(Sketch([Key(0.0, {"l_elbow": bend(9)})]))[:-5]
    hall.result(first.keeping.shelf.add(POSE, damaged, Saved("Broken")))
    first.library.apply(first.control, first.newest())
    hall.sees(lambda: first.told == "That pose or clip is missing or damaged.")
    assert hall.wall.pose(hall.guide) == {}


def test_a_visitor_uses_the_library_but_cannot_change_it_and_leaves_nothing_behind(hall):
    staff, visitor = hall.person("Staff"), hall.person("Visitor", "visitor")
    staff.saves_a_pose(80)
    visitor.makes_a_clip(10, 20)
    visitor.library.apply(visitor.control, visitor.newest())
    hall.sees(lambda: staff.elbow_deg() == pytest.approx(80, abs=0.01))

    visitor.keeping.rename(visitor.newest(), "Mine")
    visitor.keeping.delete(visitor.newest())
    visitor.timeline.save(visitor.control)
    hall.wait()
    assert (staff.titles(), visitor.told) == (["Pose 1"], "This tablet is not allowed to do that.")

    visitor.timeline.toggle_loop(visitor.control)
    visitor.timeline.play(visitor.control)
    hall.sees(lambda: staff.control.performer.performance)
    visitor.library.forget()
    hall.wait()
    assert (hall.clip(), visitor.timeline.draft.keys) == ("", ())


def test_scrubbing_shows_on_this_tablet_alone(hall):
    first, second = hall.person("First"), hall.person("Second")
    first.makes_a_clip(20, 100)
    film = first.timeline.film
    film.down(0.0)
    film.move(film.places_dp[1] / 2)
    hall.wait()
    assert (first.elbow_deg(), second.elbow_deg()) == pytest.approx((60, 100), abs=0.5)
    film.up()
    hall.wait()
    assert first.elbow_deg() == pytest.approx(100, abs=0.01)


def test_a_loop_plays_on_every_tablet_until_its_maker_edits_it(hall):
    first, second = hall.person("First"), hall.person("Second")
    first.makes_a_clip(20, 100)
    first.timeline.toggle_loop(first.control)
    first.timeline.play(first.control)
    hall.sees(lambda: first.control.performer.performance and second.control.performer.performance)
    hall.wait(3.0)
    seen = []
    for _ in range(40):
        hall.wait(0.05)
        seen.append((first.elbow_deg(), second.elbow_deg(), first.timeline.film.time_s))
    own, others, playhead_s = np.array(seen).T
    assert (own.min(), own.max()) == pytest.approx((20, 100), abs=1)
    assert others == pytest.approx(own, abs=1)
    assert playhead_s[own.argmax()] == pytest.approx(1.0, abs=0.05)

    second.library.apply(second.control, POSES["star"])
    assert second.told == "A clip is playing over the pose. Stop it under Clip."
    hall.wait()
    first.timeline.select(first.control, 0)
    hall.wait(1.0)
    assert (hall.clip(), second.elbow_deg()) == ("", pytest.approx(20, abs=0.01))
    first.timeline.replace(first.control)
    assert first.told == "Move the figure first, then tap Replace."


def test_a_clip_waits_out_being_offline_and_does_not_start_by_itself_afterwards(hall):
    first = hall.person("First")
    first.makes_a_clip(20, 100)
    hall.links[first.station].cut()
    first.timeline.play(first.control)
    hall.wait(6.0)
    first.timeline.save(first.control)
    hall.links[first.station].mend()
    hall.wait(2.0)
    assert first.station.online
    assert (hall.clip(), first.titles(), first.timeline.draft.unsaved) == ("", [], True)
    first.timeline.save(first.control)
    hall.wait()
    assert (first.titles(CLIP), first.timeline.draft.unsaved) == (["Clip 1"], False)


def test_saving_asks_only_before_it_would_replace_what_someone_else_saved(hall):
    first, second = hall.person("First"), hall.person("Second")
    first.makes_a_clip(20, 100)
    first.timeline.save(first.control)
    first.makes_a_clip(50)
    assert first.timeline.draft.unsaved and not first.timeline.would_overwrite

    second.timeline.begin(second.newest())
    hall.sees(lambda: len(second.timeline.draft.keys) == 2)
    second.timeline.toggle_loop(second.control)
    second.makes_a_clip(70)
    assert second.timeline.would_overwrite
    second.timeline.save(second.control)
    hall.wait()
    assert first.timeline.would_overwrite and first.newest().saved.loops
    first.timeline.save(first.control, as_new=True)
    hall.wait()
    assert second.titles() == ["Clip 2", "Clip 1"]


def test_an_export_that_nobody_carries_out_says_so(hall):
    first = hall.person("First")
    first.saves_a_pose(30)
    first.keeping.export(first.newest())
    hall.wait()
    assert first.keeping.export_news(first.newest()) == "Exporting…"
    hall.advance(21)
    assert "not answering" in first.keeping.export_news(first.newest())


@pytest.mark.parametrize("name", ["star", "hooray", "flying", "crouch"])
def test_a_thumbnail_holds_the_whole_figure_and_is_not_lost_in_its_square(puppet, name):
    corners = draw_thumbnail(puppet, sketch_pose(POSES[name], puppet.figure), 200)[..., :2]
    assert corners.min() >= 0 and corners.max() <= 200
    assert np.ptp(corners.reshape(-1, 2), axis=0).max() > 110
