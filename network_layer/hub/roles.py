"""What each role's token allows. Every role may read, and change what it owns."""

from dataclasses import dataclass

from network_layer.kinds import KEYBOARD, RIDER


@dataclass(frozen=True)
class Role:
    name: str
    creates: frozenset[str] = frozenset()
    uploads: bool = False
    operates: bool = False  # create any kind, change what the venue keeps, and lease any joint


ROLES = {
    role.name: role
    for role in (
        Role("wall", creates=frozenset({KEYBOARD})),
        Role("audio"),
        Role("bike", creates=frozenset({RIDER}), uploads=True),
        Role("operator", uploads=True, operates=True),
        Role("director", uploads=True, operates=True),
    )
}
