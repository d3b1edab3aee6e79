"""Inviting, removing and listing venues, whether or not the relay runs."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from greenway.errors import InputError, suggestion
from greenway.relay.hosting.authority import hashed, new_password
from greenway.relay.hosting.folder import RelayFolder, State, hash_of, now_ms
from greenway.relay.invitation import Invitation, read_invitation
from greenway.relay.roster import MAX_VENUES
from network_layer.guarding.words import WordFilter
from network_layer.relay.bus import KEEPER, VENUE_NAME

SPREAD_WITHIN_S = 6.0


def venue_name(typed: str) -> str:
    name = typed.strip().lower()
    if not VENUE_NAME.fullmatch(name):
        raise InputError(
            f'the name "{typed}" must be up to 32 letters (a to z), digits and hyphens, like '
            '"oslo-museum". Visitors see --city instead, which is free.'
        )
    if name == KEEPER:
        raise InputError(f'the name "{KEEPER}" is the relay\'s own')
    return name


def invite(folder: RelayFolder, name: str, city: str | None, out: Path, *, again: bool) -> State:
    if WordFilter().masked(name) != name:  # It is an address too, so no venue can mask it.
        raise InputError(
            f'visitors may see the name "{name}", which the word filter does not allow'
        )

    def invited(state: State) -> State:
        roster, password = state.roster, new_password()
        if name in roster.invited and not again:
            raise InputError(
                f"{name} is already invited. --again writes a new invitation, and ends the old one."
            )
        if name not in roster.members and len(roster.members) >= MAX_VENUES:
            raise InputError(f"a relay knows at most {MAX_VENUES} names: use a removed one again")
        if out.exists() and out.suffix != ".invitation" and not _is_invitation(out):
            raise InputError(f"{out} is already here, and is no invitation: choose another --out")
        if out.exists() and not again:
            raise InputError(f"{out} is already here: choose another with --out, or add --again")
        known = roster.members.get(name)
        shown = city or (known.city if known else name.replace("-", " ").title()[:30])
        addresses, certificate = roster.terms.addresses, state.authority.certificate
        Invitation(name, shown, addresses, password, certificate).write(out)
        return replace(state, roster=roster.with_member(name, shown, hashed(password), now_ms()))

    return folder.change(invited)


def _is_invitation(file: Path) -> bool:
    try:
        read_invitation(file)
    except InputError:
        return False
    return True


def remove(folder: RelayFolder, name: str) -> State:
    def removed(state: State) -> State:
        roster = state.roster
        if name not in roster.members:
            raise InputError(f'no venue is called "{name}". {suggestion(name, roster.invited)}')
        city = roster.members[name].city
        return replace(state, roster=roster.with_member(name, city, "", now_ms()))

    return folder.change(removed)


def nodes_enforcing(folder: RelayFolder, state: State) -> int | None:
    """Waits a little for a change to reach every node. None if the relay does not run here."""
    deadline = time.monotonic() + SPREAD_WITHIN_S
    while status := folder.status():
        nodes = status.nodes if status.roster_hash == hash_of(folder.read().roster) else 0
        if nodes >= max(len(state.layout.nodes), 1) or time.monotonic() > deadline:
            return nodes
        time.sleep(0.02)
    return None


def listing(folder: RelayFolder) -> list[dict[str, Any]]:
    status = folder.status()
    heard, unheard = (status.venues, "not connected") if status else ({}, "invited")
    return [
        {
            "name": name,
            "city": member.city,
            "state": heard.get(name, unheard) if member.password_hash else "removed",
        }
        for name, member in sorted(folder.read().roster.members.items())
    ]
