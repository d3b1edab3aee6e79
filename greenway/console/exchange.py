"""A request to the console and its answer, with no socket in sight."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar

T = TypeVar("T", str, bool, int, float, list[Any])
_SORTS = {str: "text", bool: "true or false", int: "a whole number", float: "a number"}


class Refusal(Exception):
    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Ask:
    method: str
    path: str
    peer: str  # its address
    token: str = ""
    query: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    body: bytes
    content_type: str
    status: HTTPStatus = HTTPStatus.OK


def as_json(values: Mapping[str, Any], status: HTTPStatus = HTTPStatus.OK) -> Reply:
    return Reply(json.dumps(values).encode(), "application/json", status)


def refused(refusal: Refusal) -> Reply:
    return as_json({"error": str(refusal)}, refusal.status)


class Fields:
    """The JSON object that came with an action."""

    def __init__(self, body: bytes) -> None:
        try:
            self._values = json.loads(body or b"{}")
        except (ValueError, RecursionError):
            self._values = None
        if not isinstance(self._values, dict):
            raise Refusal("The request's body must be a JSON object.")

    @property
    def names(self) -> list[str]:
        return list(self._values)

    def get(self, name: str, sort: type[T]) -> T:
        value: Any = self._values.get(name)
        if sort is float and type(value) is int and abs(value) < 1e15:
            value = float(value)
        if type(value) is not sort or (type(value) is float and not math.isfinite(value)):
            raise Refusal(f'"{name}" must be {_SORTS.get(sort, "a list")}.')
        return value

    def number(self, name: str, least: float, most: float) -> float:
        if not least <= (value := self.get(name, float)) <= most:
            raise Refusal(f'"{name}" must be from {least:g} to {most:g}.')
        return value

    def one_of(self, name: str, *choices: str) -> str:
        if (value := self.get(name, str)) not in choices:
            raise Refusal(f'"{name}" must be {" or ".join(choices)}.')
        return value
