import gzip
import re
import socket
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from character_data import FigureError, Material, pack_figure
from character_data.formats import read_figure, read_motions
from tests.character_data.fuzz import SEEDS, check_file
from tests.character_data.rigs import Gltf, bvh_text, t_pose_turns
from tests.character_data.samples import (
    ARM_CLASSIC,
    ARM_XML,
    ARMS,
    TRIANGLE,
    bap_text,
    doll,
    picture,
    with_body,
)
from tests.processes import fuzz

BVH = bvh_text([t_pose_turns(), t_pose_turns(l_knee=(45, 0, 0))], [(0, 1, 0)] * 2)
BVH_LINES = BVH.count("\n")
BAP = bap_text([{10: 1500}, {10: 2500, 11: -40}])
SHAPE = f"Shape {{ geometry {TRIANGLE} }}"


def read(path):
    return (read_motions if path.suffix in (".bvh", ".bap") else read_figure)(path)


def changed_gltf(change):
    file = Gltf()
    change(file.json)
    return file.glb()


def with_texture(file):
    return replace(doll(), meshes=(replace(doll().meshes[0], material=Material(file)),))


BROKEN = [
    ("a.x3d", ARM_XML[: ARM_XML.index("0.5 2.2")], "line 11: the file is cut off"),
    ("a.x3d", ARM_XML.replace("</Shape>", "</Shap>"), "line 13: Opening and ending tag mismatch"),
    (
        "a.x3d",
        ARM_XML.replace("0.4 2.2 0", "0.4 two 0"),
        "line 6: HAnimJoint.center: 'two' is not a",
    ),
    (
        "a.x3d",
        ARM_XML.replace("0.4 2.2 0", "0,4 2,2 0"),
        "line 6: HAnimJoint.center: needs 3 numbers",
    ),
    (
        "a.x3d",
        ARM_XML.replace("0.4 2.2 0", "0.4 nan 0"),
        "line 6: HAnimJoint.center: 'nan' is not a",
    ),
    (
        "a.x3d",
        ARM_XML.replace("2 3 -1", "2 4 -1"),
        "line 10: IndexedFaceSet.coordIndex: 4 is not one of",
    ),
    (
        "a.x3d",
        ARM_XML.replace("2 3 -1", "2 3 - 1"),
        "line 10: IndexedFaceSet.coordIndex: '-' is not a",
    ),
    ("a.x3d", ARM_XML[:60], "line 2: the file is cut off"),
    ("a.x3d", "<html></html>", "line 1: expected <X3D>"),
    ("a.x3d", "<X3D><Scene/></X3D>", "no H-Anim humanoid"),
    ("a.x3d", "", "line 1: the file is empty"),
    ("a.obj", "v 0 0 0\nv 1 0 0\n", "line 1: this is not X3D, VRML"),
    ("a.x3d", picture(), "line 1: this is not X3D"),
    ("a.x3dv", ARM_CLASSIC[: ARM_CLASSIC.index("0.3 2.2")], "line 11: the file is cut off"),
    (
        "a.x3dv",
        ARM_CLASSIC.replace("0.5 2.2 0", "0.5 2.2.2 0"),
        "line 11: Coordinate.point: '2.2.2'",
    ),
    (
        "a.x3dv",
        ARM_CLASSIC.replace("0.3 2.2 0 ]", "0.3 2.2 ]"),
        "11 numbers do not make groups of 3",
    ),
    ("a.x3dv", ARM_CLASSIC.replace('tip"', "tip"), "line 13: a string starts here and never ends"),
    ("a.x3dv", with_body("USE nobody"), "line 3: USE 'nobody' has no DEF"),
    ("a.x3dv", with_body("DEF a Group { children USE a }"), "line 3: nodes contain themselves"),
    (
        "a.x3dv",
        with_body('Inline { url "a.x3dv" }').replace("skeleton", "children"),
        "contain themselves",
    ),
    (
        "a.x3dv",
        with_body("Transform { scale 1e14 1 1 children " * 30 + SHAPE + "}" * 30),
        "a coordinate comes to",
    ),
    ("a.wrl", "#VRML V1.0 ascii\nSeparator {}", "VRML 1.0"),
    ("a.wrl", gzip.compress(ARM_CLASSIC.encode())[:-30], "the gzip data is cut off"),
    ("a.bvh", BVH[:-30], f"line {BVH_LINES}: a frame has 63 numbers, but there are 66 channels"),
    ("a.bvh", BVH[: BVH.index("OFFSET") + 8], "line 4: the file is cut off"),
    ("a.bvh", BVH.replace("Xrotation", "Wrotation"), "line 5: expected XPOSITION"),
    ("a.bvh", BVH.replace(" 45.00000", " 4S.0"), f"line {BVH_LINES}: '4S.0' is not a number"),
    ("a.bvh", re.sub(r"(?m)^(0\.0.*)$", r"\1" + " 0" * 33, BVH), "a frame has 99 numbers"),
    ("a.bap", BAP[:-5], "line 5: the mask marks 2 values, but 1 follow"),
    ("a.bap", BAP[:-50], "line 4: a mask has 186 or 296 entries"),
    ("a.bap", BAP.replace("sample 10", "sample 0"), "line 1: 0 frames a second"),
    ("a.figure", pack_figure(with_texture(picture()[:20])), "a texture is damaged"),
    ("a.glb", Gltf().glb()[:-8], "the file is cut off"),
    ("a.gltf", "\n".join(Gltf().text().split("\n")[:9]), "line 9: the JSON is broken or cut off"),
    (
        "a.glb",
        changed_gltf(lambda j: j["accessors"][0].update(count=64)),
        "accessors[0].count: 64 elements",
    ),
    (
        "a.glb",
        changed_gltf(lambda j: j["nodes"][4].update(children=[0])),
        "nodes[0]: it has two parents",
    ),
    (
        "a.glb",
        changed_gltf(lambda j: j["nodes"][4].update(scale="big")),
        "nodes[4].scale: expected 3 numbers",
    ),
    (
        "a.glb",
        changed_gltf(lambda j: j.update(extensionsRequired=["KHR_draco_mesh_compression"])),
        "draco",
    ),
]


