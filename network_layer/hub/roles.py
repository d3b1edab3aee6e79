"""What each role's token allows. Every role may read, and change what it owns."""

from dataclasses import dataclass

from network_layer.kinds import KEYBOARD
from network_layer.kinds.glimpses import GLIMPSE
from network_layer.kinds.riding import RIDER
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.voices import MICROPHONE
from network_layer.world.limits import MAX_ASSET_BYTES

_MB = 1024 * 1024


@dataclass(frozen=True)
class Rates:
    """Of one station, by TCP and again by UDP."""

    messages_per_s: float
    bytes_per_s: float
    stored_per_s: float = 20


STAFF_RATES = Rates(2000, 16 * _MB, 200)


@dataclass(frozen=True)
class Role:
    name: str
    rates: Rates = Rates(200, _MB / 4)
    creates: frozenset[str] = frozenset()
    upload_bytes: int = 0  # the largest that it may make
    stores: bool = True  # Otherwise its uploads only pass through the hub's memory.
    visits: bool = False  # pose the figures that are set aside for visitors
    operates: bool = False  # create any kind, change what the venue keeps, and lease any joint
    speaks: bool = False  # send voice
    sees_voices: bool = False  # be sent each voice's level
    maintains: bool = False  # tokens, the projectors' alignment and the log


ROLES = {
    role.name: role
    for role in (
        Role(
            "wall",
            creates=frozenset({GLIMPSE, KEYBOARD}),
            upload_bytes=_MB // 4,
            stores=False,
            sees_voices=True,
        ),
        Role("audio", Rates(1000, _MB), creates=frozenset({LISTENER, MICROPHONE}), speaks=True),
        Role("bike", Rates(400, 8 * _MB), creates=frozenset({RIDER}), upload_bytes=MAX_ASSET_BYTES),
        Role("visitor", upload_bytes=_MB // 4, stores=False, visits=True),
        Role("operator", STAFF_RATES, upload_bytes=MAX_ASSET_BYTES, operates=True),
        Role(
            "technician", STAFF_RATES, upload_bytes=MAX_ASSET_BYTES, operates=True, maintains=True
        ),
        Role(
            "director",
            Rates(20_000, 16 * _MB, 200),
            upload_bytes=MAX_ASSET_BYTES,
            operates=True,
            speaks=True,
        ),
    )
}
