"""Setting a relay up, and the `[relay]` table, with no server running."""

import datetime
import json
import sys
from pathlib import Path

import pytest

from greenway.cli import main
from greenway.relay.invitation import read_invitation
from greenway.venue.reading import read_venue

OSLO = Path("oslo.invitation")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GREENWAY_DATA", str(tmp_path / "data"))

    def run(line, status=0):
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    run("relay invite Oslo --city Østfold")
    return run


def test_an_invitation_is_private_and_by_default_leads_only_to_this_machine(run):
    invitation = read_invitation(OSLO)
    assert (invitation.name, invitation.city) == ("oslo", "Østfold")
    assert invitation.addresses == ("127.0.0.1:4222",)
    assert OSLO.stat().st_mode & 0o077 == Path("data/relay/relay.json").stat().st_mode & 0o077 == 0
    assert run("relay list").splitlines()[-1].split() == ["oslo", "Østfold", "invited"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("invite oslo", "already invited"),
        ("invite relay", "the relay's own"),
        ("invite shit-hall", "word filter"),
        ("invite a.b", "letters"),
        ("invite ../up", "letters"),
        ("invite rome --out oslo.invitation", "already here"),
        ("invite oslo --again --out data/relay/relay.json", "is no invitation"),
        ("invite rome --out nowhere/rome", "cannot be written"),
        ("remove osloo", 'Did you mean "oslo"'),
        ("list --data elsewhere", "there is no relay"),
        ("--listen 0.0.0.0", "needs --address"),
        ("--listen example.org", "address of this machine"),
        ("--address http://example.org", "HOST or HOST:PORT"),
        ("--port 70000", "not a port"),
        ("--node oslo.invitation", "is no relay node"),
        ("cluster a b", "3 different addresses"),
        ("cluster a b b", "3 different addresses"),
        ("cluster a b c:65000", "at most 63535"),
        ("park missing.toml", "no such file"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(run, line, told):
    files = [OSLO, Path("data/relay/relay.json")]
    before = [file.read_bytes() for file in files]
    assert told in run(f"relay {line}", status=2)
    assert [file.read_bytes() for file in files] == before


def test_a_cluster_is_in_later_invitations_and_can_be_ended(run):
    told = run("relay cluster A.example.org b.example.org:5000 [2001:db8::3]")
    assert "greenway relay --node node-3.relay" in told
    run("relay invite rome")
    nodes = ("a.example.org:4222", "b.example.org:5000", "[2001:db8::3]:4222")
    assert read_invitation(Path("rome.invitation")).addresses == nodes
    run("relay cluster --end")
    assert json.loads(run("relay list --json"))["addresses"] == [nodes[0]]

    run("relay invite lima --data other")
    assert "holds another relay" in run("relay --data other --node node-2.relay", status=2)


def test_with_no_nats_server_it_says_how_to_get_one(run, monkeypatch):
    if Path("/usr/sbin/nats-server").exists():
        pytest.skip("this machine has nats-server installed")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "executable", "/nowhere/python")
    assert "apt-get download nats-server" in run("relay", status=1)


def test_the_table_takes_a_time_zone_in_any_case_and_one_address_or_several(run):
    text = '[relay]\ninvitation = "oslo.invitation"\ntime_zone = "asia/kolkata"\n'
    Path("venue.toml").write_text(text + 'addresses = "Relay.example.org"')
    OSLO.write_text(OSLO.read_text(), encoding="utf-16", newline="\r\n")  # as Notepad may
    run("check venue.toml")
    entry = read_venue(Path("venue.toml")).relay
    assert entry.addresses == ("relay.example.org:4222",)
    assert entry.utc_offset_s() == datetime.timedelta(hours=5, minutes=30).seconds


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('city = "Oslo"', "relay.invitation is missing"),
        ('invitation = "rome.invitation"', "rome.invitation cannot be read"),
        ('invitation = "venue.toml"', "is no relay invitation"),
        ('time_zone = "Oslo"', 'Did you mean "Europe/Oslo"'),
        ('addresses = ["nats://relay"]', "HOST or HOST:PORT"),
    ],
)
def test_check_names_a_mistake_in_the_table(run, line, told):
    Path("venue.toml").write_text(f"[relay]\n{line}")
    assert told in run("check venue.toml", status=2)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"version": 2}, "format version 2: upgrade Greenway"),
        ({"name": "a.>"}, "name is not one"),
        ({"password": 7}, "password must be text"),
        ({"addresses": []}, "addresses is empty"),
        ({"authority": ["é"]}, "authority is no certificate"),
    ],
)
def test_check_names_the_damage_in_an_invitation(run, changes, told):
    OSLO.write_text(json.dumps(json.loads(OSLO.read_text()) | changes))
    Path("venue.toml").write_text('[relay]\ninvitation = "oslo.invitation"')
    assert told in run("check venue.toml", status=2)