@pytest.mark.parametrize(("name", "contents", "message"), BROKEN, ids=[row[2] for row in BROKEN])
def test_a_broken_file_is_refused_with_its_line_and_the_cause(written, name, contents, message):
    path = written(name, contents)
    with pytest.raises(FigureError, match=f"^{re.escape(str(path))}.*{re.escape(message)}"):
        read(path)


FLAWED = [
    (
        "a.x3d",
        ARM_XML.replace("<Material", '<ImageTexture url="gone.png"/><Material'),
        "line 9: the texture 'gone.png'",
    ),
    ("a.x3d", ARM_XML.replace("<Shape>", "<Sparkle/><Shape>"), "line 8: 'Sparkle' is not a known"),
    (
        "a.x3dv",
        with_body(f"Sparkle {{ rate 2 on TRUE children {SHAPE} }}"),
        "line 3: 'Sparkle' is not a known",
    ),
    ("a.x3dv", ARM_CLASSIC.replace("USE elbow", "USE knee"), "line 17: USE 'knee' has no DEF"),
    ("a.x3dv", ARM_CLASSIC.replace("[-2 0 0]", "[2 0 0]"), "line 5: limits are left out"),
    (
        "a.bvh",
        BVH.replace("Frames: 2", "Frames: 900000000"),
        f"line {BVH_LINES - 3}: the header says",
    ),
    ("a.bap", BAP.replace("10 2", "10 3", 1), "line 1: the header says 3 frames, but there are 2"),
]


@pytest.mark.parametrize(("name", "contents", "message"), FLAWED, ids=[row[2] for row in FLAWED])
def test_a_flawed_file_loads_with_a_warning(written, name, contents, message):
    (warning,) = read(written(name, contents)).warnings
    assert message in warning


