"""Fuzzes a door through to the hub and its stations, in this process, with no socket.

`python -m tests.network_layer.fuzzing.fuzz codecs|wire|relay|osc|dis -max_total_time=120`

The other arguments go to libFuzzer. An input that fails is written to the current folder.
"""

import logging
import math
import random
import sys
import tempfile
from pathlib import Path

import msgpack

from tests.network_layer.fuzzing import doors, hubs

TARGETS = {
    "codecs": (hubs.check_codecs, hubs.CODEC_SEEDS),
    "wire": (hubs.check_wire, hubs.WIRE_SEEDS),
    "relay": (hubs.check_relay, hubs.RELAY_SEEDS),
    "osc": (doors.check_osc, doors.OSC_SEEDS),
    "dis": (doors.check_dis, doors.DIS_SEEDS),
}
_ODD_VALUES = (
    *(0, 1, 2, -1, 255, 65535, 2**31, 2**62, 2**64 - 1, 0.0, 1e-30, 999.0, 1e9, -1e9, 1e11, 1e300),
    *(math.inf, math.nan, None, True, False, "", "@", "@hall", "*", "ü" * 32, "x" * 64, "x" * 120),
    *(b"", b"\xff" * 7, b"\xff" * 16, b"\x7f" * 48, [], {}, [[]], {"": {}}, "x" * 1000),
)


class _Failing(logging.Handler):
    """A station's boundary catches a fault and logs it. Here that is a finding."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


def check(target, data):
    log, failing = logging.getLogger(), _Failing()
    log.addHandler(failing)
    try:
        TARGETS[target][0](data)
    finally:
        log.removeHandler(failing)
    for record in failing.records:
        raise AssertionError(record.getMessage()) from (record.exc_info or [0, None])[1]


def _mutate(data, most, seed):
    """Mostly a change that keeps the syntax, since blind ones seldom get past msgpack."""
    import atheris

    chance = random.Random(seed)
    try:
        script = msgpack.unpackb(data)
    except (ValueError, TypeError, msgpack.UnpackException):
        script = None
    if not (isinstance(script, list) and script) or chance.random() < 0.1:
        return atheris.Mutate(data, most)
    places, holders = [], [script]
    for holder in holders:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            holders += [holder[key]] * isinstance(holder[key], dict | list)
    if chance.random() < 0.2:
        others = msgpack.unpackb(chance.choice(TARGETS[sys.argv[1]][1]))
        script.insert(chance.randrange(len(script) + 1), chance.choice(others))
    for holder, key in chance.choices(places, k=chance.choice((1, 3, 6, 12))):
        old = holder[key]
        alike = [h[k] for h, k in places if type(h[k]) is type(old)]
        alike += [each for each in _ODD_VALUES if type(each) is type(old)] * 4
        new = chance.choice(alike if chance.random() < 0.8 and alike else _ODD_VALUES)
        if isinstance(old, bytes) and old and chance.random() < 0.6:
            new = atheris.Mutate(old, len(old))
        holder[key] = msgpack.unpackb(msgpack.packb(new))
    return msgpack.packb(script)[:most]


def main():
    import atheris

    target = sys.argv[1]
    for name, module in list(sys.modules.items()):
        if name.startswith(("network_layer", "pythonosc")):
            for holder in (module, *(v for v in vars(module).values() if isinstance(v, type))):
                for value in vars(holder).values():
                    if hasattr(value, "__code__") and value.__module__ == name:
                        atheris.instrument_func(value)
    logging.getLogger().setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as corpus:
        for number, data in enumerate(TARGETS[target][1]):
            Path(corpus, str(number)).write_bytes(data)
        arguments = [sys.argv[0], "-timeout=30", "-max_len=8000", *sys.argv[2:], corpus]
        mutator = {"custom_mutator": _mutate} if target in ("wire", "relay") else {}
        atheris.Setup(arguments, lambda data: check(target, data), **mutator)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
