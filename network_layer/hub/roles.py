"""What each role's token allows. Every role may read, and change what it owns."""

from dataclasses import dataclass

from network_layer.kinds import KEYBOARD
from network_layer.kinds.riding import RIDER
from network_layer.kinds.sounds import LISTENER
from network_layer.kinds.voices import MICROPHONE
from network_layer.world.limits import MAX_ASSET_BYTES


@dataclass(frozen=True)
class Role:
    name: str
    creates: frozenset[str] = frozenset()
    upload_bytes: int = 0  # the largest that it may make
    visits: bool = False  # pose the figures that are set aside for visitors
    operates: bool = False  # create any kind, change what the venue keeps, and lease any joint
    speaks: bool = False  # send voice
    sees_voices: bool = False  # be sent each voice's level
    maintains: bool = False  # tokens, restarts, the projectors' alignment and the log


ROLES = {
    role.name: role
    for role in (
        Role("wall", creates=frozenset({KEYBOARD}), sees_voices=True),
        Role("audio", creates=frozenset({LISTENER, MICROPHONE}), speaks=True),
        Role("bike", creates=frozenset({RIDER}), upload_bytes=MAX_ASSET_BYTES),
        Role("visitor", upload_bytes=256 * 1024, visits=True),
        Role("operator", upload_bytes=MAX_ASSET_BYTES, operates=True),
        Role("technician", upload_bytes=MAX_ASSET_BYTES, operates=True, maintains=True),
        Role("director", upload_bytes=MAX_ASSET_BYTES, operates=True),
    )
}