def doubling(first, double, levels=40):
    return "\n".join([first, *(double.format(new=n + 1, old=n) for n in range(levels))])


OVERSIZED = {
    "nested over the limit of 200": ("a.wrl", lambda: "Group { children [" * 5000),
    "nested over the limit": (
        "a.x3d",
        lambda: f"<X3D><Scene>{'<Group>' * 999}{'</Group>' * 999}</Scene></X3D>",
    ),
    "nested too deep": ("a.gltf", lambda: '{"a":' * 50_000),
    "100,000 nodes in the figure": (
        "a.wrl",
        lambda: with_body(
            doubling("DEF g0 Group {}", "DEF g{new} Group {{ children [USE g{old} USE g{old}] }}")
        ),
    ),
    "200,000 nodes": (
        "a.wrl",
        lambda: (
            doubling("PROTO P0 [] { Group {} }", "PROTO P{new} [] {{ P{old} {{}} P{old} {{}} }}")
            + " P40 {}"
        ),
    ),
    "1,000,000 triangles": (
        "a.wrl",
        lambda: with_body("DEF s " + SHAPE.replace("0 1 2", "0 1 2 " * 4000) + " USE s" * 100),
    ),
    "134,217,728 bytes": ("a.wrl", lambda: gzip.compress(bytes(2**24), 1) * 9),
    "40,000,000 numbers": (
        "a.glb",
        lambda: changed_gltf(
            lambda j: j["accessors"].__setitem__(0, {"type": "VEC3", "count": 10**12})
        ),
    ),
    "2,000,000 samples": ("a.bap", lambda: BAP.replace("\n1 2500", "\n99999999 2500")),
}


@pytest.mark.parametrize("limit", OVERSIZED)
def test_a_file_past_a_limit_is_refused(written, limit):
    name, contents = OVERSIZED[limit]
    with pytest.raises(FigureError, match=limit):
        read(written(name, contents()))


def textured(url):
    look = f'appearance Appearance {{ texture ImageTexture {{ url "{url}" }} }}'
    return with_body(f"Shape {{ {look} geometry {TRIANGLE} }}")


def test_nothing_outside_the_files_folder_is_read(written, tmp_path):
    outside, folder = written("private.png", picture(), tmp_path), tmp_path / "figure"
    written("maps/own.png", picture(), folder)
    (folder / "link.png").symlink_to(outside)
    for url in (
        "../private.png",
        "maps/../../private.png",
        "%2e%2e/private.png",
        "LINK.png",
        "link.png",
        outside,
        outside.as_uri(),
    ):
        assert (
            read_figure(written("a.wrl", textured(url), folder)).figure.meshes[0].material.texture
            is None
        )
    assert read_figure(written("a.wrl", textured("maps/../maps/own.png"), folder)).warnings == ()
    written("body.bin", Gltf().binary, tmp_path)
    with pytest.raises(FigureError, match="not in this file or its folder"):
        read_figure(written("a.gltf", Gltf().text("../body.bin"), folder))


