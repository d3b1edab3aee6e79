"""`greenway token`: printing, listing, issuing and withdrawing tokens, on the hub's machine."""

import argparse
from datetime import date

from greenway.commands import arguments
from greenway.commands.staff import at_the_command_line, printable
from greenway.errors import InputError, suggestion
from greenway.hours.timetable import date_and_minute
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from network_layer.guarding.audit import STAFF
from network_layer.hub.credentials import CredentialsError, Token
from network_layer.hub.guard.admission import staff_code_of
from network_layer.hub.roles import ROLES


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ROLE|ACTION", required=True)

    def add(name: str, about: str, act: object, word: str = "") -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=about, description=about, allow_abbrev=False)
        if word:
            action.add_argument("which", metavar=word)
        arguments.add_venue(action)
        arguments.add_json(action)
        action.set_defaults(run=_run, act=act, role=name)
        return action

    for role in sorted(ROLES):
        printing = add(role, f"Print the token that every {role} shares.", _print)
        printing.add_argument("--name", help="make a new one, which can be withdrawn alone")
    add("list", "List the tokens, without their secrets.", _list)
    add("withdraw", "End one token, and cut off whoever uses it.", _withdraw, "ID|NAME")
    add("renew", "Replace a role's shared token, and print the new one.", _renew, "ROLE")
    code = add("staff-code", "Print the code that opens a tablet's settings.", _staff_code)
    about = "for a tablet that last reached the hub on that day; default: today"
    code.add_argument("--day", type=date.fromisoformat, metavar="YYYY-MM-DD", help=about)


def _run(options: argparse.Namespace) -> None:
    try:
        options.act(options, DataFolder(read_venue(options.venue)))
    except CredentialsError as error:
        raise InputError(str(error)) from None


def _print(options: argparse.Namespace, folder: DataFolder) -> None:
    if options.name is None:
        _show(options, "token", folder.credentials().tokens[options.role])
        return
    if not options.name.strip():
        raise InputError("--name needs a name, such as that of the tablet")
    token = folder.tokens().issue(options.role, options.name)
    folder.audit.record(STAFF, at_the_command_line(), "issued a token", _called(token))
    _show(options, "token", token.text)


def _list(options: argparse.Namespace, folder: DataFolder) -> None:
    rows = [
        {"id": each.id, "role": each.role, "name": printable(each.name), "issued": _issued(each)}
        for each in folder.tokens().listed()
    ]
    arguments.show_table("tokens", rows, options.json)


def _withdraw(options: argparse.Namespace, folder: DataFolder) -> None:
    store, wanted = folder.tokens(), options.which.strip().casefold()
    named = [each for each in store.listed() if each.id not in ROLES]
    found = [each for each in named if wanted in (each.id, each.name.casefold())]
    if len(found) > 1:
        ids = ", ".join(each.id for each in found)
        raise InputError(f'several tokens are called "{options.which}". Give an id: {ids}.')
    if not found:
        hint = suggestion(options.which, [each.name for each in named]) if named else ""
        hint = f"`greenway token renew {wanted}` replaces the role's." if wanted in ROLES else hint
        raise InputError(f'no token has the id or the name "{options.which}". {hint}'.strip())
    token = store.withdraw(found[0].id)
    folder.audit.record(STAFF, at_the_command_line(), "withdrew a token", _called(token))
    _show(options, "withdrawn", token.id, f"Withdrew {printable(_called(token))}.")


def _renew(options: argparse.Namespace, folder: DataFolder) -> None:
    if (role := options.which.strip().lower()) not in ROLES:
        raise InputError(f'there is no role "{options.which}". {suggestion(role, ROLES)}')
    store = folder.tokens()
    store.withdraw(role)
    folder.audit.record(STAFF, at_the_command_line(), "renewed a token", f"of every {role}")
    _show(options, "token", store.credentials.tokens[role])


def _staff_code(options: argparse.Namespace, folder: DataFolder) -> None:
    day = options.day or date.today()
    _show(options, "staff_code", staff_code_of(folder.credentials(), day.isoformat()))


def _show(options: argparse.Namespace, key: str, value: str, sentence: str = "") -> None:
    if options.json:
        arguments.show({key: value}, as_json=True)
    else:
        print(sentence or value)


def _called(token: Token) -> str:
    return f"{token.name} ({token.role}, token {token.id})"


def _issued(token: Token) -> str:
    return date_and_minute(token.issued_s) if token.issued_s else ""
