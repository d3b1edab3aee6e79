"""The real app's map, under fingers."""

import math
import time

import pytest

from avatars_hanim import cast_figure
from handheld_app.posing.puppets import Puppets
from handheld_app.posing.tablet import Tablet
from network_layer import (
    AIM,
    CHARACTER,
    MODEL,
    RAY,
    RIDER,
    ROOT,
    Character,
    Figures,
    Loan,
    Model,
    Motion,
    Rider,
)
from park_world import default_park
from tests.handheld_app.driven import DrivenTablet
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, add_character, eventually
from tests.park_world.yard import yard

HOME = (0.0, -36.0)  # on the path by the start


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        yield hub


@pytest.fixture(scope="module")
def other(hub):
    return hub.station("other")


@pytest.fixture(scope="module")
def app(hub):
    with DrivenTablet(hub.address(), "Tablet", (360, 640)) as tablet:
        yield tablet


@pytest.fixture
def guide(other, app):
    """Gives the guide as the hub has it. The map is open."""
    made = add_character(
        other, "Guide", cast_figure("guide"), Motion(default_park().grounded(HOME))
    )
    app.shows("characters", ["Guide"])
    app.tap("map")
    yield lambda: other.get(made)
    for thing in other.objects():
        if thing.kept:
            other.delete(thing.id).result(PATIENCE_S)
    app.shows("characters", [])
    while app.state()["screen"] == "MapScreen":
        app.tap("back")


def choose(app, guide):
    app.tap("find")
    app.tap("figures")
    app.tap("find:Guide")
    there = guide().motion.position[::2]
    app.shows(
        "map", lambda map: math.dist(map["centre"], there) < 0.01 and map["m_per_dp"] < 0.0805
    )


def test_the_stick_and_a_tap_walk_the_figure_and_a_far_one_offers_a_jump(app, guide):
    choose(app, guide)
    app.slide(1, app.press(1, "pad"), 0, 60, steps=2)
    eventually(lambda: guide().motion.velocity[2] < -2)
    assert list(guide().holders) == [ROOT]
    app.up(1)
    eventually(lambda: not guide().holders)

    app.tap("whole")
    app.shows("map", lambda map: map["m_per_dp"] > 4.6 and "Velodrome" in map["words"])
    app.tap("ground:-150,-150")
    app.shows("map", lambda map: "flag" in map["icons"])
    app.tap("jump")
    eventually(lambda: math.dist(guide().motion.position[::2], (-150, -150)) < 57)


@pytest.mark.long
def test_a_figure_is_dragged_turned_scaled_recoloured_and_opened(app, guide):
    choose(app, guide)
    app.tap("change")
    app.shows("map", lambda map: math.dist(map["centre"], HOME) < 0.01)
    app.drag("pin:Guide", 0, 40)
    eventually(lambda: guide().motion.position[2] == pytest.approx(HOME[1] - 40 * 0.08, abs=0.1))
    app.drag("handle", 58, 58)
    eventually(lambda: guide().motion.heading_rad == pytest.approx(math.pi / 2, abs=0.1))
    for target in ("larger", "colour:#3f7fdd", "crouch_m", "visitors"):
        app.tap(target)
    wanted = {"scale": 1.2, "colour": "#3f7fdd", "for_visitors": True, "gait": {"crouch_m": 0.25}}
    eventually(lambda: wanted.items() <= guide().properties.items())

    app.tap("pose")
    app.shows("character", "Guide")
    app.tap("walk")
    app.slide(1, app.press(1, "pad"), -60, 0, steps=2)
    eventually(lambda: guide().motion.velocity[0] < -0.5)
    app.up(1)


def test_things_are_added_and_removed_only_after_a_question(app, guide, other):
    app.tap("add")
    app.tap("add:Ball")
    app.shows("title", "Ball")
    (ball,) = eventually(lambda: other.objects(MODEL))
    assert ball.kept and Model.of(ball).solid
    app.tap("removal")
    app.tap("no")
    assert app.state()["title"] == "Ball"
    app.tap("removal")
    app.tap("yes")
    eventually(lambda: not other.objects(MODEL))

    app.tap("add")
    app.tap("figures")
    app.tap("add:Guide")
    eventually(lambda: [each.name for each in other.objects(CHARACTER)] == ["Guide", "Guide 2"])


def test_two_fingers_zoom_an_inside_opens_and_a_finger_points_and_aims(app, guide, other):
    app.tap("find")
    app.tap("places")
    app.tap("find:Museum")
    before = app.shows("map", lambda map: map["locale"] == "museum")["m_per_dp"]
    app.tap("point")
    app.down(1, 150, 400)
    app.down(2, 200, 400)
    app.slide(2, (200, 400), 50, 0, steps=2)
    app.up(1)
    app.up(2)
    assert app.state()["map"]["m_per_dp"] == pytest.approx(before / 2, rel=0.03)

    app.press(1, "ground:0,-30")
    (ray,) = eventually(
        lambda: [r for r in other.objects(RAY) if abs(r.motion.position[2] + 30) < 0.3]
    )
    assert (ray.motion.parent.name, ray.properties["colour"]) == ("museum", app.state()["colour"])
    app.up(1)
    eventually(lambda: not other.objects(RAY))

    app.tap("aim")
    app.drag("ground:0,-30", 60, 0)
    eventually(
        lambda: any(abs(a.motion.heading_rad - math.pi / 2) < 0.1 for a in other.objects(AIM))
    )
    app.tap("let_go")
    eventually(lambda: not other.objects(AIM))
    app.tap("outside")
    assert app.state()["map"]["locale"] == "park"


@pytest.mark.long
def test_one_tap_brings_a_figure_to_a_rider_and_another_plays_a_gesture(app, guide, other):
    riding = Motion(default_park().grounded((0.0, -42.0)))
    other.create(RIDER, "Bike 3", riding, Rider(bike=3).properties(), kept=True).result(PATIENCE_S)
    choose(app, guide)
    app.tap("puppet")
    app.tap("rider:Bike 3")
    eventually(lambda: math.dist(guide().motion.position, riding.position) < 4.5)
    assert Loan.of(guide()).lasts(guide()) and "3" in app.state()["map"]["words"]
    app.tap("gesture:wave")
    eventually(lambda: Character.of(guide()).clip == "wave")
    app.write("\x1b" * 2)
    app.shows("title", "The park")
    app.write("\x1b")
    app.shows("cards", {"Guide": "Borrowed"})
    app.tap("map")
    app.tap("find")
    app.tap("find:Guide")
    app.shows("panel", "puppet")
    app.tap("loan")
    eventually(lambda: not guide().holders)


def test_a_new_colour_reaches_an_open_studio_and_costs_it_no_lock(hub, other):
    station = hub.station("poser")
    tablet = Tablet(station, yard(), Puppets(Figures(station), lambda _: None), time.monotonic)
    made = add_character(other, "Child", cast_figure("child"))
    eventually(lambda: station.get(made))
    tablet.open(made)
    studio = eventually(lambda: tablet.step() or tablet.studio)
    studio.control.keep(["l_elbow"])
    other.change(made, {"colour": "#00ff00"})

    def is_green():
        tablet.step()
        red, green, blue = tablet.studio.scene().posture.boxes.tints.reshape(-1, 3).T
        return ((green > 0.7) & (red + blue < 0.2)).any()

    eventually(is_green)
    assert tablet.studio is studio and studio.control.taken == ["l_elbow"]
    other.delete(made).result(PATIENCE_S)
