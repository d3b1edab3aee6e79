"""The cast as it travels. Modelling it takes seconds, which a restart must not wait for."""

from avatars_hanim import cast_figure
from character_data import pack_figure
from park_world.cache import cached

_CODE = ("avatars_hanim", "character_data")


def packed_cast_figure(name: str) -> bytes:
    return cached(f"cast-{name}", name, _CODE, lambda: pack_figure(cast_figure(name)))
