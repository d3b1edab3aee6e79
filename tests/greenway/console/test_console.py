"""The console of a running venue, in Chromium at two sizes and over plain HTTP."""

import csv
import io
import json
import socket
from datetime import date
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image, ImageStat
from playwright.sync_api import expect
from prometheus_client.parser import text_string_to_metric_families

import greenway
from greenway.cli import main
from greenway.console.actions import ACTIONS
from greenway.console.readings import READINGS
from greenway.venue.alignment import corners_of
from network_layer.client.show import show_of
from network_layer.wire.invitations import read_invitation
from tests.network_layer.loopback import eventually
from tests.venue.running import PATIENCE_S

SIZES = {"phone": (390, 844), "desktop": (1366, 800)}
MARKUP = "<img src=x onerror=alert(1)>"

expect.set_options(timeout=1000 * PATIENCE_S)


@pytest.fixture
def signed_in(staffed, browser, capsys):
    pages, stray = [], []

    def sign_in(size="phone", *options):
        assert main(["console", str(staffed.venue.file), "--json", *options]) == 0
        link = json.loads(capsys.readouterr().out)["link"]
        width, height = SIZES[size]
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(1000 * PATIENCE_S)
        page.on("pageerror", lambda error: stray.append(error))
        page.on("request", lambda r: staffed.address[:-1] in r.url or stray.append(r.url))
        page.on("console", lambda m: "Security Policy" in m.text and stray.append(m.text))
        page.goto(link)
        page.get_by_label("Your name").fill(f"Desk {size}")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("navigation")).to_be_visible()
        pages.append(page)
        return page

    yield sign_in
    for page in pages:
        page.close()
    assert not stray


def turn_to(page, name):
    page.get_by_role("link", name=name).click()
    expect(page.locator(f"[data-page={name.lower()}]")).to_be_visible()


def confirm(page, verb):
    page.get_by_role("dialog").get_by_role("button", name=verb).click()


@pytest.mark.parametrize("size", ["phone", pytest.param("desktop", marks=pytest.mark.long)])
def test_every_page_shows_the_hall_and_fits_the_screen(staffed, signed_in, size):
    page = signed_in(size)
    picture = page.get_by_alt_text("What Big wall shows now")
    expect(picture).to_have_js_property("naturalWidth", 320)
    assert max(ImageStat.Stat(Image.open(io.BytesIO(picture.screenshot()))).stddev) > 15

    with greenway.connect(staffed.venue.file, name=MARKUP) as park:
        park.lock("Guide", "l_elbow")
        for name, text in {
            "Hall": "Check its power and its cable",
            "Map": f"{MARKUP} holds Guide",
            "Stations": "Director",
            "Visits": "Stored: ride",
            "Access": "signed in to the console",
        }.items():
            turn_to(page, name)
            expect(page.locator(f"[data-page={name.lower()}]")).to_contain_text(text)
            assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[size][0]
            heights = page.locator("button:visible, nav a").evaluate_all(
                "all => all.map(each => each.offsetHeight)"
            )
            assert min(heights) >= 44  # WCAG 2.5.5


@pytest.mark.long
def test_floor_staff_calm_the_hall_turn_it_down_and_free_a_lock(staffed, signed_in):
    page, station = signed_in("phone", "--operator"), staffed.hall.station
    page.get_by_role("button", name="Calm the hall").click()
    expect(page.get_by_role("status").first).to_contain_text("The hall is calm")
    assert show_of(station).calm
    page.get_by_role("button", name="Resume").click()
    page.locator("#volume").fill("35")
    eventually(lambda: (show_of(station).calm, show_of(station).volume) == (False, 0.35))

    with greenway.connect(staffed.venue.file, name="Stuck tablet") as park:
        park.lock("Guide", "r_elbow")
        turn_to(page, "Map")
        page.get_by_role("button", name="Release").click()
        confirm(page, "Release")
        expect(page.get_by_text("Nobody is holding")).to_be_visible()

    turn_to(page, "Access")
    expect(page.get_by_text("Who has access")).to_be_hidden()
    page.get_by_label("QR code for A visitor's tablet").click()
    shown = Image.open(io.BytesIO(page.get_by_alt_text("A QR code").screenshot()))
    (scanned,) = zxingcpp.read_barcodes(shown)
    assert read_invitation(scanned.text).code == page.locator(".code").inner_text()
    assert ("Desk phone", "released a lock on") in {
        (entry.who, entry.what) for entry in staffed.hall.audit.read()
    }


def test_the_export_has_a_row_for_each_day_and_nothing_personal(staffed):
    token = staffed.token("operator")

    def rows():
        return list(csv.reader(staffed.ask("api/visits.csv", token=token)[1].decode().splitlines()))

    eventually(lambda: rows()[-1][1] != "0", PATIENCE_S)
    assert rows()[0] == ["date", "visits", "ridden_km"]
    assert rows()[-1][0] == date.today().isoformat()


def test_nobody_gets_past_their_role(staffed):
    tokens = {role: staffed.token(role) for role in ("visitor", "wall", "operator")}
    routes = [(name, None, row[0]) for name, row in READINGS.items()]
    routes += [(name, {}, row[0]) for name, row in ACTIONS.items()]
    technical = {name for name, _, only in routes if only}
    assert technical == {"tokens", "log", "withdraw", "align", "nudge", "straighten"}
    for name, body, _ in routes:
        assert staffed.ask(f"api/{name}", body)[0] == 401
        for role in ("visitor", "operator" if name in technical else "wall"):
            assert staffed.ask(f"api/{name}", body, tokens[role])[0] == 403
    operator = tokens["operator"]
    assert staffed.ask("api/invite-phone", {"role": "technician"}, operator)[0] == 403
    assert staffed.ask("api/show", {"aligning": True}, operator)[0] == 400


