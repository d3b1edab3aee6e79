"""Visitors' names. Nobody types one, so none is rude and none says who they are."""

import random
from collections.abc import Collection

# Two open syllables, which a child of any language can say. They are listed, since syllables put
# together by chance are rude in some language sooner or later.
NAMES = (
    *("Bibi", "Bino", "Boni", "Dani", "Didi", "Dino", "Dori", "Fela", "Fino", "Gabi", "Gigi"),
    *("Hana", "Hiro", "Jojo", "Juno", "Kami", "Kari", "Keni", "Kimi", "Kira", "Lani", "Leni"),
    *("Lili", "Lilo", "Lina", "Lumi", "Luna", "Mali", "Mika", "Milo", "Mina", "Mira", "Nala"),
    *("Nami", "Nico", "Nilo", "Nina", "Nori", "Nuri", "Remi", "Rika", "Rina", "Romi", "Rumi"),
    *("Sami", "Sana", "Sora", "Tala", "Tami", "Tavi", "Timo", "Tino", "Tobi", "Tomi", "Vito"),
    *("Vivi", "Yara", "Yuki", "Yuna", "Zara", "Zeno", "Zuri"),
)


def fresh_name(chance: random.Random, taken: Collection[str]) -> str:
    """One that nobody in sight has. In a great crowd it gets a number."""
    if free := [name for name in NAMES if name not in taken]:
        return chance.choice(free)
    return f"{chance.choice(NAMES)} {chance.randrange(2, 100)}"
