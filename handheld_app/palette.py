"""The tablet's colours, as red, green, blue and opacity from 0 to 1."""

import re

Rgba = tuple[float, float, float, float]


def rgba(code: str, opacity: float = 1.0) -> Rgba:
    """From "#rrggbb". Anything else, such as the colour of a station that is offline, is grey."""
    red, green, blue = bytes.fromhex(
        code[1:] if re.fullmatch("#[0-9a-fA-F]{6}", code) else "a5a098"
    )
    return (red / 255, green / 255, blue / 255, opacity)


def faded(colour: Rgba, opacity: float) -> Rgba:
    return (*colour[:3], opacity)


def lettering_on(colour: Rgba) -> Rgba:
    """Ink or white, whichever is easier to read."""
    red, green, blue, _ = colour
    return INK if 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 > 0.2 else WHITE


WHITE = rgba("#ffffff")
PAPER = rgba("#fffdf7")
WELL = rgba("#f4ecda")  # a button or a tile on paper
CREAM = rgba("#fbf0d9")
STONE = rgba("#e8d9bd")
INK = rgba("#1c2f3a")
SOFT_INK = rgba("#566870")
SHADOW = rgba("#5a4020", 0.2)
TEAL = rgba("#1f837f")
MINT = rgba("#cdeae4")  # what is chosen, beside a main action in teal
CORAL = rgba("#c8432f")
GOLD = rgba("#fac748")
ORANGE = rgba("#f58a2a")

SKY = rgba("#bfe3f2")
FAR_HILL = rgba("#dfe8c2")
NEAR_HILL = rgba("#cfe0a4")
GRASS = rgba("#9cc663")
LEAF = rgba("#4f9447")
BLOSSOM = rgba("#f7b1c4")
GRAVEL = rgba("#ecd2a4")
PAVING = rgba("#f1dfc0")
SAND = rgba("#eedbaa")
WATER = rgba("#63bfd0")
TERRACOTTA = rgba("#d07f5a")
PORTRAIT_BACKDROPS = tuple(map(rgba, ("#fde3a7", "#cdeae4", "#fbd5cf", "#dcecbc", "#ded7f3")))
