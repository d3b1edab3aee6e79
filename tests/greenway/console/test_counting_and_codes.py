import io
import ssl
import urllib.request
from contextlib import closing
from datetime import date

import pytest
from PIL import Image

from greenway.console.exchange import Reply
from greenway.console.footfall import Day, Footfall, as_csv, days_of, every_day
from greenway.console.serving import WebServer
from greenway.console.signing_in import Codes
from greenway.console.whereabouts import tls_context, url_of
from greenway.errors import InputError
from greenway.pictures import as_jpeg
from greenway.venue.reading import read_venue
from network_layer import RIDER, Motion, Rider
from network_layer.hub.credentials import Credentials
from tests.network_layer.simulation import SimulatedVenue


@pytest.mark.parametrize(
    ("size", "shown"),
    [((1920, 1080), (640, 360)), ((1080, 1920), (360, 640)), ((1200, 1200), (600, 600))],
)
def test_a_walls_picture_is_as_small_upright_as_lying_down(size, shown):
    assert Image.open(io.BytesIO(as_jpeg(Image.new("RGB", size), 640))).size == shown


def test_a_visit_counts_once_through_a_restart_and_a_new_month():
    venue = SimulatedVenue()
    bike, console = venue.station("Bike", "bike"), venue.station("Console", "technician")
    rider = venue.result(bike.create(RIDER, "Red", Motion(), Rider(stage="free").properties()))

    def count(day, **news):
        venue.result(bike.change(rider, news))
        for _ in range(3):
            venue.advance(0.6)
            Footfall(console).step(day)

    march, april = date(2027, 3, 31), date(2027, 4, 1)
    count(march, stage="riding", began_s=10.0)
    count(march, stage="ended", ridden_m=1200.0)
    count(march, stage="riding", began_s=20.0, ridden_m=600.0)
    count(april, stage="ended", ridden_m=850.0)
    count(april, stage="free")

    assert days_of(console) == [Day(march, 2, 1800.0), Day(april, 0, 250.0)]
    assert as_csv(every_day(days_of(console), date(2027, 3, 30), march)) == (
        b"date,visits,ridden_km\r\n2027-03-30,0,0.00\r\n2027-03-31,2,1.80\r\n"
    )


@pytest.mark.parametrize("ending", ["free", "unplugged"])
def test_only_sums_outlast_a_visit(ending):
    venue, day = SimulatedVenue(), date(2027, 3, 31)
    bike, console = venue.station("Bike", "bike"), venue.station("Console", "technician")
    riding = Rider(stage="riding", began_s=1234.5).properties()
    rider, footfall = venue.result(bike.create(RIDER, "Red", Motion(), riding)), Footfall(console)

    def stored_after(*waits_s):
        for wait_s in waits_s:
            venue.advance(wait_s)
            footfall.step(day)
        return repr(venue.store.objects())

    assert "1234.5" in stored_after(0.1, 0.1)
    if ending == "free":
        bike.change(rider, {"stage": "free"})
    else:
        venue.links[bike].kill()
        assert "1234.5" in stored_after(0.1, 5.0, 0.1)
    assert "1234.5" not in stored_after(0.1 if ending == "free" else 56.0, 0.1)
    assert days_of(console) == [Day(day, 1, 0.0)]


@pytest.mark.parametrize(("later_s", "role"), [(299, "operator"), (301, None), (-60, None)])
def test_a_code_lasts_five_minutes(tmp_path, later_s, role):
    code = Codes(tmp_path, lambda: 1000.0).make("operator")
    assert Codes(tmp_path, lambda: 1000.0 + later_s).redeem(code) == role


def venue_with(folder, keys):
    (folder / "venue.toml").write_text(f"[console]\n{keys}")
    return read_venue(folder / "venue.toml")


@pytest.mark.parametrize("keys", ['listen = "0.0.0.0"', 'certificate = "own.pem"'])
def test_what_leaves_the_machine_is_encrypted(tmp_path, keys):
    (tmp_path / "own.pem").write_text(Credentials.new().pem)
    venue = venue_with(tmp_path, keys)
    assert url_of(venue, 7424).startswith("https://")

    trusting = urllib.request.HTTPSHandler(context=ssl._create_unverified_context())
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), trusting)
    server = WebServer(lambda _: Reply(b"hi", "text/plain"), "127.0.0.1", 0, tls_context(venue))
    with closing(server), browser.open(f"https://127.0.0.1:{server.port}/", timeout=30) as answer:
        assert answer.read() == b"hi"


def test_a_certificate_without_its_key_is_named(tmp_path):
    pem = Credentials.new().pem
    (tmp_path / "own.pem").write_text(pem[pem.index("-----BEGIN CERT") :])
    with pytest.raises(InputError, match=r"own\.pem, must hold a certificate"):
        tls_context(venue_with(tmp_path, 'certificate = "own.pem"'))
