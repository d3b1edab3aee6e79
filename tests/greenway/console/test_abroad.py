"""The console of a venue that has its own language and time zone, and a wall on another machine."""

import io
import json
import subprocess
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from greenway.hours.zone import in_the_zone_of
from network_layer.client.pairing import PairingError, accept
from network_layer.wire.invitations import read_invitation
from tests.greenway.console.conftest import staffed_venue
from tests.network_layer.loopback import eventually
from tests.venue.running import GREENWAY, PATIENCE_S, SMALL_PARK, plain, without_display

pytestmark = pytest.mark.long

# Whenever this runs, one of the two is in another day than UTC.
AHEAD_H, ZONE = (14, "Pacific/Kiritimati") if datetime.now(UTC).hour > 10 else (-11, "Pacific/Niue")
VENUE = f"""
language = "de"
hours.time_zone = "{ZONE}"
tablets = []
walls = []
osc.enabled = false
audio.output = "off"
console.port = 0
bikes = [{{ name = "Rot", protocol = "auto" }}]
{SMALL_PARK}
"""


@pytest.fixture(scope="module")
def staffed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("abroad")
    plain(folder, 5)
    (folder / "venue.toml").write_text(VENUE)
    with in_the_zone_of(folder / "venue.toml"), staffed_venue(folder, VENUE) as running:
        yield running


def answer(staffed, path, token, body=None):
    status, content = staffed.ask(f"api/{path}", body, token)
    assert status == 200, content
    return json.loads(content)


def test_times_and_days_are_the_venues(staffed):
    token, now = staffed.token("technician", "Timed"), datetime.now(UTC).replace(tzinfo=None)
    there = now + timedelta(hours=AHEAD_H)
    (since,) = (
        each["since"]
        for each in answer(staffed, "tokens", token)["tokens"]
        if each["name"] == "Timed"
    )
    assert abs(datetime.fromisoformat(since) - there) < timedelta(minutes=2)
    eventually(lambda: answer(staffed, "state", token)["days"][-1]["visits"], PATIENCE_S)
    assert answer(staffed, "state", token)["days"][-1]["date"] == there.date().isoformat()


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_invitations_end_with_the_phone_that_made_them(staffed, is_withdrawn):
    phone = staffed.hall.tokens.issue("operator", "Lost")
    tablet = answer(staffed, "invite-tablet", phone.text, {"role": "operator"})
    colleague = answer(staffed, "invite-phone", phone.text, {"role": "operator"})
    assert ("invited a tablet", True) in {
        (entry.what, entry.who.startswith("Lost")) for entry in staffed.hall.audit.read()
    }
    if is_withdrawn:
        answer(staffed, "withdraw", staffed.token("technician"), {"id": phone.id})

    status, _ = staffed.ask("api/sign-in", {"code": colleague["code"], "name": "Finder"})
    assert status == (403 if is_withdrawn else 200)
    if is_withdrawn:
        with pytest.raises(PairingError, match="expired"):
            accept(read_invitation(tablet["code"]))
    else:
        assert staffed.hall.tokens.find(accept(read_invitation(tablet["code"])).token)


@pytest.mark.parametrize(("listen", "advice"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "Kabel")])
def test_a_code_that_no_other_device_can_use_says_why(staffed, monkeypatch, listen, advice):
    """The venue goes on listening on loopback alone, as on a machine with no network."""
    venue, token = staffed.hall.venue, staffed.token("operator")
    tables = {name: replace(getattr(venue, name), listen=listen) for name in ("hub", "console")}
    monkeypatch.setattr(staffed.hall, "venue", replace(venue, **tables))
    monkeypatch.setattr("greenway.console.whereabouts.own_addresses", lambda: ["127.0.0.1"])
    for device in ("tablet", "phone"):
        assert advice in answer(staffed, f"invite-{device}", token, {"role": "operator"})["problem"]


def test_nobody_waits_for_a_wall_that_has_not_joined(staffed):
    assert staffed.ask("api/wall?name=Foyer&id=made-up", None, staffed.token("operator"))[0] == 404


def test_a_phone_speaks_german_and_shows_a_wall_of_another_machine(staffed, browser, tmp_path):
    (file := tmp_path / "foyer.toml").write_text(
        'walls = [{ name = "Foyer", size = "320x180", max_fps = 3 }]'
    )
    hub = staffed.hall.folder.hub_address("wall")
    command = [*GREENWAY, "wall", file, "--headless", "--hub", str(hub)]
    environment = without_display(tmp_path) | {"GREENWAY_TOKEN": staffed.token("wall", "Foyer")}
    with (
        subprocess.Popen(command, env=environment) as wall,
        browser.new_page(viewport={"width": 360, "height": 740}) as page,
    ):
        try:
            page.goto(f"{staffed.address}#code={staffed.hall.codes.make('technician')}")
            page.get_by_label("Dein Name").fill("Kim")
            page.get_by_role("button", name="Anmelden").click()
            picture = page.get_by_alt_text("Was Foyer gerade zeigt")
            expect(picture).to_have_js_property("naturalWidth", 320, timeout=1000 * PATIENCE_S)
            assert max(ImageStat.Stat(Image.open(io.BytesIO(picture.screenshot()))).stddev) > 15
            for name, text in {
                "Saal": "Alles in Ordnung",
                "Karte": "Niemand hält",
                "Stationen": "Verbunden als Wand",
                "Besuche": "Gespeichert: Fahrt",
                "Zugang": "Tablet für Gäste",
            }.items():
                page.get_by_role("link", name=name).click()
                expect(page.get_by_text(text).first).to_be_visible(timeout=1000 * PATIENCE_S)
                assert page.evaluate("document.documentElement.scrollWidth") <= 360
                assert not page.locator("button:visible").evaluate_all(
                    "all => all.some(each => each.scrollWidth > each.clientWidth)"
                )
        finally:
            wall.terminate()
