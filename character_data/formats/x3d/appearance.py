"""A Shape's colour, gloss and texture."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from character_data.figure import Material
from character_data.formats.textures import Texture, read_texture, texture_from
from character_data.formats.x3d.scene import Node
from character_data.rotations import Floats

_WHITE = (1.0, 1.0, 1.0)
_BLACK = (0.0, 0.0, 0.0)
_TEXTURE_FIELDS = ("baseTexture", "diffuseTexture", "emissiveTexture")


@dataclass(frozen=True)
class Look:
    colour: tuple[float, ...] = (*_WHITE, 1.0)  # red, green, blue and opacity
    gloss: float = Material.gloss
    texture: bytes | None = None
    repeats: tuple[bool, bool] = (True, True)
    mapping: Node | None = None  # a TextureTransform

    def mapped(self, uvs: Floats) -> Floats:
        if node := self.mapping:
            centre = np.array(node.vector("center", (0.0, 0.0)))
            angle = node.number("rotation", 0.0) * node.document.radians_per_unit
            cosine, sine = math.cos(angle), math.sin(angle)
            moved = uvs + node.vector("translation", (0.0, 0.0)) + centre
            turned = moved @ np.array([[cosine, sine], [-sine, cosine]])
            uvs = turned * node.vector("scale", (1.0, 1.0)) - centre
        return np.where(self.repeats, uvs, np.clip(uvs, 0.0, 1.0))


class Looks:
    """Reads each Appearance and each picture once."""

    def __init__(self) -> None:
        self._looks: dict[Node | None, Look] = {None: Look()}
        self._textures: dict[object, Texture | None] = {}

    def of(self, shape: Node) -> Look:
        appearance = shape.node("appearance")
        if appearance and appearance not in self._looks:
            self._looks[appearance] = self._read(appearance)
        return self._looks[appearance]

    def _read(self, appearance: Node) -> Look:
        material = appearance.node("material")
        picture = appearance.node("texture") or (material and material.node(*_TEXTURE_FIELDS))
        if picture and picture.kind == "MultiTexture":
            picture = picture.node("texture")
        texture = self._texture(picture) if picture else None
        colour, gloss = _surface(material, coloured_texture=bool(texture and not texture.grey))
        opacity = 1.0 - material.number("transparency", 0.0) if material else 1.0
        if not (picture and texture):
            return Look((*colour, opacity), gloss)
        repeats = picture.flag("repeatS", True), picture.flag("repeatT", True)
        mapping = appearance.node("textureTransform")
        return Look((*colour, opacity), gloss, texture.file, repeats, mapping)

    def _texture(self, node: Node) -> Texture | None:
        pixels = node.kind == "PixelTexture"
        key = node if pixels else (node.document, node.strings("url"))
        if key not in self._textures:
            self._textures[key] = _pixel_texture(node) if pixels else _image_texture(node)
        return self._textures[key]


def _surface(material: Node | None, coloured_texture: bool) -> tuple[tuple[float, ...], float]:
    if material is None:
        return _WHITE, Material.gloss
    if material.kind == "UnlitMaterial":
        return material.vector("emissiveColor", _WHITE), 0.0
    if material.kind == "PhysicalMaterial":
        smoothness = 1.0 - material.number("roughness", 1.0)
        return material.vector("baseColor", _WHITE), min(max(smoothness, 0.0), 1.0)
    shine = max(material.vector("specularColor", _BLACK)) * material.number("shininess", 0.2)
    gloss = round(math.sqrt(min(shine, 1.0)), 2) if shine > 0 else Material.gloss
    if coloured_texture:  # it replaces the diffuse colour, and files are made for that
        return _WHITE, gloss
    diffuse = material.vector("diffuseColor", (0.8, 0.8, 0.8))
    glow = material.vector("emissiveColor", _BLACK)
    return tuple(lit + own for lit, own in zip(diffuse, glow, strict=True)), gloss


def _image_texture(node: Node) -> Texture | None:
    source, urls = node.document.source, node.strings("url")
    for url in urls:
        data = source.linked(url, node.document.path)
        if data is not None and (texture := read_texture(data, source, node)):
            return texture
    if urls:
        node.warn(f"the texture {urls[0][:100]!r} is missing from this file's folder, or unusable")
    return None


def _pixel_texture(node: Node) -> Texture | None:
    numbers = node.integers("image")
    if len(numbers) < 3 or min(numbers[:3]) <= 0:
        return None
    width, height, channels = numbers[:3].tolist()
    if channels > 4 or len(numbers) != 3 + width * height:
        node.warn(f"a PixelTexture of {width} by {height} has {len(numbers) - 3} pixels")
        return None
    pixels = (numbers[3:, None] >> 8 * np.arange(channels)[::-1]).astype(np.uint8)
    rows = pixels.reshape(height, -1)[::-1]
    mode = ("L", "LA", "RGB", "RGBA")[channels - 1]
    return texture_from(Image.frombytes(mode, (width, height), rows.tobytes()))
