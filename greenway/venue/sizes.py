"""Picture sizes as people write them."""

import re

SMALLEST_PX, LARGEST_PX = 64, 8192


def parse_size(text: str) -> tuple[int, int]:
    shape = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX\N{MULTIPLICATION SIGN}]\s*([0-9]{1,5})\s*", text)
    if not shape or not all(SMALLEST_PX <= int(side) <= LARGEST_PX for side in shape.groups()):
        raise ValueError(f"is not a size such as 1280x720, of {SMALLEST_PX} to {LARGEST_PX} a side")
    return int(shape[1]), int(shape[2])
