"""The compact form in which a figure is stored, and travels under its content hash.

The magic word and a version byte, then a zlib stream of one msgpack map. Arrays are raw
little-endian bytes. Readers skip keys that they do not know, so the map can grow.
"""

import zlib
from typing import Any, TypeVar

import msgpack
import numpy as np
from numpy.typing import NDArray

from character_data.figure import INFLUENCES, Displacer, Figure, FigureError, Material, Mesh, Site
from character_data.limits import JointLimits
from character_data.skeleton import Skeleton

MAGIC = b"GWFIG"
VERSION = 1
MAX_PACKED_BYTES = 32 * 2**20
MAX_UNPACKED_BYTES = 128 * 2**20
MAX_NAME_LENGTH = 200
MAX_PARTS = 4096  # meshes, sites, or one mesh's displacers
MAX_EXTENT_M = 10_000.0
MAX_TEXTURE_PX = 8192
_NAME_RULE = f"printable text of at most {MAX_NAME_LENGTH} characters"
_IMAGE_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")
_JPEG_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}

Value = TypeVar("Value")


def pack_figure(figure: Figure) -> bytes:
    """Equal figures give equal bytes."""
    skeleton = figure.skeleton
    textures = list(dict.fromkeys(filter(None, (mesh.material.texture for mesh in figure.meshes))))
    record: dict[str, Any] = {
        "name": figure.name,
        "joints": skeleton.names,
        "parents": _raw(skeleton.parents, "<i2"),
        "centres": _raw(skeleton.centres, "<f8"),
        "textures": textures,
        "meshes": [_mesh_record(mesh, textures) for mesh in figure.meshes],
        "sites": [
            {"name": site.name, "joint": site.joint, "position": _raw(site.position, "<f8")}
            for site in figure.sites
        ],
    }
    if skeleton.limits:
        record["limits"] = {
            key: _raw(getattr(skeleton.limits, key), "<f8") for key in ("low", "high", "frames")
        }
    body = msgpack.packb(record)
    packed = MAGIC + bytes([VERSION]) + zlib.compress(body, 6)
    if len(packed) > MAX_PACKED_BYTES or len(body) > MAX_UNPACKED_BYTES:
        raise FigureError(
            f"{figure.name} packs to {len(packed) / 2**20:.0f} MB ({len(body) / 2**20:.0f} MB "
            f"unpacked); the limits are {MAX_PACKED_BYTES >> 20} and {MAX_UNPACKED_BYTES >> 20} MB"
        )
    return packed


def _raw(values: Any, dtype: str) -> bytes:
    return np.asarray(values, dtype=dtype).tobytes()


def _mesh_record(mesh: Mesh, textures: list[bytes]) -> dict[str, Any]:
    record: dict[str, Any] = {
        "positions": _raw(mesh.positions, "<f4"),
        "normals": _raw(mesh.normals, "<f4"),
        "colours": _raw(mesh.colours, "u1"),
        "joints": _raw(mesh.joints, "<u2"),
        "weights": _raw(mesh.weights, "<f4"),
        "triangles": _raw(mesh.triangles, "<u4"),
        "gloss": float(mesh.material.gloss),
        "two_sided": bool(mesh.material.two_sided),
        "displacers": [
            {
                "name": displacer.name,
                "vertices": _raw(displacer.vertices, "<u4"),
                "offsets": _raw(displacer.offsets, "<f4"),
            }
            for displacer in mesh.displacers
        ],
    }
    if mesh.uvs is not None:
        record["uvs"] = _raw(mesh.uvs, "<f4")
    if mesh.material.texture:
        record["texture"] = textures.index(mesh.material.texture)
    return record


def unpack_figure(data: bytes) -> Figure:
    """Safe on bytes from anyone: what it returns can be posed and drawn."""
    try:
        return _figure(_Record(_decode(data), "figure"))
    except (ValueError, zlib.error, msgpack.UnpackException) as error:
        raise FigureError(f"packed figure: {str(error) or 'its contents are damaged'}") from None


def _decode(data: bytes) -> object:
    if len(data) > MAX_PACKED_BYTES:
        raise ValueError(f"it is over the limit of {MAX_PACKED_BYTES >> 20} MB")
    if len(data) <= len(MAGIC) or not data.startswith(MAGIC):
        raise ValueError(f"it does not start with {MAGIC.decode()}")
    if data[len(MAGIC)] != VERSION:
        raise ValueError(f"it has version {data[len(MAGIC)]}, and this program reads {VERSION}")
    stream = zlib.decompressobj()
    body = stream.decompress(data[len(MAGIC) + 1 :], MAX_UNPACKED_BYTES)
    if stream.unconsumed_tail or len(body) == MAX_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB")
    if not stream.eof:
        raise ValueError("it is cut off")
    containers = 0

    def counted(container: Value) -> Value:
        # An empty list is one byte packed and fifty-six in memory.
        nonlocal containers
        containers += 1
        if containers > 16 * MAX_PARTS:
            raise ValueError("it has too many parts")
        return container

    return msgpack.unpackb(
        body, max_array_len=MAX_PARTS, max_map_len=64, list_hook=counted, object_hook=counted
    )


def _is_name(text: str) -> bool:
    return len(text) <= MAX_NAME_LENGTH and text.isprintable()


