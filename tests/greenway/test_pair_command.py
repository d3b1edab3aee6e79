import json

import pytest
import zxingcpp
from PIL import Image

from greenway.venue.reading import read_venue
from network_layer.client.pairing import accept
from network_layer.wire.invitations import read_invitation
from tests.network_layer.loopback import LoopbackHub, role_at

HALVES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


@pytest.fixture
def hub():
    with LoopbackHub() as hub:
        hub.options = ("--hub", f"127.0.0.1:{hub.port}", "--token", hub.address().token)
        yield hub


def scanned(picture):
    (found,) = zxingcpp.read_barcodes(picture.convert("L"))
    return found.text


def test_the_picture_holds_a_link_that_admits_a_visitor(command, hub, tmp_path):
    picture = tmp_path / "join.png"
    status, out, err = command("pair", *hub.options, "--visitor", "--out", picture, "--json")
    facts = json.loads(out)
    assert status == 0 and "listens only on its own machine" in err
    assert scanned(Image.open(picture)) == facts["link"]
    assert role_at(accept(read_invitation(facts["code"]))) == "visitor"


def test_the_terminals_blocks_can_be_scanned(command, hub):
    _, out, _ = command("pair", *hub.options)
    lines = [line for line in out.splitlines() if line and set(line) <= HALVES.keys()]
    greys = bytes(HALVES[block][half] for line in lines for half in (0, 1) for block in line)
    screen = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), greys)
    invitation = read_invitation(scanned(screen.resize((400, 400), Image.NEAREST)))
    assert invitation.code in out and role_at(accept(invitation)) == "operator"


def test_another_address_gives_another_code(command, hub):
    _, out, err = command("pair", *hub.options, "--address", "192.168.1.20:7420", "--json")
    code = json.loads(out)["code"]
    assert (read_invitation(code).address, len(code), err) == ("192.168.1.20:7420", 14, "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pair", "--out", "join.gif"], "must end in .png"),
        (["pair", "--address", "a b"], "HOST or HOST:PORT"),
        (["handheld", "--join", "AAAA-AAAA-AAAA"], "typing mistake"),
        (["handheld", "--join", "hello"], "12, 16 or 20"),
        (["handheld", "--join", "--hub", "127.0.0.1"], "takes no --hub"),
    ],
)
def test_bad_input_is_explained(command, arguments, words, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("greenway.running.control.log_as", lambda _: None)
    status, out, err = command(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_a_venue_file_gives_a_tablet_its_role_language_and_patience(command, tmp_path):
    path = tmp_path / "venue.toml"
    path.write_text('[[tablets]]\nrole = "visitor"\nlanguage = "DE"\nidle_s = 90\n')
    (tablet,) = read_venue(path).tablets
    assert (tablet.role, tablet.language, tablet.idle_s) == ("visitor", "de", 90)
    path.write_text('[[tablets]]\nlanguage = "klingon"\n')
    status, _, err = command("check", path)
    assert status == 2 and "line 2" in err and "de, en, es" in err
