"""Writes files whole, with errors for users. A record is versioned JSON, for its owner alone."""

import json
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

from character_data.saving import write_whole
from greenway.errors import InputError
from network_layer.wire.fields import WireError, codec_for

FORMAT_VERSION = 1
MAX_FILE_BYTES = 2**20

Record = TypeVar("Record")


def write_file(path: Path, content: bytes, *, private: bool = False) -> None:
    try:
        write_whole(path, content, private=private)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def write_record(path: Path, what: str, record: Any) -> None:
    kind: type = type(record)
    values = dict(zip(get_type_hints(kind), codec_for(kind).write(record), strict=True))
    stored = {"greenway": what, "version": FORMAT_VERSION, **values}
    write_file(
        path, json.dumps(stored, indent=1, ensure_ascii=False).encode() + b"\n", private=True
    )


def read_record(path: Path, what: str, kind: type[Record]) -> Record:
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(MAX_FILE_BYTES))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{path} is cut short or damaged, or is no {what}") from None
    if not isinstance(stored, dict) or stored.get("greenway") != what:
        raise InputError(f"{path} is no {what}")
    if type(version := stored.get("version")) is int and version > FORMAT_VERSION:
        raise InputError(f"{path} has format version {version}: upgrade Greenway")
    codec = codec_for(cast(type, kind))
    try:
        record: Record = codec.read([stored[name] for name in get_type_hints(kind)])
    except KeyError as error:
        raise InputError(f"{path} is damaged: {error.args[0]} is missing") from None
    except WireError as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return record
