"""What the page's buttons do. Each row of `ACTIONS` says whether only a technician may."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any

from greenway.console.exchange import Fields, Refusal
from greenway.console.hall import Hall
from greenway.console.pictures import qr_code
from greenway.console.signing_in import CODE_LASTS_S
from greenway.console.signing_in import ROLES as STAFF_ROLES
from greenway.console.whereabouts import host_of, is_local
from greenway.privacy import delete_visit
from greenway.privacy.deleting import UnderWayError
from greenway.venue.alignment import nudge_corner, square_corners
from network_layer import RIDER, Link, Station
from network_layer.client import moderation, voices
from network_layer.client.resetting import reset_venue
from network_layer.client.show import set_show
from network_layer.guarding.audit import STAFF
from network_layer.hub.credentials import Token
from network_layer.kinds.blocks import VENUE
from network_layer.kinds.show import CLOSED, OPEN, OWN_HOUR
from network_layer.relay.bus import VENUE_NAME
from network_layer.wire.messages import INVITATION_S
from network_layer.world.limits import MAX_NAME_BYTES

Answer = dict[str, Any] | None
_PATIENCE_S = 4.0


def _show(hall: Hall, who: Token, fields: Fields) -> None:
    changes: dict[str, Any] = {}
    for name in fields.names:
        if name in ("calm", "hides_remote"):
            changes[name] = fields.get(name, bool)
        elif name in ("volume", "hour"):
            changes[name] = fields.number(name, *((0, 1) if name == "volume" else (OWN_HOUR, 24)))
        else:
            raise Refusal(f'The show has no "{name[:40]}".')
    _wait(set_show(hall.station, **changes))
    _note(hall, who, "set", ", ".join(f"{name} to {value}" for name, value in changes.items()))


def _hours(hall: Hall, who: Token, fields: Fields) -> None:
    opens = fields.get("open", bool)
    hall.day.override(OPEN if opens else CLOSED)
    _note(hall, who, "opened the hall" if opens else "closed the hall")


def _reset(hall: Hall, who: Token, _: Fields) -> None:
    _wait(*reset_venue(hall.station))
    _note(hall, who, "reset the park")


def _restart(hall: Hall, who: Token, fields: Fields) -> None:
    hall.supervisor.restart(name := fields.get("name", str), fields.get("kind", str))
    _note(hall, who, "restarted", name)


def _release(hall: Hall, who: Token, fields: Fields) -> None:
    thing = hall.station.get(fields.get("id", str))
    parts = fields.get("parts", list)
    if thing and (held := [part for part in thing.holders if part in parts]):
        _wait(hall.station.seize(thing.id, held))
        _note(hall, who, "released a lock on", thing.name)


def _end_ride(hall: Hall, who: Token, fields: Fields) -> None:
    thing = hall.station.get(fields.get("id", str))
    if thing and thing.kind == RIDER and thing.home == hall.station.venue:
        _wait(moderation.remove(hall.station, thing))
        _note(hall, who, "ended the ride on", thing.name)


def _mute(hall: Hall, who: Token, fields: Fields) -> None:
    venue, muted = _venue(fields), fields.get("muted", bool)
    _wait(voices.mute_venue(hall.station, venue, muted))
    _note(hall, who, "muted" if muted else "unmuted", venue)


def _block(hall: Hall, who: Token, fields: Fields) -> None:
    venue, blocked = _venue(fields), fields.get("blocked", bool)
    try:
        if blocked:
            _wait(moderation.block_venue(hall.station, venue))
        else:
            _wait(moderation.unblock(hall.station, VENUE + venue))
    except ValueError as error:
        raise Refusal(str(error), HTTPStatus.CONFLICT) from None
    _note(hall, who, "blocked" if blocked else "unblocked", venue)


def _erase(hall: Hall, who: Token, fields: Fields) -> None:
    try:
        deletion = delete_visit(hall.venue, fields.get("visit", str), who.name, hall.station)
    except UnderWayError:
        under_way = hall.words("That visitor is still riding. Wait, or end the ride under Hall.")
        raise Refusal(under_way, HTTPStatus.CONFLICT) from None
    if deletion.problems:
        left = hall.words("Some of it is left: {cause}", cause="; ".join(deletion.problems))
        raise Refusal(left, HTTPStatus.CONFLICT)


def _invite_tablet(hall: Hall, who: Token, fields: Fields) -> Answer:
    """It asks with the phone's own token, so the hub logs who it was, and ends it with that."""
    role = fields.one_of("role", "operator", "visitor")
    address = replace(hall.folder.hub_address(who.role), token=who.text)
    name = who.name.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    with Link(Station(name, ()), lambda: address) as link:
        link.wait_until_online(_PATIENCE_S)
        invitation = link.station.invite(role).result(_PATIENCE_S)
    problem = _why_only_here(hall, "hub", hall.venue.hub.listen) if invitation.loopback else ""
    return _invitation(invitation.link, invitation.code, INVITATION_S, problem)


