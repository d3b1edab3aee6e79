"""Everything that makes one cast member differ from another."""

from collections.abc import Callable
from dataclasses import dataclass

from avatars_hanim.cast.body import Body, Build
from avatars_hanim.cast.clothes.legwear import Legwear
from avatars_hanim.cast.clothes.shoes import Shoes
from avatars_hanim.cast.clothes.tops import Top
from avatars_hanim.cast.head.skull import Face, Head
from avatars_hanim.modelling.part import Part


@dataclass(frozen=True)
class Look:
    height_m: float  # to the top of the scalp, as if standing
    build: Build
    skin: int
    face: Face
    top: Top
    legwear: Legwear
    shoes: Shoes
    on_head: tuple[Callable[[Head], list[Part]], ...] = ()  # hair, a beard, a hat, glasses
    on_body: tuple[Callable[[Body], list[Part]], ...] = ()  # collars, pockets, bags
    gloves: int | None = None
    wheelchair: int | None = None  # the colour of its frame
