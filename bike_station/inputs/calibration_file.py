"""A bike's calibration, as a file in the venue's data folder."""

import json
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, TypeVar

from bike_station.inputs.layout import ACTIONS, WIDEST_DEAD_ZONE, Calibration, Lever, Steering
from character_data.saving import write_whole

FORMAT_VERSION = 1
_MAX_BYTES = 20_000
_Part = TypeVar("_Part", Steering, Lever)


class CalibrationError(ValueError):
    """The message names the file and the cause."""


def read_calibration(path: Path) -> Calibration:
    """With no file, nothing is calibrated."""
    try:
        with path.open("rb") as file:
            return _calibration(json.loads(file.read(_MAX_BYTES)))
    except FileNotFoundError:
        return Calibration()
    except OSError as error:
        raise CalibrationError(f"{path} cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise CalibrationError(f"{path} is not a calibration: {error}") from None


def write_calibration(path: Path, calibration: Calibration) -> None:
    text = json.dumps({"version": FORMAT_VERSION} | asdict(calibration), indent=2)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())
    except OSError as error:
        raise CalibrationError(f"{path} cannot be written: {error.strerror}") from None


def _calibration(stored: Any) -> Calibration:
    if not isinstance(stored, dict) or stored.get("version") != FORMAT_VERSION:
        raise ValueError(f"its version must be {FORMAT_VERSION}; is it from a newer Greenway?")
    levers = stored.get("levers", {})
    if not isinstance(levers, dict) or not levers.keys() <= set(ACTIONS):
        raise ValueError(f"levers may hold only {', '.join(ACTIONS)}")
    steering = stored.get("steering")
    return Calibration(
        None if steering is None else _steering(steering),
        {action: _lever(action, lever) for action, lever in levers.items()},
    )


def _steering(stored: Any) -> Steering:
    steering = _part(Steering, "steering", stored)
    if (steering.left - steering.centre) * (steering.right - steering.centre) >= 0:
        raise ValueError("steering.centre must lie between left and right")
    if not 0 <= steering.dead_zone <= WIDEST_DEAD_ZONE:
        raise ValueError(f"steering.dead_zone must be from 0 to {WIDEST_DEAD_ZONE}")
    return steering


def _lever(action: str, stored: Any) -> Lever:
    lever = _part(Lever, f"levers.{action}", stored)
    if lever.rest == lever.full:
        raise ValueError(f"levers.{action}.rest and full must differ")
    return lever


def _part(kind: type[_Part], name: str, stored: Any) -> _Part:
    keys = [field.name for field in fields(kind)]
    if not isinstance(stored, dict) or stored.keys() != set(keys):
        raise ValueError(f"{name} must hold {', '.join(keys)}")
    if not isinstance(stored["control"], str):
        raise ValueError(f"{name}.control must be text")
    for key in keys[1:]:
        if type(stored[key]) not in (int, float) or not abs(stored[key]) <= 10:
            raise ValueError(f"{name}.{key} must be a number from -10 to 10")
    return kind(**stored)