class _Record:
    """One msgpack map, whose getters check what they return."""

    def __init__(self, fields: object, path: str) -> None:
        if not isinstance(fields, dict):
            raise ValueError(f"{path} is not a map")
        self.fields = fields
        self.path = path

    def get(self, key: str, kind: type[Value]) -> Value:
        value = self.fields.get(key)
        if not isinstance(value, kind):
            raise ValueError(f"{self.path}.{key} is missing or not of type {kind.__name__}")
        if isinstance(value, str) and not _is_name(value):
            raise ValueError(f"{self.path}.{key} is not {_NAME_RULE}")
        return value

    def records(self, key: str) -> list["_Record"]:
        items = self.get(key, list) if key in self.fields else []
        return [_Record(item, f"{self.path}.{key}[{n}]") for n, item in enumerate(items)]

    def array(
        self, key: str, dtype: str, shape: tuple[int, ...], below: float = MAX_EXTENT_M
    ) -> NDArray[Any]:
        try:
            values = np.frombuffer(self.get(key, bytes), dtype).reshape(shape)
        except ValueError:
            raise ValueError(f"{self.path}.{key} is missing or has the wrong size") from None
        # Written so that NaN fails too.
        if values.size and not (values.min() > -MAX_EXTENT_M and values.max() < below):
            raise ValueError(f"{self.path}.{key} holds a value that is out of range")
        return values.copy()


def _figure(record: _Record) -> Figure:
    names = record.get("joints", list)
    if not all(isinstance(name, str) and name and _is_name(name) for name in names):
        raise ValueError(f"a joint's name is not {_NAME_RULE}")
    count = len(names)
    skeleton = Skeleton(
        tuple(names),
        record.array("parents", "<i2", (count,)).astype(np.intp),
        record.array("centres", "<f8", (count, 3)),
        _limits(_Record(record.fields["limits"], "limits"), count)
        if "limits" in record.fields
        else None,
    )
    textures = record.get("textures", list)
    if not all(isinstance(file, bytes) and file.startswith(_IMAGE_SIGNATURES) for file in textures):
        raise ValueError("a texture is neither PNG nor JPEG")
    if any(_longer_side_px(file) > MAX_TEXTURE_PX for file in textures):
        raise ValueError(f"a texture is over {MAX_TEXTURE_PX} pixels a side")
    meshes = tuple(_mesh(mesh, count, textures) for mesh in record.records("meshes"))
    sites = tuple(_site(site, skeleton) for site in record.records("sites"))
    return Figure(record.get("name", str), skeleton, meshes, sites)


def _longer_side_px(file: bytes) -> int:
    """From a PNG's or JPEG's header, since the tablet has no Pillow to ask before it decodes."""
    if file.startswith(b"\x89PNG"):
        return max(int.from_bytes(file[16:20]), int.from_bytes(file[20:24]))
    at = 2
    while at + 9 <= len(file) and file[at] == 0xFF:
        if file[at + 1] in _JPEG_FRAME_MARKERS:
            return max(int.from_bytes(file[at + 5 : at + 7]), int.from_bytes(file[at + 7 : at + 9]))
        at += 1 if file[at + 1] == 0xFF else 2 + int.from_bytes(file[at + 2 : at + 4])
    return 0


def _limits(record: _Record, joints: int) -> JointLimits:
    low, high = (record.array(key, "<f8", (joints, 3)) for key in ("low", "high"))
    frames = record.array("frames", "<f8", (joints, 4))
    if np.any(low > high) or not np.allclose(np.linalg.norm(frames, axis=-1), 1.0, atol=1e-3):
        raise ValueError("a joint's limits are crossed, or their frame is not a rotation")
    return JointLimits(low, high, frames)


def _site(record: _Record, skeleton: Skeleton) -> Site:
    joint = record.get("joint", str)
    if joint not in skeleton.index:
        raise ValueError(f"{record.path} is on {joint!r}, which is not a joint of the figure")
    x, y, z = record.array("position", "<f8", (3,)).tolist()
    return Site(record.get("name", str), joint, (x, y, z))


def _mesh(record: _Record, joints: int, textures: list[bytes]) -> Mesh:
    positions = record.array("positions", "<f4", (-1, 3))
    count = len(positions)
    weights = record.array("weights", "<f4", (count, INFLUENCES))
    if np.any(weights < -1e-4) or not np.allclose(weights.sum(axis=1), 1.0, atol=0.01):
        raise ValueError(f"{record.path}.weights do not sum to one at every vertex")
    return Mesh(
        positions=positions,
        normals=record.array("normals", "<f4", (count, 3)),
        colours=record.array("colours", "u1", (count, 4)),
        joints=record.array("joints", "<u2", (count, INFLUENCES), below=joints),
        weights=weights,
        triangles=record.array("triangles", "<u4", (-1, 3), below=count),
        uvs=record.array("uvs", "<f4", (count, 2)) if "uvs" in record.fields else None,
        material=_material(record, textures),
        displacers=tuple(_displacer(item, count) for item in record.records("displacers")),
    )


def _material(record: _Record, textures: list[bytes]) -> Material:
    texture = None
    if "texture" in record.fields:
        if record.get("texture", int) not in range(len(textures)):
            raise ValueError(f"{record.path}.texture is not one of the figure's textures")
        texture = textures[record.get("texture", int)]
    gloss = record.get("gloss", float)
    if not 0.0 <= gloss <= 1.0:
        raise ValueError(f"{record.path}.gloss is not from 0 to 1")
    return Material(texture, gloss, record.get("two_sided", bool))


def _displacer(record: _Record, vertices: int) -> Displacer:
    moved = record.array("vertices", "<u4", (-1,), below=vertices)
    offsets = record.array("offsets", "<f4", (len(moved), 3))
    return Displacer(record.get("name", str), moved, offsets)
