from types import SimpleNamespace

import pytest

from network_layer.client.partners import set_consent
from network_layer.client.voices import (
    is_recorded,
    mute,
    mute_venue,
    open_voice,
    say,
    talking_venues,
)
from network_layer.kinds.voices import ANNOUNCES, READS_TEXT, SAY
from network_layer.relay.messages import Spoken
from network_layer.relay.post import packed
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import Weather
from tests.network_layer.talkers import OPUS, Ears, character, rider


def hall(park, name, x):
    venue = park.venue(name)
    staff, ears = venue.station("Staff"), Ears(venue, x)
    return SimpleNamespace(name=name, venue=venue, staff=staff, ears=ears, rider=rider(venue, x))


@pytest.fixture
def halls(request):
    park = SimulatedPark(seed=getattr(request, "param", 1))
    leeds, lyon = hall(park, "leeds", 0.0), hall(park, "lyon", 5.0)
    park.advance(1.0)
    return park, leeds, lyon


def open_both(park, one, other, for_s=600.0):
    park.result(open_voice(one.staff, other.name, for_s))
    park.result(open_voice(other.staff, one.name, for_s))
    park.advance(2.0)


def messages_while(venue, action):
    """How many more than usual the relay brings to this venue alone."""
    topic, counts = f"to.{venue.name}", []
    for each in (action, lambda: venue.advance(1.1)):
        before = venue.bus.heard[topic]
        each()
        counts.append(venue.bus.heard[topic] - before)
    return counts[0] - counts[1]


def test_voice_passes_only_while_the_staff_of_both_venues_have_opened_it(halls):
    park, leeds, lyon = halls

    def passes():
        park.advance(1.0)
        leeds.ears.speak(leeds.rider)
        lyon.ears.speak(lyon.rider)
        return leeds.rider in lyon.ears.heard(), lyon.rider in leeds.ears.heard()

    assert passes() == (False, False)
    park.result(open_voice(leeds.staff, "lyon", 600.0))
    assert passes() == (False, False)
    park.result(open_voice(lyon.staff, "leeds", 4.0))
    assert passes() == (True, True)
    assert [each.name for each in talking_venues(leeds.staff)] == ["lyon"]
    park.advance(2.0)
    assert passes() == (False, False)
    park.until(lambda: not talking_venues(leeds.staff), 5.0)


def test_a_voice_is_sent_to_no_venue_that_is_unnamed_or_out_of_earshot(halls):
    park, leeds, lyon = halls
    unnamed, far = hall(park, "oslo", 1.0), hall(park, "rome", 60.0)
    park.result(open_voice(unnamed.staff, "leeds", 600.0))
    open_both(park, leeds, lyon)
    open_both(park, leeds, far)

    def speak():
        leeds.ears.speak(leeds.rider, seconds=1.0)

    assert messages_while(lyon.venue, speak) > 45
    assert messages_while(unnamed.venue, speak) < 5
    assert messages_while(far.venue, speak) < 5
    assert all(voice.from_afar for voice in lyon.ears.voices)


def test_a_hub_takes_no_voice_from_a_venue_that_it_has_not_opened(halls):
    park, leeds, lyon = halls

    def sent_regardless():
        note = packed(Spoken(leeds.rider, 1, 70, OPUS), leeds.venue.bus.listener._post._run)
        leeds.venue.bus.publish("park.leeds.to.lyon", note)
        park.advance(0.1)
        return lyon.ears.heard()

    assert not sent_regardless()
    park.result(open_voice(lyon.staff, "leeds", 600.0))
    assert sent_regardless() == {leeds.rider}


def test_an_operator_speaks_through_any_character_but_never_another_venues_rider(halls):
    park, leeds, lyon = halls
    guide = character(lyon.staff, lyon.venue, 3.0)
    open_both(park, leeds, lyon)

    leeds.ears.speak(guide, lyon.rider)

    assert lyon.ears.heard() == {guide}


