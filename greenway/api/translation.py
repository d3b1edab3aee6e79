"""Turns the station client's futures and errors into the API's results and errors."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

import network_layer
from character_data import FigureError
from greenway.errors import InputError, OfflineError, RefusedError
from network_layer import Motion
from park_world import Park

PATIENCE_S = 30.0

T = TypeVar("T")


@contextmanager
def public_errors() -> Iterator[None]:
    try:
        yield
    except network_layer.RefusedError as error:
        held_by = {part: holder.name for part, holder in error.held_by.items()}
        raise RefusedError(str(error), held_by) from None
    except network_layer.OfflineError as error:
        raise OfflineError(str(error)) from None
    except TimeoutError:
        raise OfflineError(f"the hub did not answer in {PATIENCE_S:g} s") from None
    except (network_layer.WireError, network_layer.UnknownJointError, FigureError) as error:
        raise InputError(str(error)) from None


@contextmanager
def value_errors_as_input() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from None


def check_timeout(timeout_s: float | None) -> None:
    is_time = isinstance(timeout_s, int | float) and 0 <= timeout_s < math.inf
    if timeout_s is not None and not is_time:
        raise InputError(f"timeout_s must be 0 or more seconds, or None, not {timeout_s!r}")


def as_text(name: str) -> str:
    if not isinstance(name, str):
        raise InputError(f"a name must be text, not {type(name).__name__}")
    return name


def as_table(table: Mapping[str, T], what: str) -> Mapping[str, T]:
    if not isinstance(table, Mapping):
        raise InputError(f"{what} must be a dict, not {type(table).__name__}")
    return table


def as_xyz(position: Sequence[float]) -> tuple[float, float | None, float]:
    try:
        x, *y, z = (float(value) for value in position)
        in_range = all(abs(value) < 1e9 for value in (x, *y, z))
        if isinstance(position, str) or len(y) > 1 or not in_range:
            raise ValueError
    except (TypeError, ValueError):
        raise InputError(f"a position is (x, z) or (x, y, z), not {position!r}") from None
    return x, y[0] if y else None, z


def placed(
    start: Motion,
    position: Sequence[float] | None,
    heading_rad: float | None,
    park: Callable[[], Park],
) -> Motion:
    """`start` standing somewhere else. A position of only x and z is on the ground."""
    motion = start.stopped()
    if position is not None:
        x, y, z = as_xyz(position)
        if y is None and (locale := park().locales.get(motion.parent.name)):
            y = locale.lowest_footing((x, z))[1]
        motion = replace(motion, position=(x, y or 0.0, z))
    return motion if heading_rad is None else replace(motion, heading_rad=heading_rad)
