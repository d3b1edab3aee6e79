"""Staff hide everything remote, and have a whole park of their own."""

from network_layer import CHARACTER, RIDER, Motion
from network_layer.client.partners import leads, other_venues, set_consent
from network_layer.client.saying import Sayings
from network_layer.client.show import set_show, show_of
from network_layer.kinds.venues import CHAT, SHARED
from network_layer.kinds.voices import SAY
from tests.network_layer.relay.people import Circling, add_figure, watching
from tests.network_layer.simulated_relay import SimulatedPark


def remote(station):
    return {thing.kind for thing in station.objects() if thing.home != station.venue}


def test_hidden_venues_are_neither_seen_nor_heard_until_staff_bring_them_back(tmp_path):
    park = SimulatedPark()
    lyon, leeds = park.venue("lyon"), park.venue("leeds", store_path=tmp_path / "store")
    theirs, staff = watching(lyon, "Director", "director"), watching(leeds, "Director", "director")
    Circling(lyon, lyon.station("Bike", "bike"), "Bike", radius_m=4)
    park.until(lambda: not leads(staff))
    lyon.result(theirs.create(CHARACTER, "Juggler", Motion(), {SHARED: True}, object_id="juggler"))
    guide, heard, sayings = add_figure(leeds, staff), [], Sayings(staff)
    staff.listen(heard.append)
    leeds.result(set_consent(staff, hears_text=True))
    park.until(lambda: {RIDER, CHARACTER} <= remote(staff) and theirs.get(guide))
    theirs.announce(SAY, {"figure": guide, "text": "Something rude"}, everywhere=True)
    park.until(lambda: list(sayings.new()))
    assert not sayings.cut_off()

    leeds.result(set_show(staff, hides_remote=True))
    park.advance(0.2)
    assert remote(staff) == set() and leads(staff)
    assert sayings.cut_off() == {guide}
    leeds.result(staff.create(CHARACTER, "Juggler", Motion(), {SHARED: True}, object_id="juggler"))
    assert theirs.get(guide) is None

    heard.clear()
    glimpsed = []
    staff.watch(lambda _, thing: thing and thing.home != staff.venue and glimpsed.append(thing))
    leeds.restart_hub()
    park.advance(4)
    lyon.result(theirs.announce(CHAT, {"text": "Hello?"}, everywhere=True))
    park.advance(0.5)
    assert staff.online and staff.get("juggler") and not heard and not glimpsed

    leeds.result(set_show(staff, hides_remote=False))
    park.until(lambda: RIDER in remote(staff) and theirs.get(guide) and not leads(staff), 3)
    park.advance(2)
    assert leads(theirs) and staff.get("juggler").home != staff.venue
    assert [venue.name for venue in other_venues(staff)] == ["lyon"]


def test_two_stations_that_set_a_new_venues_show_at_once_both_have_their_way():
    park = SimulatedPark()
    leeds = park.venue("leeds")
    one, other = leeds.station("One"), leeds.station("Other")
    for outcome in (set_show(one, volume=0.5), set_show(other, calm=True)):
        leeds.result(outcome)
    park.advance(0.1)
    assert (show_of(one).volume, show_of(one).calm) == (0.5, True)