def test_no_url_is_fetched_and_no_entity_expanded(written, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        text = ARM_XML.replace("x3d-3.3.dtd", url).replace(
            "<Shape>", f'<Inline url="{url}"/><Shape>'
        )
        assert len(read_figure(written("a.x3d", text)).warnings) == 1
        assert len(read_figure(written("a.wrl", textured(url))).warnings) == 1
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    note = written("note.txt", "private", tmp_path)
    text = ARM_XML.replace('.dtd">', f'.dtd" [<!ENTITY e SYSTEM "{note}">]>').replace("Zoë", "&e;")
    with pytest.raises(FigureError, match="line 4: Entity 'e' not defined"):
        read_figure(written("a.x3d", text, tmp_path))


@pytest.mark.parametrize(
    "ending",
    [
        ' [<!ENTITY e "a]b">]>',
        """ [<!-- it's ]> --><!ENTITY e "b">]>""",
        '><!DOCTYPE X3D [<!ENTITY e "b">]>',
    ],
)
def test_no_way_of_writing_a_doctype_defines_an_entity(written, ending):
    text = ARM_XML.replace('.dtd">', f'.dtd"{ending}')
    assert read_figure(written("a.x3d", text)).info.joints == 2
    with pytest.raises(FigureError, match="line 4: Entity 'e' not defined"):
        read_figure(written("a.x3d", text.replace("Zoë", "&e;")))


def test_a_doctype_that_is_commented_out_is_a_comment(written):
    text = ARM_XML.replace("<!DOCTYPE", "<!-- <!DOCTYPE").replace('.dtd">', '.dtd" -->')
    assert read_figure(written("a.x3d", text)).info.joints == 2


TEXTS = ARMS | {"a.bvh": BVH, "a.bap": BAP, "a.gltf": Gltf().text()}


@pytest.mark.parametrize("name", TEXTS)
@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-be"]),
    ending=st.sampled_from(["\n", "\r\n", "\r", " \t\n", "\n\n"]),
    space=st.sampled_from([" ", "\t", "   "]),
    exponent=st.sampled_from(["", "e0", "E+00", "e-0"]),
    last=st.sampled_from(["", "\n\n", "\x1a"]),
)
def test_a_file_reads_the_same_however_an_editor_saved_it(
    written, name, encoding, ending, space, exponent, last
):
    head, body = TEXTS[name].split("\n", 1)
    body = re.sub(r"(?<=[ \n])-?\d+\.\d+(?=[ ,\n])", lambda match: match[0] + exponent, body)
    text = f"{head}\n{body}".rstrip().replace(" ", space).replace("\n", ending) + last
    plain, saved = read(written(name, TEXTS[name])), read(written(name, text.encode(encoding)))
    assert saved.warnings == ()
    if hasattr(plain, "figure"):
        assert pack_figure(saved.figure) == pack_figure(plain.figure)
    else:
        assert_allclose(saved.motions[0].positions, plain.motions[0].positions)


@given(
    st.lists(st.floats(-1e3, 1e3, width=32), min_size=9, max_size=9),
    st.sampled_from(["{!r}", "{:+.9e}", "{:.9G},"]),
)
def test_any_spelling_of_a_number_gives_that_number(written, values, spelling):
    points = " ".join(spelling.format(value) for value in values)
    mesh = read_figure(
        written("a.wrl", with_body(SHAPE.replace("0 0 0 1 0 0 0 1 0", points)))
    ).figure.meshes[0]
    assert_allclose(mesh.positions[mesh.triangles].ravel(), values, rtol=1e-6, atol=1e-30)


def test_an_odd_word_far_down_a_long_list_is_read_or_named_by_its_line(written):
    def with_last(word):
        points = "0.125 0.25 0.5\n" * 9000 + f"1 0 0 0 {word} 0"
        shape = SHAPE.replace("0 0 0 1 0 0 0 1 0", points).replace("0 1 2", "8999 9000 9001")
        return read_figure(written("a.wrl", with_body(shape)))

    assert with_last("0x10").figure.meshes[0].positions.tolist() == [
        [0.125, 0.25, 0.5],
        [1, 0, 0],
        [0, 16, 0],
    ]
    with pytest.raises(FigureError, match=r"line 9003: Coordinate.point: '1.1.1'"):
        with_last("1.1.1")


@pytest.mark.parametrize("name", SEEDS)
@given(
    st.floats(0, 1),
    st.integers(0, 20),
    st.binary(max_size=3) | st.sampled_from([b"-1", b"9999", b"}", b"1e14", b"USE root "]),
)
def test_any_damage_gives_a_usable_result_or_a_refusal(written, name, place, removed, added):
    at = int(place * len(SEEDS[name]))
    check_file(written(name, SEEDS[name][:at] + added + SEEDS[name][at + removed :]))


@pytest.mark.long
@pytest.mark.timeout(400)
def test_two_minutes_of_fuzzing_find_nothing(tmp_path):
    fuzz("tests.character_data.fuzz", seconds=120, findings=tmp_path)
