import io
import subprocess
import sys
import zlib
from contextlib import suppress

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from PIL import Image

from character_data import MAX_PACKED_BYTES, FigureError, pack_figure, segment_boxes, unpack_figure
from tests.character_data.samples import doll

FIGURE = doll(loa=1)
PACKED = pack_figure(FIGURE)
HEADER, BODY = PACKED[:6], zlib.decompress(PACKED[6:])


def edited(change):
    record = msgpack.unpackb(BODY)
    change(record)
    return HEADER + zlib.compress(msgpack.packb(record))


def test_a_figure_arrives_as_it_was_sent_and_keeps_its_hash():
    copy = unpack_figure(PACKED)
    assert (copy.name, copy.sites, copy.skeleton.names) == (
        "doll",
        FIGURE.sites,
        FIGURE.skeleton.names,
    )
    assert_array_equal(copy.skeleton.centres, FIGURE.skeleton.centres)
    assert_array_equal(copy.skeleton.limits.low, FIGURE.skeleton.limits.low)
    for mesh, original in zip(copy.meshes, FIGURE.meshes, strict=True):
        assert mesh.material == original.material
        for name in ("positions", "normals", "colours", "joints", "weights", "triangles", "uvs"):
            assert_array_equal(getattr(mesh, name), getattr(original, name), strict=True)
    assert_array_equal(copy.meshes[0].displacers[0].offsets, FIGURE.meshes[0].displacers[0].offsets)
    assert pack_figure(copy) == pack_figure(doll(loa=1)) == PACKED


def test_keys_from_a_newer_program_are_skipped():
    assert pack_figure(unpack_figure(edited(lambda record: record.update(voice=[1, 2])))) == PACKED


def spoiled(key, dtype, value):
    def change(record):
        values = np.frombuffer(record["meshes"][0][key], dtype).copy()
        values[0] = value
        record["meshes"][0][key] = values.tobytes()

    return edited(change)


DAMAGE = {
    "does not start with": b"\x80\x04pickle",
    "version 2": PACKED[:5] + b"\x02" + PACKED[6:],
    "cut off": PACKED[:-9],
    "positions holds a value": spoiled("positions", "<f4", np.nan),
    "triangles holds a value": spoiled("triangles", "<u4", 80),
    "joints holds a value": spoiled("joints", "<u2", 18),
    "do not sum to one": spoiled("weights", "<f4", 0.5),
    "normals is missing or has the wrong size": edited(
        lambda r: r["meshes"][0].update(normals=b"1234")
    ),
    "neither PNG nor JPEG": edited(lambda record: record.update(textures=[b"%!PS"])),
    "not a joint of the figure": edited(lambda record: record["sites"][0].update(joint="tail")),
    "too many parts": edited(lambda record: record.update(more=[[[]] * 4000] * 40)),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_figure_is_refused_with_the_cause(cause):
    with pytest.raises(FigureError, match=cause):
        unpack_figure(DAMAGE[cause])


def test_a_figure_past_either_size_limit_is_refused():
    with pytest.raises(FigureError, match="limit of 32 MB"):
        unpack_figure(HEADER + bytes(MAX_PACKED_BYTES))
    with pytest.raises(FigureError, match="limit of 128 MB"):
        unpack_figure(HEADER + zlib.compress(bytes(129 * 2**20), 1))


@given(st.integers(0, len(BODY) - 1), st.binary(min_size=1, max_size=4))
def test_whatever_is_accepted_can_be_shown(at, noise):
    with suppress(FigureError):
        figure = unpack_figure(HEADER + zlib.compress(BODY[:at] + noise + BODY[at + len(noise) :]))
        assert np.isfinite(segment_boxes(figure).high).all()


def test_the_tablet_can_import_it_without_the_file_formats_libraries():
    program = (
        "import sys, character_data.motion; sys.exit(bool({'lxml', 'PIL'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_texture_too_large_to_decode_on_a_tablet_is_refused(kind):
    def with_texture(size):
        Image.new("RGB", size).save(file := io.BytesIO(), kind)
        return edited(lambda record: record["textures"].append(file.getvalue()))

    assert unpack_figure(with_texture((8192, 2))).name == "doll"
    for size in ((8193, 2), (2, 8193)):
        with pytest.raises(FigureError, match="over 8192 pixels a side"):
            unpack_figure(with_texture(size))
