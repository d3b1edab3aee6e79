"""Datagrams to messages, and back. python-osc reads a message once it is seen to be safe."""

from typing import Any, NamedTuple

from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import OscMessageBuilder
from pythonosc.parsing.osc_types import IMMEDIATELY, get_date

MAX_PACKET_BYTES = 16_384
MAX_ADDRESS_BYTES = 256
MAX_ARGUMENTS = 128
MAX_DEPTH = 8
_BUNDLE = b"#bundle\0"
_TAGS = b"ifsbhdtrmTFN[]"
# python-osc skips a tag that it does not know, but not its data. These have twins that it knows.
_TWINS = bytes.maketrans(b"SI", b"sN")
_INVALID = "a packet is not valid OSC"


class Message(NamedTuple):
    address: str
    values: tuple[Any, ...]
    due_s: float = 0.0  # UTC; 0 for at once


def read_packet(packet: bytes) -> list[Message]:
    """In their order. Raises ValueError, and nothing else."""
    if len(packet) > MAX_PACKET_BYTES:
        raise ValueError(f"a packet has {MAX_PACKET_BYTES:,} bytes at most")
    return _messages(packet, 0.0, 0)


def write_message(address: str, *values: int | float | str) -> bytes:
    builder = OscMessageBuilder(address)
    for value in values:
        builder.add_arg(value.replace("\0", " ") if isinstance(value, str) else value)
    return builder.build().dgram


def _messages(packet: bytes, due_s: float, depth: int) -> list[Message]:
    """python-osc trusts a bundle's sizes, and a negative one makes it loop for ever."""
    if not packet.startswith(_BUNDLE):
        return [_message(packet, due_s)]
    if len(packet) < 16:
        raise ValueError(_INVALID)
    if depth >= MAX_DEPTH:
        raise ValueError(f"bundles may be nested {MAX_DEPTH} deep at most")
    if (dated_s := get_date(packet, len(_BUNDLE))[0]) != IMMEDIATELY:
        due_s = max(due_s, dated_s)
    messages, start = [], 16
    while start < len(packet):
        end = start + 4 + int.from_bytes(packet[start : start + 4], "big")
        if end > len(packet):
            raise ValueError(_INVALID)
        messages += _messages(packet[start + 4 : end], due_s, depth + 1)
        start = end
    return messages


def _message(packet: bytes, due_s: float) -> Message:
    if not packet.startswith(b"/") or (length := packet.find(b"\0")) < 0:
        raise ValueError(_INVALID)
    if length > MAX_ADDRESS_BYTES:
        raise ValueError(f"an address has {MAX_ADDRESS_BYTES} bytes at most")
    start = length // 4 * 4 + 4
    tags = packet[start:].partition(b"\0")[0].translate(_TWINS)
    if start < len(packet) and not tags.startswith(b","):
        raise ValueError(_INVALID)
    if len(tags) > 1 + MAX_ARGUMENTS:
        raise ValueError(f"a message has {MAX_ARGUMENTS} arguments at most")
    if unknown := tags[1:].translate(None, _TAGS):
        raise ValueError(f"the type tag {chr(unknown[0])!a} is not understood")
    try:
        message = OscMessage(packet[:start] + tags + packet[start + len(tags) :])
    except Exception:  # python-osc raises errors of several unrelated kinds
        raise ValueError(_INVALID) from None
    return Message(message.address, tuple(message.params), due_s)