@pytest.mark.parametrize(
    ("action", "body", "said"),
    [
        ("show", {"volume": 7}, '"volume" must be from 0 to 1'),
        ("show", b'{"volume": NaN}', '"volume" must be a number'),
        ("show", b"[" * 5000, "must be a JSON object"),
        ("restart", {"name": "Walll", "kind": "wall"}, "Walll"),
        ("erase", {"visit": "nobody"}, "nothing is stored"),
    ],
    ids=["range", "nan", "nesting", "station", "visit"],
)
def test_a_bad_request_is_told_why(staffed, action, body, said):
    status, answer = staffed.ask(f"api/{action}", body, staffed.token("operator"))
    assert status in (400, 409)
    assert said in json.loads(answer)["error"]


def test_prometheus_can_read_the_metrics(staffed):
    def samples():
        families = text_string_to_metric_families(staffed.ask("metrics")[1].decode())
        return {(s.name, *sorted(s.labels.values())): s.value for f in families for s in f.samples}

    eventually(lambda: samples().get(("greenway_bike_answering", "Blue")) == 0, PATIENCE_S)
    assert samples()["greenway_bike_answering", "Red"] == 1
    assert samples()["greenway_station_memory_bytes", "Hub", "hub"] > 20e6


def test_a_client_that_stalls_or_sends_too_much_keeps_nobody_out(staffed):
    address = ("127.0.0.1", urlsplit(staffed.address).port)
    stalled = [socket.create_connection(address, 10, ("127.0.0.2", 0)) for _ in range(17)]
    try:
        assert stalled[-1].recv(1) == b""
        stalled[0].sendall(b"POST /api/show HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n")
        assert stalled[0].recv(100).startswith(b"HTTP/1.1 413")
        stalled[1].sendall(b"GET /nothing HTTP/1.1\r\nHost: x\r\n\r\n" * 400)
        assert b"HTTP/1.1 429" in b"".join(iter(lambda: stalled[1].recv(65536), b""))
        assert staffed.ask("")[0] == 200
    finally:
        for each in stalled:
            each.close()


@pytest.mark.long
def test_a_stalled_request_is_cut_off_however_it_trickles(staffed):
    with socket.create_connection(("127.0.0.1", urlsplit(staffed.address).port), 1) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\n")
        with pytest.raises(ConnectionError):
            for _ in range(40):
                slow.sendall(b"X: y\r\n")
                with pytest.raises(TimeoutError):
                    slow.recv(1) or slow.sendall(b"X: y\r\n" * 1000)


@pytest.mark.long
def test_staff_restart_the_hub_from_a_console_that_stays_up(staffed, signed_in):
    page = signed_in("phone", "--operator")
    eventually(lambda: staffed.ask("healthz")[0] == 200, PATIENCE_S)
    turn_to(page, "Stations")
    page.get_by_label("Restart Hub").click()
    confirm(page, "Restart")
    eventually(lambda: staffed.ask("healthz")[0] == 503, PATIENCE_S)
    expect(page.locator("#health")).to_contain_text("restarted 1")
    eventually(lambda: staffed.ask("healthz")[0] == 200, PATIENCE_S)


@pytest.mark.long
def test_a_technician_moves_a_corner_and_withdraws_a_phone(staffed, signed_in):
    lost, page = signed_in("phone", "--operator"), signed_in("desktop")
    turn_to(page, "Stations")
    page.get_by_role("button", name="Align").click()
    page.get_by_label("Move right").click()
    eventually(lambda: corners_of(staffed.venue.file, "Big wall")[0][0] == (0.01, 0.0))
    page.get_by_role("button", name="Done").click()

    turn_to(page, "Access")
    page.get_by_label("Withdraw Desk phone").last.click()
    confirm(page, "Withdraw")
    expect(lost.get_by_text("access was withdrawn")).to_be_visible()


@pytest.mark.long
def test_staff_end_a_ride_delete_it_export_the_days_and_close(staffed, signed_in):
    page = signed_in("phone", "--operator")
    (name,) = (r.properties["visitor"] for r in staffed.hall.station.objects() if r.name == "Red")
    page.get_by_label("End the ride on Red").click()
    confirm(page, "End it")
    expect(page.locator("#bikes")).not_to_contain_text(name)
    turn_to(page, "Visits")
    page.get_by_label(f"Delete {name}").click()
    confirm(page, "Delete")
    expect(page.get_by_text("The visit is deleted")).to_be_visible()
    expect(page.get_by_label(f"Delete {name}")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert download.value.path().read_text().startswith("date,visits,ridden_km")

    turn_to(page, "Hall")
    page.get_by_role("button", name="Reset the park").click()
    confirm(page, "Reset")
    expect(page.get_by_text("The park is reset")).to_be_visible()
    page.get_by_role("button", name="Close now").click()
    confirm(page, "Close")
    page.get_by_role("button", name="Open now").click()
    expect(page.get_by_role("button", name="Close now")).to_be_visible()


def test_a_code_works_once_and_cannot_be_guessed_at_speed(staffed):
    """It comes last, as it locks this address out."""

    def sign_in(code):
        return staffed.ask("api/sign-in", {"code": code, "name": "Desk"})[0]

    code = staffed.hall.codes.make("operator")
    assert [sign_in(code.lower().replace("-", " ")), sign_in(code)] == [200, 403]
    assert [sign_in("2222-2222") for _ in range(5)] == [403] * 4 + [429]
    assert sign_in(staffed.hall.codes.make("operator")) == 429
