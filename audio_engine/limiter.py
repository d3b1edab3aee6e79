"""Keeps the mix under a ceiling without clipping it, by looking one block ahead."""

import numpy as np

from audio_engine.blocks import BLOCK_FRAMES, BLOCK_S, CHANNELS, Samples, ramp

CEILING = 0.89  # -1 dB
_RECOVERY_PER_S = 1.5


class Limiter:
    def __init__(self) -> None:
        self._waiting: Samples = np.zeros((BLOCK_FRAMES, CHANNELS), np.float32)
        self._waiting_allows = self._gain = 1.0

    def limit(self, block: Samples) -> Samples:
        """Gives the block before this one, by whose end the gain is low enough for this one."""
        allows = CEILING / max(float(np.abs(block).max()), CEILING)
        gain = min(allows, self._waiting_allows, self._gain + _RECOVERY_PER_S * BLOCK_S)
        limited = self._waiting * ramp(self._gain, gain)[:, None]
        self._waiting, self._waiting_allows, self._gain = block, allows, gain
        return limited
