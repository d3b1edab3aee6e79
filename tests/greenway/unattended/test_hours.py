import json
import math
from datetime import UTC, datetime
from pathlib import Path

import pytest

from greenway.errors import InputError
from greenway.hours.caretaker import Caretaker, DayHealth
from greenway.hours.day import Day, Notes
from greenway.hours.timetable import Timetable
from greenway.venue.reading import read_venue
from network_layer import RIDER, Motion
from network_layer.client.partners import leads, other_venues
from network_layer.client.show import camera_change, cameras_of, set_show, show_of
from network_layer.kinds.show import Show
from network_layer.kinds.venues import HALL, Partner
from tests.network_layer.loopback import eventually
from tests.network_layer.relay.people import BENT, add_figure
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import SimulatedVenue

BERLIN = """
[hours]
time_zone = "europe/berlin"
daily = "10:00-17:00"
Monday = "Closed"
saturday = ["20:00-04:00", "9.30 \N{EN DASH} 17.00"]
last_rides_minutes = 0.1
[[hours.dates]]
date = "--12-24"
until = "--01-01"
[[hours.dates]]
date = 2027-12-27
open = "12:00-15:00"
"""


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def venue_of(text):
    return read_venue(Path("venue.toml"), text)


# Europe's clocks change at 01:00 UTC on the last Sundays of March and October.
@pytest.mark.parametrize(
    ("now", "is_open", "until"),
    [
        ("2027-01-12 08:59", False, "2027-01-12 09:00"),
        ("2027-01-12 09:00", True, "2027-01-12 16:00"),
        ("2027-07-13 08:00", True, "2027-07-13 15:00"),
        ("2027-01-10 16:00", False, "2027-01-12 09:00"),
        ("2027-01-09 17:00", False, "2027-01-09 19:00"),
        ("2027-01-10 01:00", True, "2027-01-10 03:00"),
        ("2027-03-27 19:00", True, "2027-03-28 02:00"),
        ("2027-10-30 18:00", True, "2027-10-31 03:00"),
        ("2027-12-23 16:00", False, "2027-12-27 11:00"),
        ("2027-12-27 14:00", False, "2028-01-02 09:00"),
    ],
)
def test_the_hall_keeps_the_time_of_its_own_clock(now, is_open, until):
    assert Timetable(venue_of(BERLIN).hours).at(utc(now)) == (is_open, utc(until))


def test_whole_days_run_together():
    assert Timetable(venue_of("").hours).at(utc("2027-01-01")) == (True, math.inf)
    assert Timetable(venue_of("hours.daily = 'closed'").hours).at(0) == (False, math.inf)
    hours = venue_of("[hours]\ntime_zone = 'UTC'\ndates = [{ date = '--05-01' }]").hours
    assert Timetable(hours).at(utc("2027-01-01")) == (True, utc("2027-05-01"))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("10:00-17:00", "10:00-5:00", r"line 4: hours\.daily .*at 17:00 or at 05:00"),
        ("10:00-17:00", "10am-5pm", r"line 4: .*24-hour clock"),
        ("10:00-17:00", "10:00-25:00", r"line 4: .*24-hour clock"),
        ("20:00-04:00", "16:00-18:00", r"line 6: .*overlap"),
        ("Monday", "Mondy", r'line 5: .*Did you mean "monday"'),
        ('daily = "10:00-17:00"', "", r"line 2: hours\.tuesday is missing"),
        ("europe/berlin", "Berlin", r'line 3: .*"Europe/Berlin"'),
        ("2027-12-27", '"01/02/2027"', r"line 12: hours\.dates\[1\]\.date .*year-month-day"),
        ('"--01-01"', "2028-01-01", r"line 10: .*must have a year"),
        ("[hours]", "[[pjlink]]\naddress = 'http://x/'\n[hours]", r"line 3: .*HOST or HOST:PORT"),
        ("[hours]", "limits.wall_mb = '3 GB'\n[hours]", r"line 2: limits\.wall_mb .*whole number"),
    ],
)
def test_a_mistake_is_named_with_its_line(right, wrong, message):
    with pytest.raises(InputError, match=message):
        venue_of(BERLIN.replace(right, wrong))


def test_the_venues_language_serves_tablets_and_speech_that_name_none():
    venue = venue_of("language = 'DE'\ntablets = [{}, { language = 'es' }]")
    assert [venue.speech.language, *(t.language for t in venue.tablets)] == ["de", "de", "es"]
    venue = venue_of("language = 'fr'\nspeech.language = 'it'")
    assert (venue.speech.language, venue.tablets[0].language) == ("it", None)


def test_check_does_not_print_a_projectors_password(command, tmp_path):
    (file := tmp_path / "v.toml").write_text("pjlink = [{ address = 'left', password = 'sesame' }]")
    status, output, _ = command("check", file, "--json")
    assert (status, json.loads(output)["pjlink"][0]["address"]) == (0, "left:4352")
    assert "sesame" not in output + command("check", file)[1]


class Hall:
    """Its wall clock can be set, while the simulated venue's runs on."""

    def __init__(self, venue, now, notes=None):
        self.venue, self.now_s = venue, utc(now)
        self.staff = venue.station("Staff")
        station = venue.station("Opening hours", locales=[HALL])
        self.day = Day(station, venue_of(BERLIN).hours, notes or Notes())

    def after(self, seconds=1.5, at=None):
        self.now_s = utc(at) if at else self.now_s
        for _ in range(round(seconds * 4)):
            self.day.step(self.now_s)
            self.venue.advance(0.25)
            self.now_s += 0.25
        return show_of(self.staff).hours

    def posed(self, name, **properties):
        figure = add_figure(self.venue, self.staff, name, **properties)
        self.venue.result(self.staff.change(figure, joints={"l_elbow": BENT}))
        return figure


