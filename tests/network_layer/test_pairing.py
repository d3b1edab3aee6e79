import socket
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from network_layer import RefusedError
from network_layer.client import pairing
from network_layer.client.pairing import PairingError, Trouble, accept
from network_layer.hub.pairing import WRONG_TRIES, Pairing
from network_layer.hub.whereabouts import inviting_address
from network_layer.wire import messages as wire
from network_layer.wire.fields import WireError
from network_layer.wire.invitations import (
    SECRET_BITS,
    SYMBOLS,
    Invitation,
    InvitationError,
    pairing_key,
    proof,
    read_invitation,
)
from network_layer.wire.tokens import expected_fingerprint
from tests.network_layer.loopback import PATIENCE_S, LoopbackHub, role_at
from tests.network_layer.simulation import SimulatedVenue

FINGERPRINT = "a" * 26
invitations = st.builds(
    Invitation,
    (st.ip_addresses(v=4) | st.ip_addresses(network="192.168.0.0/16")).map(str),
    st.just(7420) | st.integers(1, 65535),
    st.integers(0, 2**SECRET_BITS - 1),
)


@settings(max_examples=60, derandomize=True)
@given(invitations)
def test_a_code_alone_gives_the_address_and_the_secret_in_any_case(invitation):
    assert read_invitation(invitation.code) == invitation
    assert read_invitation(f" {invitation.code.lower().replace('-', ' ')}\n") == invitation


@pytest.mark.parametrize(
    ("host", "port", "length"),
    [("192.168.255.255", 7420, 12), ("255.255.255.255", 7420, 16), ("255.255.255.255", 65535, 20)],
)
def test_every_slip_and_every_swap_is_caught(host, port, length):
    longest = Invitation(host, port, 2**SECRET_BITS - 1)
    code = longest.code.replace("-", "")
    assert (len(code), read_invitation(code)) == (length, longest)
    places = range(length)
    slips = {code[:i] + symbol + code[i + 1 :] for i in places for symbol in SYMBOLS}
    swaps = {
        code[:i] + code[j] + code[i + 1 : j] + code[i] + code[j + 1 :]
        for j in places
        for i in range(j)
    }
    for wrong in (slips | swaps) - {code}:
        with pytest.raises(InvitationError):
            read_invitation(wrong)


def test_no_two_symbols_look_alike():
    for alike in ("0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV"):
        assert len(set(alike) & set(SYMBOLS)) <= 1


@pytest.mark.parametrize("host", ["192.0.2.7", "hall.example", "2001:db8::7"])
def test_a_link_carries_any_host_and_the_fingerprint(host):
    invitation = Invitation(host, 7421, 12345, FINGERPRINT)
    assert read_invitation(invitation.link) == invitation
    for damaged in (invitation.link[:-1], invitation.link.replace("12345", "-1"), "greenway://["):
        with pytest.raises(InvitationError, match="damaged"):
            read_invitation(damaged)


@pytest.mark.parametrize(
    ("listens_on", "reached_at", "expected"),
    [
        ("127.0.0.1", "127.0.0.1", "127.0.0.1"),
        ("0.0.0.0", "127.0.0.1", "192.168.1.20"),
        ("0.0.0.0", "10.1.2.3", "10.1.2.3"),
        ("::", "::ffff:10.1.2.3", "10.1.2.3"),
        ("::", "::1", "192.168.1.20"),
    ],
)
def test_an_invitation_names_an_address_that_neighbours_can_reach(listens_on, reached_at, expected):
    own = ["127.0.0.1", "169.254.3.3", "172.17.0.1", "192.168.1.20", "10.1.2.3"]
    assert inviting_address(listens_on, reached_at, own) == expected


def attempt(venue, secret, fingerprint=""):
    nonce = venue.random.randbytes(16)
    ask = wire.Pair(nonce, proof(pairing_key(secret, fingerprint, nonce)))
    try:
        return venue.tokens.find(venue.hub.pairing.pair(ask).token).role
    except WireError:
        return None


def test_an_invitation_lasts_five_minutes():
    venue = SimulatedVenue()
    operator = venue.station("Tablet")
    first, second = (venue.result(operator.invite(role)) for role in ("visitor", "operator"))
    venue.timeline.now += 299
    assert attempt(venue, first.secret) == "visitor"
    venue.timeline.now += 2
    assert attempt(venue, second.secret) is None


def test_a_few_wrong_tries_end_an_invitation():
    venue = SimulatedVenue()
    secret = venue.result(venue.station("Tablet").invite("operator")).secret
    assert not any(attempt(venue, secret ^ 1) for _ in range(WRONG_TRIES))
    assert attempt(venue, secret) is None


def test_a_proof_made_for_another_certificate_is_no_use():
    venue = SimulatedVenue()
    secret = venue.result(venue.station("Tablet").invite("operator")).secret
    assert attempt(venue, secret, FINGERPRINT) is None
    assert attempt(venue, secret) == "operator"


@pytest.mark.parametrize(("role", "invited"), [("visitor", "visitor"), ("operator", "director")])
def test_only_an_operator_invites_and_only_tablets(role, invited):
    venue = SimulatedVenue()
    with pytest.raises(RefusedError, match="may not invite"):
        venue.result(venue.station("Tablet", role).invite(invited))


@pytest.fixture(scope="module")
def hub():
    with LoopbackHub() as hub:
        hub.operator = hub.station("Tablet")
        yield hub


def trouble_with(invitation):
    with pytest.raises(PairingError) as caught:
        accept(invitation)
    return caught.value.trouble


def test_a_code_is_traded_once_for_a_token_of_its_role(hub):
    typed = read_invitation(hub.operator.invite("visitor").result(PATIENCE_S).code)
    assert role_at(accept(typed)) == "visitor"
    assert trouble_with(typed) is Trouble.EXPIRED


def test_a_link_is_shown_only_to_the_hub_that_it_names(hub):
    invitation = hub.operator.invite("operator").result(PATIENCE_S)
    assert invitation.fingerprint == expected_fingerprint(hub.address().token)
    assert trouble_with(replace(invitation, fingerprint=FINGERPRINT)) is Trouble.IMPOSTOR
    assert role_at(accept(invitation)) == "operator"


def test_a_hub_that_does_not_know_the_secret_is_not_believed(hub, monkeypatch):
    token = hub.address().token
    monkeypatch.setattr(Pairing, "pair", lambda *_: wire.Paired(token, proof(b"guess", token)))
    assert trouble_with(Invitation("127.0.0.1", hub.port, 1)) is Trouble.IMPOSTOR


def test_another_wire_version_is_named(hub, monkeypatch):
    monkeypatch.setattr(pairing, "GREETING", b"GRNW\x00\x63")
    assert trouble_with(Invitation("127.0.0.1", hub.port, 1)) is Trouble.VERSION


def test_a_silent_address_is_told_from_a_hub_that_keeps_to_its_machine(monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refuse)
    assert trouble_with(Invitation("127.0.0.1", 7420, 1)) is Trouble.LOOPBACK
    assert trouble_with(Invitation("192.0.2.7", 7420, 1)) is Trouble.UNREACHABLE
