"""Fuzzes every reader: `python -m tests.character_data.fuzz -max_total_time=300`.

The arguments go to libFuzzer. An input that fails is written to the current folder.
"""

import json
import random
import sys
import tempfile
import warnings
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from character_data import FigureError, lighter, pack_figure, segment_boxes, unpack_figure
from character_data.formats import read_figure, read_motions, save_figure
from character_data.motion import retarget
from character_data.packing import MAGIC, VERSION
from tests.character_data.rigs import Gltf, bvh_text, t_pose_turns
from tests.character_data.samples import ARMS, bap_text, doll, picture, with_body

_EVERYTHING = with_body(
    """Shape { geometry Extrusion { convex FALSE spine [0 0 0 0 1 0 1 2 0] scale [1 2] } }
Switch { whichChoice 0 children Transform { scale 1 -2 1 children Shape { geometry Cone {} } } }
Shape { geometry ElevationGrid { xDimension 2 zDimension 2 height [0 1 0 1] } }
Shape { geometry LineSet { vertexCount [2]
 coord DEF p Coordinate { point [0 0 0 1 0 0 0 1 0 1 1 1] } } }
HAnimSegment { coord USE p
 displacers HAnimDisplacer { coordIndex [1] displacements [1 0 0] weight 1 }
 children Shape { geometry TriangleStripSet { stripCount [4] coord USE p } } }
DEF j HAnimJoint { name "l_hip" rotation 1 0 0 1 skinCoordIndex [0 1] skinCoordWeight [1 .5] }""",
    """skinCoord USE p joints USE j jointBindingScales [1 1 1] skin Shape {
 appearance Appearance { texture PixelTexture { image 1 1 4 0xFF } material PhysicalMaterial {} }
 geometry IndexedFaceSet { coord USE p coordIndex [0 1 2 3 -1] creaseAngle 1 colorIndex [0 0 0 0]
  color ColorRGBA { color [1 0 0 1] } texCoord TextureCoordinate { point [0 0 1 0 1 1 0 1] } } }
motions HAnimMotion { joints "l_hip" channels "2 Xrotation Yposition" values [1 2 3 4] }""",
)


def _gltf():
    file = Gltf()
    file.animate("l_elbow", "rotation", [0, 0.1], [(0, 0, 0, 1), (0, 1, 0, 0)])
    file.attributes |= {"NORMAL": 0, "COLOR_0": 2, "TEXCOORD_0": file.accessor(np.zeros((63, 2)))}
    file.primitive |= {"material": 0, "targets": [{"POSITION": 0}], "mode": 5}
    file.primitive["indices"] = file.accessor(range(9), "u2")
    file.json |= {
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": 33071}],
        "images": [{"bufferView": file.view(picture())}],
    }
    return file


_PACKED_HEADER = MAGIC + bytes([VERSION])
SEEDS = {name: text.encode() for name, text in ARMS.items()} | {
    "all.x3dv": _EVERYTHING.encode(),
    "rig.glb": _gltf().glb(),
    "rig.gltf": json.dumps(json.loads(_gltf().text())).encode(),
    "take.bvh": bvh_text([t_pose_turns()] * 2, [(0, 1, 0)] * 2).replace(".00000", "").encode(),
    "take.bap": bap_text([{10: 5}, {32: 100}]).encode(),
    "doll.figure": pack_figure(doll(loa=1)),
}
_ODD_VALUES = (
    0,
    1,
    2,
    3,
    5,
    21,
    22,
    -1,
    1e14,
    1e-30,
    0.5,
    10**6,
    "",
    "VEC4",
    None,
    True,
    [],
    {},
    [0],
)
_DOLL = doll(loa=1)


def check_file(path):
    """Only FigureError may come out, and whatever is read must be fit for the park."""
    figure, motions = _DOLL, ()
    with warnings.catch_warnings(action="error"):
        with suppress(FigureError):
            figure = read_figure(path).figure
        if figure is not _DOLL:
            boxes = segment_boxes(unpack_figure(pack_figure(figure)), "simple")
            assert np.all(boxes.high > boxes.low)
            if figure.triangle_count < 2000:
                assert lighter(figure, 20).triangle_count <= 20
                for suffix in (".x3dv", ".glb", ".bvh"):
                    save_figure(path.with_name(f"out{suffix}"), figure)
        with suppress(FigureError):
            motions = read_motions(path).motions
        for motion in motions:
            if motion.bones and len(motion) < 500:
                clip = retarget(motion, figure)
                assert np.isfinite(clip.rotations).all() and np.isfinite(clip.root_offsets).all()


def _mutate(data, most, seed):
    """Half the time, a change that keeps the syntax, since blind ones seldom get past it."""
    import atheris

    chance = random.Random(seed)
    with suppress(ValueError, IndexError, zlib.error, RecursionError):
        if data.startswith(_PACKED_HEADER):
            body = zlib.decompress(data[len(_PACKED_HEADER) :])
            return (_PACKED_HEADER + zlib.compress(atheris.Mutate(body, len(body) + 9)))[:most]
        if chance.random() < 0.6 and data.startswith(b"{"):
            holders = [json.loads(data)]
            for holder in holders:
                values = holder.values() if isinstance(holder, dict) else holder
                holders += [value for value in values if value and isinstance(value, dict | list)]
            holder = chance.choice(holders)
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            holder[chance.choice(keys)] = chance.choice(_ODD_VALUES)
            return json.dumps(holders[0]).encode()[:most]
        if chance.random() < 0.6 and not data.startswith(b"glTF"):
            words = data.split(b" ")
            other = chance.choice(
                [chance.choice(words), str(chance.choice(_ODD_VALUES[:12])).encode(), b""]
            )
            words[chance.randrange(len(words))] = other
            return b" ".join(words)[:most]
    return atheris.Mutate(data, most)


def main():
    import atheris

    for name, module in list(sys.modules.items()):
        if name.startswith("character_data"):
            for holder in (module, *(v for v in vars(module).values() if isinstance(v, type))):
                for value in vars(holder).values():
                    if hasattr(value, "__code__") and value.__module__ == name:
                        atheris.instrument_func(value)
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as scratch:
        for name, data in SEEDS.items():
            (Path(corpus) / name).write_bytes(data)
        path = Path(scratch) / "input"

        def run(data):
            path.write_bytes(data)
            check_file(path)

        atheris.Setup(
            [*sys.argv, "-timeout=30", "-max_len=20000", corpus], run, custom_mutator=_mutate
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
