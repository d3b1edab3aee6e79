"""Who may ask the console for what."""

import mimetypes
import threading
import time
from dataclasses import asdict
from http import HTTPStatus
from importlib import resources
from ipaddress import ip_address, ip_network

from greenway.console.actions import ACTIONS
from greenway.console.exchange import Ask, Fields, Refusal, Reply, as_json, refused
from greenway.console.hall import Hall
from greenway.console.health import BAD
from greenway.console.metrics import metrics_of
from greenway.console.overview import problems_of
from greenway.console.readings import READINGS
from greenway.errors import GreenwayError
from network_layer import OfflineError, RefusedError
from network_layer.guarding.audit import STAFF
from network_layer.guarding.guesses import Guesses
from network_layer.hub.credentials import CredentialsError, Token
from network_layer.hub.roles import ROLES
from network_layer.hub.token_store import MAX_NAME
from network_layer.wire.fields import WireError


class Door:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._guesses, self._guessing = hall, Guesses(), threading.Lock()
        self._files = {
            f"/{file.name}": Reply(file.read_bytes(), _content_type(file.name))
            for file in (resources.files(__package__) / "page").iterdir()
        }
        self._files["/"] = self._files.pop("/index.html")
        words = hall.words
        self._files["/words.json"] = as_json({"language": words.language, "texts": words.texts})

    def answer(self, ask: Ask) -> Reply:
        words = self._hall.words
        try:
            return self._route(ask)
        except Refusal as refusal:
            return refused(refusal)
        except (GreenwayError, RefusedError, CredentialsError, WireError) as error:
            failed = words("That did not work: {cause}", cause=error)
            return refused(Refusal(failed, HTTPStatus.CONFLICT))
        except (OfflineError, TimeoutError):
            away = words("That part of the park does not answer. Try again in a few seconds.")
            return refused(Refusal(away, HTTPStatus.SERVICE_UNAVAILABLE))

    def _route(self, ask: Ask) -> Reply:
        method, hall = "GET" if ask.method == "HEAD" else ask.method, self._hall
        match method, ask.path.split("/"):
            case "GET", _ if ask.path in self._files:
                return self._files[ask.path]
            case "GET", ["", "healthz"]:
                return self._healthz(ask)
            case "GET", ["", "metrics"]:
                if not self._is_monitor(ask.peer):
                    self._staff(ask)
                return metrics_of(hall)
            case "POST", ["", "api", "sign-in"]:
                return self._sign_in(ask)
            case "GET", ["", "api", name] if name in READINGS:
                is_technical, read = READINGS[name]
                return read(hall, self._staff(ask, is_technical), ask.query)
            case "POST", ["", "api", name] if name in ACTIONS:
                is_technical, act = ACTIONS[name]
                return as_json(act(hall, self._staff(ask, is_technical), Fields(ask.body)) or {})
        raise Refusal("The console has no such page.", HTTPStatus.NOT_FOUND)

    def _staff(self, ask: Ask, is_technical: bool = False) -> Token:
        token = self._hall.tokens.find(ask.token)
        if token is None:
            raise Refusal("Sign in first.", HTTPStatus.UNAUTHORIZED)
        role = ROLES[token.role]
        if not (role.maintains if is_technical else role.operates):
            raise Refusal(f"The {role.name} role may not do that.", HTTPStatus.FORBIDDEN)
        return token

    def _is_monitor(self, peer: str) -> bool:
        address, networks = ip_address(peer), self._hall.venue.console.monitors
        return address.is_loopback or any(address in ip_network(each) for each in networks)

    def _healthz(self, ask: Ask) -> Reply:
        problems = problems_of(self._hall)
        is_well = all(problem.state != BAD for problem in problems)
        details = {"problems": list(map(asdict, problems))} if self._is_monitor(ask.peer) else {}
        status = HTTPStatus.OK if is_well else HTTPStatus.SERVICE_UNAVAILABLE
        return as_json({"ok": is_well} | details, status)

    def _sign_in(self, ask: Ask) -> Reply:
        hall, fields = self._hall, Fields(ask.body)
        code, name = fields.get("code", str).strip(), fields.get("name", str).strip()
        if not 0 < len(name) <= MAX_NAME or not name.isprintable():
            raise Refusal(hall.words("Give your name, in {most} letters at most.", most=MAX_NAME))
        with self._guessing:
            if (wait_s := self._guesses.wait_s(ask.peer, time.monotonic())) > 0:
                message = hall.words("Too many wrong codes. Wait {count} s.", count=round(wait_s))
                raise Refusal(message, HTTPStatus.TOO_MANY_REQUESTS)
            if (role := hall.codes.redeem(code, (t.text for t in hall.tokens.listed()))) is None:
                self._guesses.wrong(ask.peer, time.monotonic())
                message = hall.words(
                    "That code is wrong, used, or over 5 minutes old. Ask for a new one."
                )
                raise Refusal(message, HTTPStatus.FORBIDDEN)
            self._guesses.right(ask.peer)
        token = hall.tokens.issue(role, name)
        hall.audit.record(STAFF, name, "signed in to the console", f"as {role}, from {ask.peer}")
        return as_json({"token": token.text})


def _content_type(name: str) -> str:
    # With no arguments it would read the system's tables, which may be wrong about scripts.
    return f"{mimetypes.MimeTypes(()).guess_type(name)[0]}; charset=utf-8"
