"""glTF materials, brought down to one texture and a colour for each vertex."""

from dataclasses import dataclass, field

import numpy as np

from character_data.figure import Material
from character_data.formats.gltf.accessors import Accessors
from character_data.formats.gltf.document import Item
from character_data.formats.source import FILE_BYTES
from character_data.formats.textures import read_texture, without_transparency
from character_data.rotations import Floats

CLAMP_TO_EDGE = 33071
_WHITE = (1.0, 1.0, 1.0, 1.0)


def srgb_from_linear(colours: Floats) -> Floats:
    rgb = np.clip(colours[:, :3], 0.0, 1.0)
    curved = np.where(rgb <= 0.0031308, rgb * 12.92, 1.055 * rgb ** (1 / 2.4) - 0.055)
    return np.column_stack([curved, colours[:, 3]])


def linear_from_srgb(colours: Floats) -> Floats:
    rgb = colours[:, :3]
    straight = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.column_stack([straight, colours[:, 3]])


@dataclass(frozen=True)
class Paint:
    material: Material = field(default_factory=Material)
    factor: Floats = field(default_factory=lambda: np.ones(4))
    opaque: bool = True
    use: Item | None = None  # how the material applies its texture

    def uv_attribute(self) -> str | None:
        if self.use is None:
            return None
        change = self.use.item("extensions", "KHR_texture_transform")
        return f"TEXCOORD_{change.count('texCoord', self.use.count('texCoord', 0))}"

    def mapped(self, uvs: Floats) -> Floats:
        """glTF counts from the picture's top, and a mesh from its bottom."""
        if self.use:
            change = self.use.item("extensions", "KHR_texture_transform")
            angle = change.number("rotation", 0.0)
            turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
            uvs = uvs * change.vector("scale", (1.0, 1.0)) @ turn + change.vector("offset", (0, 0))
            texture = self.use.follow("index", "textures")
            if "sampler" in texture:
                sampler = texture.follow("sampler", "samplers")
                clamped = [sampler.count(key, 0) == CLAMP_TO_EDGE for key in ("wrapS", "wrapT")]
                uvs = np.where(clamped, np.clip(uvs, 0.0, 1.0), uvs)
        return np.column_stack([uvs[:, 0], 1.0 - uvs[:, 1]])


class Paints:
    def __init__(self, accessors: Accessors) -> None:
        self._accessors = accessors
        self._pictures: dict[tuple[Item, bool], bytes | None] = {}

    def of(self, primitive: Item) -> Paint:
        if "material" not in primitive:
            return Paint()
        material = primitive.follow("material", "materials")
        model, colour = material.item("pbrMetallicRoughness"), "baseColor"
        gloss = 1.0 - model.number("roughnessFactor", 1.0)
        if (older := material.item("extensions", "KHR_materials_pbrSpecularGlossiness")).fields:
            model, colour, gloss = older, "diffuse", older.number("glossinessFactor", 1.0) / 2
        opaque = material.get("alphaMode", "OPAQUE") == "OPAQUE"
        use = model.item(f"{colour}Texture")
        picture = self._picture(use.follow("index", "textures"), opaque) if use.fields else None
        return Paint(
            Material(
                picture, round(min(max(gloss, 0.0), 1.0), 4), material.get("doubleSided", False)
            ),
            model.vector(f"{colour}Factor", _WHITE),
            opaque,
            use if picture else None,
        )

    def _picture(self, texture: Item, opaque: bool) -> bytes | None:
        holder = texture if "source" in texture else texture.item("extensions", "EXT_texture_webp")
        if "source" not in holder:
            texture.warn("a texture is left out: it has no PNG, JPEG or WebP picture")
            return None
        image = holder.follow("source", "images")
        if (image, opaque) not in self._pictures:
            file = self._file(image)
            self._pictures[image, opaque] = without_transparency(file) if file and opaque else file
        return self._pictures[image, opaque]

    def _file(self, image: Item) -> bytes | None:
        source, uri = image.document.source, image.get("uri", "")
        data = source.linked(uri, source.path) if uri else bytes(self._accessors.view(image))
        if data is None:
            image.warn(f"the texture {uri[:100]!r} is missing from this file's folder")
            return None
        source.spend(FILE_BYTES, len(data) // 8, image)  # many images can share one view
        texture = read_texture(data, source, image)
        return texture.file if texture else None
