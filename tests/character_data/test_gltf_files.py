import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from character_data.formats import load_figure, read_figure, read_motions
from character_data.motion import retarget
from tests.character_data.rigs import RIG_NAMES, T_CENTRES, T_JOINTS, Gltf
from tests.character_data.samples import clip_places, picture


def assert_stands_at_rest(figure):
    at = dict(zip(figure.skeleton.names, figure.skeleton.centres, strict=True))
    assert at.keys() == set(T_JOINTS)
    assert_allclose(at["skullbase"], (0, 1.6, 0), atol=1e-4)
    assert_allclose(at["l_metatarsophalangeal_2"], (0.1, 0, 0.12), atol=1e-4)
    assert_allclose(at["l_radiocarpal"], (0.2, 0.9, 0), atol=0.06)
    assert_allclose(at["r_radiocarpal"], (-0.2, 0.9, 0), atol=0.06)
    mesh = figure.meshes[0]
    assert_allclose(mesh.positions[::3], figure.skeleton.centres[mesh.joints[::3, 0]], atol=1e-4)


@pytest.mark.parametrize("rig", RIG_NAMES)
def test_a_t_posed_rig_gets_hanim_names_and_lowers_its_arms(written, rig):
    opened = read_figure(written("rig.glb", Gltf(RIG_NAMES[rig]).glb()))
    assert_stands_at_rest(opened.figure)
    assert (opened.info.joints, opened.info.triangles, opened.warnings) == (21, 21, ())


@pytest.mark.parametrize("rig", ["mixamo", "nameless"])
@pytest.mark.parametrize(
    ("turn", "scale"), [((90, 0, 0), 100), ((0, 180, 0), 0.01), ((0, 50, 0), 1 / 0.0254)]
)
def test_any_scale_up_axis_and_facing_comes_out_the_same(written, rig, turn, scale):
    assert_stands_at_rest(load_figure(written("rig.glb", Gltf(RIG_NAMES[rig], turn, scale).glb())))


def test_clothes_on_a_copy_of_the_skeleton_move_with_the_body(written):
    file = Gltf()
    nodes, (skin,) = file.json["nodes"], file.json["skins"]
    first = len(nodes)
    nodes += [node | {"children": [first + n for n in node.get("children", [])]} for node in nodes]
    nodes[-1]["skin"] = 1
    file.json["skins"].append(skin | {"joints": [first + n for n in skin["joints"]]})
    file.json["scenes"][0]["nodes"] += [len(nodes) - 2, len(nodes) - 1]
    figure = load_figure(written("dressed.glb", file.glb()))
    assert figure.triangle_count == 42
    assert_stands_at_rest(figure)


def test_a_buffer_that_starts_with_gzips_two_bytes_is_still_a_buffer(written, tmp_path):
    written("body.bin", b"\x1f\x8b" + Gltf().binary[2:], tmp_path)
    assert_stands_at_rest(load_figure(written("rig.gltf", Gltf().text("body.bin"), tmp_path)))


def test_buffers_may_be_embedded_or_beside_the_file(written, tmp_path):
    written("the body.bin", Gltf().binary, tmp_path)
    assert_stands_at_rest(load_figure(written("rig.gltf", Gltf().text("the%20body.bin"), tmp_path)))
    assert_stands_at_rest(load_figure(written("rig.gltf", Gltf().text())))


@pytest.mark.parametrize("version", [0, 1])
def test_a_vrm_files_own_bone_map_beats_misleading_names(written, version):
    names = RIG_NAMES["mixamo"]
    file = Gltf(names[:5] + names[13:] + names[5:13], turn=(0, 180 * (1 - version), 0))
    limbs = ["Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes"]
    bones = [
        "hips",
        "spine",
        "chest",
        "neck",
        "head",
        *(s + n for s in ("left", "right") for n in limbs),
    ]
    file.json["extensions"] = [
        {
            "VRM": {
                "humanoid": {"humanBones": [{"bone": b, "node": n} for n, b in enumerate(bones)]}
            }
        },
        {"VRMC_vrm": {"humanoid": {"humanBones": {b: {"node": n} for n, b in enumerate(bones)}}}},
    ][version]
    assert_stands_at_rest(load_figure(written("avatar.vrm", file.glb())))


