"""OSCQuery's answers, from the same tree that the door obeys."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from network_layer.doors.osc.tree import Argument, Container, Node, NotLoadedError, Number

_REQUIRED = ("FULL_PATH", "CONTENTS", "TYPE")
_OPTIONAL = ("ACCESS", "VALUE", "RANGE", "DESCRIPTION", "UNIT")
_READS, _WRITES = 1, 2


@dataclass
class Answer:
    status: HTTPStatus = HTTPStatus.OK
    body: dict[str, Any] | None = None
    awaited: set[Future[Any]] = field(default_factory=set)  # It will be fuller when they are done.


def answer(root: Container, path: str, attribute: str, osc_port: int) -> Answer:
    if attribute == "HOST_INFO":
        host = {"NAME": "Greenway", "OSC_PORT": osc_port, "OSC_TRANSPORT": "UDP"}
        return Answer(body=host | {"EXTENSIONS": dict.fromkeys(_OPTIONAL, True)})
    if attribute and attribute not in (*_REQUIRED, *_OPTIONAL):
        return Answer(HTTPStatus.BAD_REQUEST)
    parts, result = [part for part in path.split("/") if part], Answer()
    node: Node = root
    try:
        for part in parts:
            if not isinstance(node, Container):
                return Answer(HTTPStatus.NOT_FOUND)
            node = node.child(part)
    except NotLoadedError as error:
        return Answer(HTTPStatus.SERVICE_UNAVAILABLE, awaited={error.loading})
    except ValueError:
        return Answer(HTTPStatus.NOT_FOUND)
    deep = attribute in ("", "CONTENTS")
    result.body = described = _described(node, "/" + "/".join(parts), result, deep=deep)
    if attribute in described:
        result.body = {attribute: described[attribute]}
    elif attribute == "VALUE" and described["ACCESS"] & _READS:
        result.body = {}  # An event has no value between its messages.
    elif attribute:
        result.status, result.body = HTTPStatus.NO_CONTENT, None
    return result


def _described(node: Node, path: str, result: Answer, *, deep: bool = True) -> dict[str, Any]:
    about: dict[str, Any] = {"FULL_PATH": path, "DESCRIPTION": node.about, "ACCESS": 0}
    if isinstance(node, Container):
        contents = _if_loaded(node.contents, result) if deep else None
        about["CONTENTS"] = {
            name: _described(child, f"{path.rstrip('/')}/{name}", result)
            for name, child in (contents or {}).items()
        }
        return about
    about["ACCESS"] = _READS * bool(node.value or not node.act) + _WRITES * bool(node.act)
    about["TYPE"] = "".join(argument.tag for argument in node.arguments) or "N"
    if node.value and (values := _if_loaded(node.value, result)) is not None:
        about["VALUE"] = list(values)
    if any(ranges := [_range(argument, result) for argument in node.arguments]):
        about["RANGE"] = ranges
    if any(units := [isinstance(each, Number) and each.unit for each in node.arguments]):
        about["UNIT"] = [unit or None for unit in units]
    return about


def _range(argument: Argument, result: Answer) -> dict[str, Any] | None:
    if isinstance(argument, Number):
        ends = {"MIN": argument.low, "MAX": argument.high}
        return {name: end for name, end in ends.items() if math.isfinite(end)} or None
    choices = _if_loaded(argument.choices, result) if argument.choices else None
    return {"VALS": list(choices)} if choices else None


def _if_loaded(get: Callable[[], Any], result: Answer) -> Any:
    try:
        return get()
    except NotLoadedError as error:
        result.awaited.add(error.loading)
    except ValueError:
        pass
    return None