def _invite_phone(hall: Hall, who: Token, fields: Fields) -> Answer:
    role = fields.one_of("role", *STAFF_ROLES)
    if role not in ("operator", who.role):
        raise Refusal(f"Only a {role} may invite another.", HTTPStatus.FORBIDDEN)
    code = hall.codes.make(role, who.text)
    _note(hall, who, "invited a phone", f"as {role}")
    only_here = is_local(hall.venue) or host_of(hall.venue) in ("127.0.0.1", "::1")
    problem = _why_only_here(hall, "console", hall.venue.console.listen) if only_here else ""
    return _invitation(f"{hall.address}#code={code}", code, CODE_LASTS_S, problem)


def _sign_out(hall: Hall, who: Token, _: Fields) -> None:
    if who.id != who.role:  # A role's token is others' too.
        hall.tokens.withdraw(who.id)
    _note(hall, who, "signed out")


def _withdraw(hall: Hall, who: Token, fields: Fields) -> None:
    _note(hall, who, "withdrew the token of", hall.tokens.withdraw(fields.get("id", str)).name)


def _align(hall: Hall, who: Token, fields: Fields) -> None:
    _wait(set_show(hall.station, aligning=(shown := fields.get("grid", bool))))
    _note(hall, who, "began aligning the projectors" if shown else "ended aligning")


def _nudge(hall: Hall, _: Token, fields: Fields) -> None:
    way = (fields.number(name, -0.1, 0.1) for name in ("right", "down"))
    projector = fields.get("wall", str), fields.get("number", int)
    nudge_corner(hall.venue.file, *projector, fields.get("corner", int), *way)


def _straighten(hall: Hall, _: Token, fields: Fields) -> None:
    square_corners(hall.venue.file, fields.get("wall", str), fields.get("number", int))


def _invitation(link: str, code: str, lasts_s: float, problem: str) -> Answer:
    return {"picture": qr_code(link), "code": code, "lasts_s": lasts_s, "problem": problem}


def _why_only_here(hall: Hall, table: str, listen: str) -> str:
    if not ip_address(listen).is_loopback:
        return hall.words("The park's computer is on no network. Check its cable or its Wi-Fi.")
    return hall.words(
        "Only the park's own computer can use it, until the venue file has {key} under {table}.",
        key='listen = "0.0.0.0"',
        table=f"[{table}]",
    )


def _venue(fields: Fields) -> str:
    if not VENUE_NAME.fullmatch(name := fields.get("venue", str)):
        raise Refusal('"venue" must be a venue\'s name.')
    return name


def _wait(*asked: Future[Any]) -> None:
    for each in asked:
        each.result(_PATIENCE_S)


def _note(hall: Hall, who: Token, what: str, details: str = "") -> None:
    hall.audit.record(STAFF, who.name, what, details)


ACTIONS: dict[str, tuple[bool, Callable[[Hall, Token, Fields], Answer]]] = {
    "show": (False, _show),
    "hours": (False, _hours),
    "reset": (False, _reset),
    "restart": (False, _restart),
    "release": (False, _release),
    "end-ride": (False, _end_ride),
    "mute": (False, _mute),
    "block": (False, _block),
    "erase": (False, _erase),
    "invite-tablet": (False, _invite_tablet),
    "invite-phone": (False, _invite_phone),
    "sign-out": (False, _sign_out),
    "withdraw": (True, _withdraw),
    "align": (True, _align),
    "nudge": (True, _nudge),
    "straighten": (True, _straighten),
}