def test_colours_become_srgb_and_textures_count_from_the_bottom(written):
    file = Gltf()
    file.attributes["TEXCOORD_0"] = file.accessor(np.tile([0.25, 0.1], (63, 1)))
    file.primitive["material"] = 0
    use = {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}}
    file.json |= {
        "materials": [
            {
                "pbrMetallicRoughness": {
                    "baseColorFactor": [0.2159, 1, 0, 0.5],
                    "baseColorTexture": use,
                }
            }
        ],
        "textures": [{"source": 0}],
        "images": [{"bufferView": file.view(picture())}],
    }
    mesh = load_figure(written("rig.glb", file.glb())).meshes[0]
    assert mesh.colours[0].tolist() == [128, 255, 0, 255]
    assert mesh.material.texture == picture()
    assert_allclose(mesh.uvs[0], (0.75, 0.9))


def test_interleaved_and_sparse_accessors_and_morph_targets(written):
    file = Gltf()
    points = np.frombuffer(file.binary, "f4", 63 * 3).reshape(-1, 3)
    padded = np.column_stack([np.full(63, 7, "f4"), points]).tobytes()
    file.json["accessors"][0] |= {"bufferView": file.view(padded, byteStride=16), "byteOffset": 4}
    sparse = {
        "count": 1,
        "indices": {"bufferView": file.view(bytes([1])), "componentType": 5121},
        "values": {"bufferView": file.view(np.float32([0, 0, 0.5]).tobytes())},
    }
    file.json["accessors"].append(
        {"componentType": 5126, "type": "VEC3", "count": 63, "sparse": sparse}
    )
    file.primitive["targets"] = [{"POSITION": len(file.json["accessors"]) - 1}]
    file.json["meshes"][0]["extras"] = {"targetNames": ["belly"]}
    figure = load_figure(written("rig.glb", file.glb()))
    assert_stands_at_rest(figure)
    assert_allclose(
        figure.displaced({"belly": 1}).meshes[0].positions[1], (0.02, 1, 0.5), atol=1e-5
    )


@pytest.mark.parametrize(
    ("interpolation", "values", "at_a_fifth"),
    [
        ("LINEAR", [0, 1], 0.2),
        ("STEP", [0, 1], 0.0),
        ("CUBICSPLINE", [0, 0, 0, 0, 1, 0], 3 * 0.2**2 - 2 * 0.2**3),
    ],
)
def test_each_kind_of_interpolation(written, interpolation, values, at_a_fifth):
    file = Gltf()
    file.animate("humanoid_root", "translation", [0, 1], np.outer(values, (0, 0, 1)), interpolation)
    (motion,) = read_motions(written("rig.glb", file.glb())).motions
    assert motion.positions[6, 0, 2] == pytest.approx(at_a_fifth)


def test_its_own_animation_puts_the_hand_where_the_file_does(written):
    file, elbow = Gltf(turn=(90, 0, 0), scale=100), T_JOINTS.index("l_elbow")
    bends = Rotation.from_rotvec([(0, 0, 0), (0, -90, 0)], degrees=True)
    local = file.axes[elbow - 1].inv() * bends * file.axes[elbow]
    file.animate("l_elbow", "rotation", [0, 1], local.as_quat())
    path = written("rig.glb", file.glb())
    figure = load_figure(path)
    hand = clip_places(figure, retarget(read_motions(path).motions[0], figure))["l_radiocarpal"]
    assert_allclose(hand[[0, -1]], T_CENTRES[elbow] + [(0.25, 0, 0), (0, 0, 0.25)], atol=1e-3)
