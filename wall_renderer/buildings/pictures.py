"""The paintings' pictures on the GPU, each no finer than the nearest eye can tell."""

import math
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor

from PIL import Image

from wall_renderer.buildings.store import Picture, mipmaps, pixels_of
from wall_renderer.gpu.api import gl
from wall_renderer.gpu.programs import Unit
from wall_renderer.gpu.textures import filter_mipmaps

PIXELS_A_FRAME = 250_000
SHARPEN = {False: 0.6, True: 1.1}  # more where mipmaps blend


class Pictures:
    """A thumbnail shows until a thread has read more, and that has gone up a strip at a time."""

    def __init__(self, *, fine: bool) -> None:
        self._fine = fine
        self._held: dict[
            Picture, tuple[int, int]
        ] = {}  # a texture, and the mipmap that it starts at
        self._wanted: list[tuple[Picture, int]] = []
        self._reader = ThreadPoolExecutor(1, "pictures")
        self._reading: tuple[Picture, int, Future[list[Image.Image]]] | None = None
        self._uploading: Iterator[int] = iter(())

    def set_fine(self, fine: bool) -> None:
        self._fine = fine
        for picture in self._held:
            self.bind(picture)
            filter_mipmaps(fine=fine, sharpen=SHARPEN[fine])

    def bind(self, picture: Picture) -> None:
        if picture not in self._held:
            small = Image.frombytes(
                "RGBa", picture.thumbnail.shape[1::-1], picture.thumbnail.tobytes()
            )
            sum(self._upload(picture, _thumbnail_level(picture), list(mipmaps(small))))
        _bind(self._held[picture][0])

    def want(self, sides_px: Mapping[Picture, float]) -> None:
        """How large each may soon look. The others are let go."""
        self._wanted = []
        for picture in sorted(sides_px, key=sides_px.__getitem__):
            shrink = math.sqrt(math.prod(picture.size)) / max(sides_px[picture], 1.0)
            # Every other mipmap, so that a picture is read only twice as a rider comes up to it.
            level = max(math.floor(math.log2(shrink) / 2) * 2, 0)
            held = self._held[picture][1] if picture in self._held else _thumbnail_level(picture)
            if level < held:
                self._wanted.append((picture, level))
            elif shrink > 7 * 2**held and held < _thumbnail_level(picture):
                self._wanted.insert(0, (picture, min(level, _thumbnail_level(picture))))
        for picture in self._held.keys() - sides_px.keys():
            if self._held[picture][1] < _thumbnail_level(picture):
                gl.glDeleteTextures([self._held.pop(picture)[0]])

    def load(self, *, wait: bool) -> None:
        """A frame's share of what is wanted, or all of it."""
        budget = math.inf if wait else PIXELS_A_FRAME
        while budget > 0:
            if (sent := next(self._uploading, None)) is not None:
                budget -= sent
            elif self._reading and (wait or self._reading[2].done()):
                (picture, level, future), self._reading = self._reading, None
                self._uploading = self._upload(picture, level, future.result())
            elif self._wanted and not self._reading:
                picture, level = self._wanted.pop()
                if picture not in self._held or self._held[picture][1] != level:
                    self._reading = picture, level, self._reader.submit(_read, picture, level)
            else:
                return

    def _upload(self, picture: Picture, first: int, levels: list[Image.Image]) -> Iterator[int]:
        """Yields how many pixels each step sent."""
        texture = int(gl.glGenTextures(1))
        layout = (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        _bind(texture)
        filter_mipmaps(fine=self._fine, sharpen=SHARPEN[self._fine])
        for level, image in enumerate(levels):
            gl.glTexImage2D(gl.GL_TEXTURE_2D, level, gl.GL_RGBA8, *image.size, 0, *layout, None)
        for level, image in enumerate(levels):
            width, step = image.width, max(PIXELS_A_FRAME // image.width, 1)
            for top in range(0, image.height, step):
                rows = min(step, image.height - top)
                strip = pixels_of(image.crop((0, top, width, top + rows)))
                _bind(texture)
                gl.glTexSubImage2D(gl.GL_TEXTURE_2D, level, 0, top, width, rows, *layout, strip)
                yield width * rows
        if picture in self._held:
            gl.glDeleteTextures([self._held[picture][0]])
        self._held[picture] = texture, first


def _bind(texture: int) -> None:
    gl.glActiveTexture(gl.GL_TEXTURE0 + Unit.IMAGE)
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)


def _thumbnail_level(picture: Picture) -> int:
    return max(picture.size).bit_length() - int(max(picture.thumbnail.shape[:2])).bit_length()


def _read(picture: Picture, level: int) -> list[Image.Image]:
    return list(mipmaps(picture.read(), level))
