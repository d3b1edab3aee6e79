"""What visitors upload takes no room from staff, or from one another."""

import pytest

from network_layer import CHARACTER, Motion, RefusedError
from network_layer.client.show import set_show
from network_layer.hub import passing
from network_layer.hub.store import contents
from tests.network_layer.simulated_relay import SimulatedPark
from tests.network_layer.simulation import SimulatedVenue


def clip(number):
    return bytes([number]) * 5000


def has(venue, station, its_hash):
    download = station.download(its_hash)
    venue.until(download.done)
    return not download.exception()


def test_a_visitor_who_never_stops_uploading_drops_only_their_own_unused_clips(monkeypatch):
    monkeypatch.setattr(contents, "MAX_ASSETS_BYTES", 20_000)
    monkeypatch.setattr(passing, "SENDERS_BYTES", 20_000)
    venue = SimulatedVenue()
    staff, busy = venue.station("Staff"), venue.station("Busy", "visitor")
    quiet = venue.station("Quiet", "visitor")
    child = venue.result(staff.create(CHARACTER, "", Motion(), {"for_visitors": True}, kept=True))
    staffs, quiets, playing, first = (
        venue.result(who.upload(clip(n))) for n, who in enumerate((staff, quiet, busy, busy))
    )
    venue.result(busy.change(child, {"clip": playing}))

    last = [venue.result(busy.upload(clip(n))) for n in range(4, 16)][-1]

    assert all(has(venue, staff, each) for each in (staffs, quiets, playing, last))
    assert not has(venue, staff, first)
    assert venue.result(quiet.download(playing)) == clip(2)


def test_closing_clears_what_visitors_uploaded_but_not_what_staff_saved_too():
    venue = SimulatedVenue()
    staff, visitor = venue.station("Staff"), venue.station("Visitor", "visitor")
    passes, saved = (venue.result(visitor.upload(clip(n))) for n in range(2))
    venue.result(staff.upload(clip(1)))
    venue.result(set_show(staff, hours="closed"))
    venue.advance(1.1)

    assert venue.result(staff.download(saved)) == clip(1)
    with pytest.raises(RefusedError, match="has nothing"):
        venue.result(staff.download(passes))


def test_another_venue_gets_a_visitors_clip_and_forgets_it_at_closing():
    park = SimulatedPark()
    leeds, lyon = park.venue("leeds"), park.venue("lyon")
    visitor, maker, staff = lyon.station("V", "visitor"), lyon.station("M"), leeds.station("S")
    passes, saved = park.result(visitor.upload(clip(1))), park.result(maker.upload(clip(2)))
    assert [park.result(staff.download(each)) for each in (passes, saved)] == [clip(1), clip(2)]

    for each in (maker, staff):
        park.result(set_show(each, hours="closed"))
    park.advance(1.1)
    assert park.result(staff.download(saved)) == clip(2)
    with pytest.raises(RefusedError, match="no venue in the park has"):
        park.result(staff.download(passes))
