"""Writes pictures and sound as H.264 and AAC. A file appears only when it can be played."""

import importlib
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from PIL.Image import Image

from audio_engine.blocks import RATE_HZ, Samples
from greenway.errors import GreenwayError, InputError

_BT709 = 1  # in FFmpeg's lists of matrices, primaries and transfer curves alike


def check_video(path: Path, size: tuple[int, int]) -> None:
    """Call it before drawing, which takes minutes."""
    _av()
    if path.suffix.lower() != ".mp4":
        raise InputError(f"{path}: a video's name must end in .mp4")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    if path.is_dir():
        raise InputError(f"{path} is a folder")
    if size[0] % 2 or size[1] % 2:
        raise InputError(f"--size is {size[0]}x{size[1]}, but a video's sides must be even")


class Mp4:
    """Picture `n` shows from sample `n * RATE_HZ / fps` on."""

    def __init__(self, path: Path, size: tuple[int, int], fps: int) -> None:
        self._av, self._path = _av(), path
        self._draft = path.with_name(f".{path.name}.new")
        self._faults = (OSError, self._av.FFmpegError)
        self.frames = self._samples = 0
        try:
            self._draft.touch()
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror}") from None
        self._file = self._av.open(str(self._draft), "w", "mp4", options={"movflags": "+faststart"})
        self._video = video = self._file.add_stream(
            "libx264", fps, options={"preset": "veryfast", "crf": "20"}
        )
        (video.width, video.height), video.pix_fmt = size, "yuv420p"
        codec = video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        self._audio = self._file.add_stream("aac", RATE_HZ, layout="stereo")
        self._audio.bit_rate = 160_000

    def add_picture(self, picture: Image) -> None:
        frame = self._av.VideoFrame.from_ndarray(np.asarray(picture.convert("RGB")), "rgb24")
        frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
        frame.pts, self.frames = self.frames, self.frames + 1
        self._encode(self._video, frame)

    def add_sound(self, samples: Samples) -> None:
        """`(frames, 2)`."""
        frame = self._av.AudioFrame.from_ndarray(np.ascontiguousarray(samples.T), "fltp", "stereo")
        frame.sample_rate, frame.time_base, frame.pts = RATE_HZ, Fraction(1, RATE_HZ), self._samples
        self._samples += len(samples)
        self._encode(self._audio, frame)

    def finish(self) -> None:
        self._encode(self._video, None)
        self._encode(self._audio, None)
        try:
            self._file.close()
            self._draft.replace(self._path)
        except self._faults as error:
            raise self._failure(error) from None

    def close(self) -> None:
        with suppress(*self._faults):
            self._file.close()
        self._draft.unlink(missing_ok=True)

    def _encode(self, stream: Any, frame: Any) -> None:
        try:
            self._file.mux(stream.encode(frame))
        except self._faults as error:
            raise self._failure(error) from None

    def _failure(self, error: Any) -> GreenwayError:
        return GreenwayError(f"{self._path} cannot be written: {error.strerror}")


def _av() -> Any:
    try:
        return importlib.import_module("av")
    except ImportError:
        raise InputError(
            "making a video needs PyAV, which is not installed: pip install 'greenway[video]'"
        ) from None
