"""What one venue sees of another."""

import math

import pytest

from network_layer import RIDER, Keyboard, Motion, Parent, RefusedError, pressed_keys
from network_layer.client.partners import city_of, other_venues, set_consent
from network_layer.kinds.riding import FREE
from network_layer.kinds.venues import CHAT, GATHER, Partner, crowds_of
from tests.network_layer.relay.people import Circling, add_figure, watching
from tests.network_layer.simulated_relay import FAR, SimulatedPark
from tests.network_layer.simulation import CLEAR


@pytest.fixture
def park():
    return SimulatedPark()


@pytest.mark.parametrize(
    "link", [pytest.param(CLEAR, marks=pytest.mark.long), FAR], ids=["near", "far"]
)
def test_riders_of_three_venues_see_each_other_where_they_are(link):
    park = SimulatedPark(link=link)
    venues = [park.venue(name, fast_s=3.0 * n) for n, name in enumerate(["leeds", "lyon", "graz"])]
    bikes = [venue.station("Bike", "bike") for venue in venues]
    riders = [Circling(v, bike, v.name) for v, bike in zip(venues, bikes, strict=True)]
    park.until(lambda: all(len(bike.objects(RIDER)) == 3 for bike in bikes))
    park.advance(3)

    errors_m = []
    for _ in range(100):  # The circle crosses four cells.
        park.advance(0.2)
        errors_m += [math.dist(bikes[0].placement(r.id).position, r.position()) for r in riders]

    assert sorted(errors_m)[len(errors_m) // 2] < (0.1 if link is CLEAR else 1.0)
    assert [city_of(bikes[0], bikes[0].get(r.id)) for r in riders] == ["", "Lyon", "Graz"]


def test_a_rider_who_crosses_cells_never_blinks(park):
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    wall, rider = watching(leeds), Circling(lyon, lyon.station("Bike", "bike"), "Bike", radius_m=4)
    park.until(lambda: wall.get(rider.id))
    gone = []
    wall.watch(lambda before, after: after or gone.append(before))

    park.advance(20)

    assert gone == []


def test_a_venue_hears_only_what_is_in_sight_and_where_the_rest_are(park):
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    wall = watching(leeds)
    rider = Circling(lyon, lyon.station("Bike", "bike"), "Bike", middle=(650, 650))
    park.advance(4)

    assert wall.get(rider.id) is None
    assert set(leeds.bus.heard) <= {"all", "to.leeds"}
    (partner,) = other_venues(wall)
    (crowd,) = crowds_of(partner)
    assert math.dist((crowd.x, crowd.z), rider.position()[::2]) < 20 and crowd.riders == 1

    wall.look_from([("park", 600, 600)])
    park.until(lambda: wall.get(rider.id), limit_s=1)
    wall.look_from([("park", 0, 0)])
    park.until(lambda: wall.get(rider.id) is None, limit_s=6)


def test_an_inside_is_seen_whole_by_whoever_subscribes_to_it(park):
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    maker, locale = lyon.station("Maker"), "the attic. *"
    box = park.result(maker.create("box", "Box", Motion((900, 0, 0), parent=Parent(locale))))

    inside = leeds.station("Program", locales=[locale])

    park.until(lambda: inside.get(box), limit_s=1)


def test_keys_libraries_and_free_bikes_stay_at_home(park):
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    wall, tablet = watching(leeds), lyon.station("Tablet")
    Keyboard(tablet).press("pedal")
    tablet.create("pose", "Bow", Motion(parent=Parent("@library")), kept=True)
    bike = park.result(tablet.create(RIDER, "Bike", Motion(), {"stage": FREE}))
    park.advance(3)

    assert pressed_keys(tablet).pedal and not pressed_keys(wall).pedal
    assert {thing.kind for thing in wall.objects()} == {"venue"}
    assert park.result(wall.find("Bow")) is None

    tablet.change(bike, {"stage": "riding"})
    park.until(lambda: wall.get(bike), limit_s=1)
    tablet.change(bike, {"stage": FREE})
    park.until(lambda: not wall.get(bike), limit_s=1)


def test_a_name_is_found_at_home_first_and_then_anywhere(park):
    leeds, lyon, graz = map(park.venue, ["leeds", "lyon", "graz"])
    here, there = leeds.station("Program"), lyon.station("Maker")
    own, other = add_figure(leeds, here), add_figure(lyon, there, position=(700, 0, 0))
    far = add_figure(graz, graz.station("Maker"), "Waiter", (-700, 0, 0))

    assert park.result(here.find("guide")).id == own
    assert park.result(here.find("guide@Leeds")).id == own
    assert park.result(here.find("guide@lyon")).id == other
    assert park.result(here.find("WAITER")).id == far
    assert park.result(here.find("Waiter@lyon")) is None
    assert park.result(here.find("Nobody")) is None

    park.advance(10)
    there.change(other, {"mood": "sunny"})
    park.until(lambda: here.get(other).properties.get("mood") == "sunny", limit_s=1)


def test_a_figure_comes_by_its_hash_from_whichever_venue_has_it():
    park = SimulatedPark(link=FAR)
    leeds, _, graz = map(park.venue, ["leeds", "lyon", "graz"])
    content = park.random.randbytes(200_000)
    its_hash = park.result(graz.station("Maker").upload(content))
    walls = [leeds.station(f"Wall {n}", "wall") for n in range(2)]

    assert [park.result(each) for each in [w.download(its_hash) for w in walls]] == [content] * 2
    assert leeds.bus.down.bytes < 1.5 * len(content)
    with pytest.raises(RefusedError, match="no venue in the park has"):
        park.result(walls[0].download("0" * 64))


def test_more_than_fits_in_one_message_arrives(park):
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    maker = lyon.station("Maker")
    for number in range(45):
        text = park.random.randbytes(7_500).hex()
        maker.create("book", f"Book {number}", Motion((5, 0, 5)), {"text": text})
    park.advance(2)

    wall = watching(leeds)

    park.until(lambda: len(wall.objects("book")) == 45, limit_s=1)


@pytest.mark.parametrize(("kind", "answer"), [(CHAT, "hears_text"), (GATHER, "gathers")])
def test_chat_and_gathering_cross_only_once_staff_allow_it(park, kind, answer):
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    staff, speaker, heard = leeds.station("Staff"), lyon.station("Anne"), []
    staff.listen(heard.append)

    speaker.announce(kind, {"text": "first"}, everywhere=True)
    park.advance(1)
    park.result(set_consent(staff, **{answer: True}))
    speaker.announce(kind, {"text": "at home"})
    speaker.announce(kind, {"text": "second"}, everywhere=True)
    park.advance(1)

    assert [(e.details["text"], e.sender.name, e.home) for e in heard] == [
        ("second", "Anne", "@lyon")
    ]


@pytest.mark.parametrize(("heirs_fast_s", "step_s"), [(-2.0, 0.0), (-3600.0, -3604.0)])
def test_all_venues_keep_the_clock_of_the_one_linked_longest(heirs_fast_s, step_s):
    park = SimulatedPark(link=FAR)
    leeds, lyon = park.venue("leeds", fast_s=4.0), park.venue("lyon", fast_s=heirs_fast_s)
    graz = park.venue("graz")
    stations = [venue.station("Wall", "wall") for venue in (leeds, lyon, graz)]
    park.advance(15)
    times_s = [station.park_time() for station in stations]
    assert max(times_s) - min(times_s) < 0.05

    leeds.bus.cut()
    before_s = stations[2].park_time()
    park.advance(20)

    assert abs(stations[1].park_time() - stations[2].park_time()) < 0.05
    assert stations[2].park_time() == pytest.approx(before_s + 20 + step_s, abs=0.1)


def test_a_station_steps_with_its_hub_when_that_joins(park):
    leeds, lyon = park.venue("leeds", fast_s=4.0), park.venue("lyon")
    lyon.bus.cut()
    lyon.restart_hub()
    lyon.bus.cut()
    wall = lyon.station("Wall", "wall")
    assert leeds.hub.park_time() - wall.park_time() == pytest.approx(4.0, abs=0.1)

    lyon.bus.mend()
    park.advance(3)

    assert wall.park_time() == pytest.approx(leeds.hub.park_time(), abs=0.03)


def test_staff_see_a_partner_close_at_once_and_its_objects_go(park):
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    staff = watching(leeds, role="operator")
    own, other = add_figure(leeds, staff), add_figure(lyon, lyon.station("Maker"))
    park.until(lambda: staff.get(other))
    assert Partner.of(other_venues(staff)[0]).open

    lyon.close()
    park.advance(0.3)
    assert staff.get(other) is None and staff.get(own)
    park.advance(2)

    assert Partner.of(other_venues(staff)[0]) == Partner("Lyon")


def test_among_many_venues_only_a_finder_answers_and_the_time_is_asked_seldom(park, monkeypatch):
    monkeypatch.setattr("network_layer.relay.asking.seeking.FEW_VENUES", 1)
    monkeypatch.setattr("network_layer.relay.timekeeping.MOST_ASKS_PER_S", 1)
    leeds, lyon, graz = park.venue("leeds", fast_s=4.0), park.venue("lyon"), park.venue("graz")
    here, there = graz.station("Program"), leeds.station("Maker")
    far = add_figure(leeds, there, "Waiter", (-700, 0, 0))
    park.advance(10)

    def sent_to(venue):
        return venue.bus.heard[f"to.{venue.name}"]

    before = sent_to(leeds)
    park.advance(20)
    assert sent_to(leeds) - before <= 20
    assert here.park_time() == pytest.approx(there.park_time(), abs=0.05)

    asking = sent_to(lyon)
    lookups = [lyon.station("Program").find("Nobody") for _ in range(10)]
    assert [park.result(each) for each in lookups] == [None] * 10
    assert sent_to(lyon) - asking < 10
    assert park.result(here.find("Waiter")).id == far


def test_a_rider_who_weaves_along_a_cells_edge_costs_no_more_than_another():
    def bytes_sent(middle):
        park = SimulatedPark()
        leeds = park.venue("leeds")
        Circling(leeds, leeds.station("Bike", "bike"), "Ada", middle, radius_m=2.0)
        park.advance(10)
        return leeds.bus.up.bytes

    assert bytes_sent((100, 100)) < 1.1 * bytes_sent((50, 50))
