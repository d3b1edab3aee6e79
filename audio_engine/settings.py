"""What a venue says about its sound."""

from dataclasses import dataclass
from pathlib import Path

OUTPUTS = ("auto", "device", "file")


class AudioError(ValueError):
    """The sound cannot go where it was asked to. The message says why."""


@dataclass(frozen=True)
class AudioSettings:
    output: str = "auto"  # a device whenever there is one, and otherwise the file
    device: str | None = None  # its name, or a part of it; None is the system's choice
    file: Path = Path("greenway.wav")
    volume: float = 0.8

    def __post_init__(self) -> None:
        if self.output not in OUTPUTS:
            raise AudioError(f'output is "{self.output[:40]}". Known: {", ".join(OUTPUTS)}.')
        if not 0 <= self.volume <= 1:
            raise AudioError(f"volume is {self.volume:g}. It must be from 0 to 1.")