@pytest.mark.parametrize("gets_off", [True, False])
def test_closing_lets_a_ride_finish_and_then_clears_what_visitors_made(gets_off):
    hall = Hall(venue := SimulatedVenue(), "2027-01-12 15:59")
    theirs, ours = hall.posed("Child", for_visitors=True), hall.posed("Guide")
    bike = venue.station("Bike", "bike")
    rider = venue.result(bike.create(RIDER, "Bike", Motion(), {"stage": "riding"}))
    assert hall.after() == "open"

    assert hall.after(2, at="2027-01-12 16:00") == "closing"
    assert hall.staff.get(theirs).joints and hall.day.needs_projectors
    if gets_off:
        bike.change(rider, {"stage": "free"})
    else:
        assert hall.after(3.5) == "closing"
    assert hall.after() == "closed"
    assert not hall.staff.get(theirs).joints and hall.staff.get(ours).joints
    assert not hall.day.needs_projectors

    assert hall.after(at="2027-01-13 08:56") == "closed" and hall.day.needs_projectors
    assert hall.after(at="2027-01-13 09:00") == "open"


@pytest.mark.parametrize(
    ("boot", "kept"), [("2027-01-12 13:00", True), ("2027-01-13 09:30", False)]
)
def test_a_hall_whose_power_was_off_at_closing_is_cleared_in_the_morning(boot, kept):
    before = Hall(venue := SimulatedVenue(), "2027-01-12 12:00")
    figure = before.posed("Child", for_visitors=True)
    before.after()
    hall = Hall(venue, boot, before.day.notes)
    assert hall.after() == "open"
    assert bool(hall.staff.get(figure).joints) == kept


def test_staff_override_the_hours_until_they_next_change(tmp_path):
    hall = Hall(venue := SimulatedVenue(store_path=tmp_path / "store"), "2027-01-12 12:00")
    hall.after()
    hall.day.override("closed", hall.now_s)
    assert hall.after() == "closed" and hall.day.changes_at_s == utc("2027-01-13 09:00")
    venue.restart_hub()
    assert hall.after(3) == "closed"
    assert hall.after(at="2027-01-13 09:00") == "open"

    assert hall.after(at="2027-01-13 17:00") == "closed"
    set_show(hall.staff, hours="open")
    assert hall.after() == hall.after(at="2027-01-13 22:59") == "open"
    assert hall.after(at="2027-01-13 23:01") == "closed"

    assert hall.after(at="2027-01-14 12:00") == "open"
    figure = hall.posed("Child", for_visitors=True)
    venue.result(set_show(hall.staff, hours="closed"))
    assert {hall.after(0.25) for _ in range(8)} == {"closed"}
    assert not hall.staff.get(figure).joints


def test_the_evenings_cues_are_gone_by_the_morning_but_calm_and_the_volume_are_not():
    hall = Hall(venue := SimulatedVenue(), "2027-01-12 15:59")
    cues = {"hour": 23.0, "place": "lodge", "aligning": True, **camera_change(1, "eyes")}
    venue.result(set_show(venue.station("Tom", "technician"), calm=True, volume=0.5, **cues))
    hall.after()
    hall.after(2, at="2027-01-12 16:00")
    assert show_of(hall.staff) == Show(calm=True, volume=0.5, hours="closed")
    assert not cameras_of(hall.staff)


def test_a_technician_aligns_after_hours_and_a_forgotten_grid_burns_no_lamps(monkeypatch):
    monkeypatch.setattr("greenway.hours.day.LONGEST_EXTRA_S", 3.0)
    hall = Hall(venue := SimulatedVenue(), "2027-01-12 19:00")
    venue.result(set_show(venue.station("Tom", "technician"), aligning=True))
    assert hall.after(2) == "closed" and hall.day.needs_projectors
    hall.after(2)
    assert not hall.day.needs_projectors and not show_of(hall.staff).aligning


def test_close_now_outlasts_a_restart(tmp_path):
    venue = read_venue(tmp_path / "venue.toml", "data = '.'")
    with Caretaker(venue, lambda: True) as day:
        day.override("closed")
        eventually((tmp_path / "hours.json").exists)
    with Caretaker(venue, lambda: False) as day:
        assert day.health() == DayHealth("closed", True, None, ())
        day.override(None)
        assert day.health().hours == "open"


def test_a_hall_that_closes_hands_the_shared_life_over_and_does_not_take_it_back():
    park = SimulatedPark()
    lyon, leeds = park.venue("lyon"), park.venue("leeds")
    first, second = (venue.station("Director", "director") for venue in (lyon, leeds))
    park.until(lambda: leads(first) and not leads(second))
    lyon.result(set_show(first, hours="closed"))
    park.until(lambda: leads(second) and not leads(first), 3)
    park.until(lambda: not Partner.of(other_venues(second)[0]).open, 3)
    assert Partner.of(other_venues(first)[0]).open
    lyon.result(set_show(first, hours="open"))
    for _ in range(15):
        park.advance(0.2)
        assert leads(second) and not leads(first)
    assert Partner.of(other_venues(second)[0]).open
