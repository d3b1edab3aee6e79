"""The one palette of the park. Shaders see each colour as a constant of the same name."""

from enum import Enum

Rgb = tuple[float, float, float]


class Colour(Enum):
    SKY_HIGH = 0x3F8FDD
    SKY_LOW = 0x9CD2F0
    HAZE = 0xD5E6EA
    CLOUD = 0xFFFAF0
    CLOUD_SHADE = 0xB9C8E4

    GRASS = 0x7DB046
    GRASS_DRY = 0xB4C455
    GRASS_LUSH = 0x4F9447
    GRAVEL = 0xE6C694
    SAND = 0xEEDBAA
    SHALLOWS = 0x63C9BE
    DEEP_WATER = 0x1F7FA6
    FAR_HILLS = 0x3F7F66
    MOUNTAIN = 0x4C5E96

    LEAF = 0x62A23E
    LEAF_LIGHT = 0xA9CB4B
    LEAF_DARK = 0x2E7350
    BLOSSOM = 0xF7B1C4
    AMBER = 0xF0A032
    RUST = 0xD9602F
    BARK = 0x7A5540
    WOOD = 0xBC8650

    CREAM = 0xFBF0D9
    STONE = 0xDFCDB0
    ROCK = 0xA5A098
    TERRACOTTA = 0xD07F5A
    TEAL = 0x2E9C98
    IRON = 0x294650
    CORAL = 0xEC5F52
    GOLD = 0xFAC748
    LAVENDER = 0x9A82D8
    INK = 0x1C2F3A

    @property
    def bytes(self) -> tuple[int, int, int]:
        return (self.value >> 16, self.value >> 8 & 255, self.value & 255)

    @property
    def rgb(self) -> Rgb:
        red, green, blue = self.bytes
        return (red / 255, green / 255, blue / 255)