@pytest.mark.parametrize("manner", [ANNOUNCES, READS_TEXT])
def test_announcements_and_read_text_stay_in_their_venue(halls, manner):
    park, leeds, lyon = halls
    open_both(park, leeds, lyon)

    leeds.ears.speak(leeds.rider, manner=manner)

    assert leeds.ears.heard() == {leeds.rider}
    assert not lyon.ears.voices


def test_muting_a_person_or_a_venue_stops_their_voice_and_their_text(halls):
    park, leeds, lyon = halls
    guide, said = character(leeds.staff, leeds.venue, 3.0), []
    lyon.staff.listen(lambda event: event.kind == SAY and said.append(event.details["figure"]))
    open_both(park, leeds, lyon)

    def gets_through():
        park.advance(1.0)
        said.clear()
        for figure in (guide, leeds.rider, lyon.rider):
            say(leeds.staff, leeds.staff.get(figure), "Hello")
        leeds.ears.speak(guide, leeds.rider)
        return lyon.ears.heard(), set(said)

    assert gets_through() == ({guide, leeds.rider}, set())
    park.result(set_consent(lyon.staff, hears_text=True))
    assert gets_through() == ({guide, leeds.rider}, {guide, leeds.rider})
    park.result(mute(lyon.staff, lyon.staff.get(leeds.rider)))
    assert gets_through() == ({guide}, {guide})
    park.result(mute_venue(lyon.staff, "leeds"))
    assert gets_through() == (set(), set())
    park.result(mute_venue(lyon.staff, "leeds", False))
    assert gets_through() == ({guide}, {guide})


def test_a_partners_recording_shows_only_where_it_can_hear(halls):
    park, leeds, lyon = halls
    Ears(lyon.venue, records=True)
    park.advance(2.0)
    assert not is_recorded(leeds.staff)

    open_both(park, leeds, lyon)

    assert is_recorded(leeds.staff)


def test_a_venue_that_records_hears_nobody_whose_walls_do_not_say_so_yet(halls):
    park, leeds, lyon = halls
    open_both(park, leeds, lyon)
    lyon.venue.result(lyon.ears.station.change(lyon.ears.id, {"records": True}))
    park.advance(0.2)

    for _ in range(75):
        shown = is_recorded(leeds.staff)
        leeds.ears.speak(leeds.rider, seconds=0.02, settle_s=0)
        heard = leeds.rider in lyon.ears.heard()
        assert shown or not heard

    leeds.ears.speak(leeds.rider)
    assert leeds.rider in lyon.ears.heard()


def test_a_slow_link_to_the_relay_is_sent_the_three_nearest_voices(halls):
    park, leeds, lyon = halls
    crowd = [character(leeds.staff, leeds.venue, 6.0 + place) for place in range(8)]
    open_both(park, leeds, lyon)
    lyon.venue.bus.bits_per_s = 250_000  # five voices

    leeds.ears.speak(*crowd, seconds=7.0, settle_s=0)
    lyon.ears.heard()
    leeds.ears.speak(*crowd, seconds=1.0, settle_s=0)

    assert lyon.ears.heard() == set(crowd[:3])
    assert lyon.venue.bus.down.queue_s < 0.3


@pytest.mark.parametrize("halls", [0, 3, 8], indirect=True)
def test_a_link_that_stalls_on_lost_packets_loses_no_voice(halls):
    park, leeds, lyon = halls
    open_both(park, leeds, lyon)
    leeds.venue.bus.weather = Weather(loss=0.1, delay_s=0.02, jitter_s=0.04)
    leeds.venue.bus.most_resends = 3

    leeds.ears.speak(leeds.rider, seconds=40.0, settle_s=3.0)

    assert len(lyon.ears.voices) == 2000


def test_a_link_with_no_room_for_a_voice_builds_no_queue_of_it(halls):
    park, leeds, lyon = halls
    open_both(park, leeds, lyon)
    bus, queues_s = leeds.venue.bus, []
    bus.bits_per_s = 30_000

    for _ in range(60):
        leeds.ears.speak(leeds.rider, seconds=0.5, settle_s=0)
        queues_s.append(bus.up.queue_s)

    assert max(queues_s) < 2.5 and not bus.hang_ups
