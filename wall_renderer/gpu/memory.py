"""A software driver keeps its textures in the program's own memory, so that has to be tidy."""

import ctypes
import platform

LARGE_BYTES, SPARE_BYTES = 1 << 21, 1 << 26
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # from malloc.h


def return_large_blocks() -> None:
    """Left to itself, glibc holds on to the room of every picture that has been let go.

    It still keeps some to spare, which each frame's small blocks reuse.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(_TRIM_THRESHOLD, SPARE_BYTES)
