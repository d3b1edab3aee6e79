"""Puts a venue's windows side by side, so that the tablet does not open on top of the wall."""

import os
from collections.abc import Sequence

Size = tuple[int, int]
Window = tuple[int, int, int, int]  # left, top, width, height

GAP_PX = 12
BARS_PX = 120  # room for the desktop's panel and a title bar


def desktop_size() -> Size | None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    try:
        pygame.display.init()
        return pygame.display.get_desktop_sizes()[0]
    except (pygame.error, IndexError):
        return None
    finally:
        pygame.display.quit()


def side_by_side(sizes: Sequence[Size], desktop: Size, *, may_shrink: bool) -> list[Window] | None:
    """A centred row, or None if it does not fit."""
    gaps = GAP_PX * (len(sizes) + 1)
    scale = min(
        1.0,
        (desktop[0] - gaps) / sum(width for width, _ in sizes),
        (desktop[1] - BARS_PX) / max(height for _, height in sizes),
    )
    if scale < (0.55 if may_shrink else 1.0):
        return None
    fitted = [(int(width * scale), int(height * scale)) for width, height in sizes]
    left = (desktop[0] - gaps - sum(width for width, _ in fitted)) // 2 + GAP_PX
    windows = []
    for width, height in fitted:
        windows.append((left, (desktop[1] - height) // 2, width, height))
        left += width + GAP_PX
    return windows
