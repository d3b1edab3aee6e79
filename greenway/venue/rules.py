"""Rules for a venue file's values. Each returns the value, or says what is wrong with it."""

import ipaddress
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from PIL import ImageColor

from greenway.errors import suggestion
from greenway.venue.sizes import parse_size
from handheld_app.translation import languages

Rule = Callable[[Any], Any]
MAX_NAME_LENGTH = 30


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text in quotes")
    if any(unicodedata.category(character) == "Cc" for character in value):
        raise ValueError(
            "must not hold control characters; write a path with / or in 'single quotes'"
        )
    if not value.strip():
        raise ValueError("must not be empty")
    return value.strip()


def name(value: Any) -> str:
    composed = unicodedata.normalize("NFC", text(value))
    if len(composed) > MAX_NAME_LENGTH:
        raise ValueError(f"must be at most {MAX_NAME_LENGTH} characters long")
    return composed


def slug(value: Any) -> str:
    """A name that is typed in commands, and stored as that of a locale."""
    typed = name(value).lower()
    if not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", typed):
        raise ValueError('must be letters, digits and hyphens, like "old-oak"; a title is free')
    return typed


def colour(value: Any) -> str:
    try:
        return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(text(value))[:3])[:7]
    except ValueError:
        raise ValueError('must be a colour such as "teal" or "#2e9c98"') from None


def language(value: Any) -> str:
    return str(one_of(*map(str.lower, languages()))(value))


def point(value: Any) -> tuple[float, float]:
    try:
        x, z = list_of(number(-1e4, 1e4), 2)(value)
    except ValueError:
        raise ValueError(
            "must give x and z in metres, from -10000 to 10000, like [40, -12.5]"
        ) from None
    return x, z


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false, without quotes")
    return value


def size(value: Any) -> tuple[int, int]:
    if isinstance(value, list):
        value = "x".join(map(str, value))
    return parse_size(str(value))


def ip_address(value: Any) -> str:
    address = text(value)
    try:
        return "127.0.0.1" if address.lower() == "localhost" else str(ipaddress.ip_address(address))
    except ValueError:
        raise ValueError('must be an address of this machine, or "0.0.0.0" for all') from None


def ip_network(value: Any) -> str:
    try:
        return str(ipaddress.ip_network(text(value), strict=False))
    except ValueError:
        raise ValueError('must list addresses such as "192.0.2.7" or "192.0.2.0/24"') from None


def number(low: float, high: float) -> Rule:
    def rule(value: Any) -> float:
        if type(value) not in (int, float) or not low <= value <= high:
            raise ValueError(f"must be a number from {low:g} to {high:g}, without quotes")
        return float(value)

    return rule


def whole(low: int, high: int) -> Rule:
    def rule(value: Any) -> int:
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"must be a whole number from {low} to {high}, without quotes")
        return value

    return rule


def among(*choices: int) -> Rule:
    def rule(value: Any) -> int:
        if type(value) is not int or value not in choices:
            raise ValueError(f"must be {' or '.join(map(str, choices))}, without quotes")
        return value

    return rule


def version(newest: int) -> Rule:
    def rule(value: Any) -> int:
        if type(value) is not int or not 1 <= value <= newest:
            raise ValueError(f"must be a version that this Greenway reads; its newest is {newest}")
        return value

    return rule


def one_of(*choices: str) -> Rule:
    def rule(value: Any) -> str:
        choice = text(value).lower()
        if choice not in choices:
            raise ValueError(f"is not known. {suggestion(choice, choices)}")
        return choice

    return rule


def list_of(entry: Rule, length: int | None = None) -> Rule:
    def rule(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list) or length not in (None, len(value)):
            raise ValueError(f"must be a list{f' of {length}' if length else ''} in [brackets]")
        return tuple(map(entry, value))

    return rule
