"""X3D and VRML. Expected values follow from the text of each file and the X3D specification."""

import gzip
import io

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from scipy.spatial.transform import Rotation

from character_data import Pose, skin_matrices
from character_data.formats import load_figure, read_figure, read_motions
from tests.character_data.rigs import Gltf
from tests.character_data.samples import ARM_CLASSIC, ARM_XML, ARMS, TRIANGLE, picture, with_body


@pytest.fixture
def opened(written):
    return lambda *parts, **more: read_figure(written("figure.x3dv", with_body(*parts, **more)))


def corners(figure):
    return np.concatenate([mesh.positions[mesh.triangles] for mesh in figure.meshes]).astype(float)


def face_normals(figure):
    a, b, c = corners(figure).swapaxes(0, 1)
    return np.cross(b - a, c - a) / 2


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("name", ARMS)
def test_one_arm_reads_alike_in_every_syntax(written, name, pack):
    path = written(name, pack(ARMS[name].encode()))
    opened = read_figure(path)
    figure, info = opened.figure, opened.info
    assert (figure.name, opened.warnings) == ("Zoë", ())
    assert (info.joints, info.segments, info.sites, info.triangles) == (2, 1, 1, 2)
    assert info.height_m == pytest.approx(0.3)
    assert info.centres == {"humanoid_root": (0, 1, 0), "l_elbow": (0.2, 1.1, 0)}
    assert figure.sites[0].joint == "l_elbow" and figure.sites[0].position == (0.2, 0.8, 0)
    assert figure.meshes[0].colours[0].tolist() == [255, 0, 51, 255]
    assert figure.skeleton.limits.low[1].tolist() == [-2, 0, 0]

    (motion,) = read_motions(path).motions
    assert (motion.name, len(motion), motion.frame_time_s) == ("bend", 61, pytest.approx(1 / 30))
    assert_allclose(Rotation.from_quat(motion.turns[30, 1]).as_rotvec(), (-0.75, 0, 0), atol=1e-9)


def test_xml_protos_are_expanded(written):
    plate = """<ProtoDeclare name="Plate"><ProtoInterface>
      <field name="at" type="SFVec3f" value="0 0 0"/><field name="parts" type="MFNode"/>
     </ProtoInterface><ProtoBody><Transform><IS><connect nodeField="translation" protoField="at"/>
      <connect nodeField="children" protoField="parts"/></IS>
     </Transform></ProtoBody></ProtoDeclare>"""
    use = (
        '<ProtoInstance name="Plate"><fieldValue name="at" value="0 0 2"/><fieldValue name="parts">'
    )
    text = ARM_XML.replace("<Scene>", "<Scene>" + plate).replace("<Shape>", use + "<Shape>")
    text = text.replace("</Shape>", "</Shape></fieldValue></ProtoInstance>")
    assert_allclose(corners(load_figure(written("arm.x3d", text)))[..., 2], 1.0)


def test_hanim_1_0_keeps_its_joints_beside_the_humanoid(written):
    text = f"""#VRML V2.0 utf8
    DEF hanim_HumanoidRoot Joint {{ children DEF hanim_l_wrist Joint {{ center 1 2 3
      children Shape {{ geometry {TRIANGLE} }} }} }}
    Humanoid {{ version "1.0" joints [ USE hanim_l_wrist USE hanim_HumanoidRoot ] }}"""
    info = read_figure(written("old.wrl", text)).info
    assert (info.triangles, info.centres["l_radiocarpal"]) == (1, (1, 2, 3))


def test_use_switch_lod_and_inline_decide_what_is_drawn(written, tmp_path):
    written("parts/Hat.wrl", f"#VRML V2.0 utf8\nShape {{ geometry {TRIANGLE} }}", tmp_path)
    written("parts/kit.wrl", f"PROTO Pin [] {{ Shape {{ geometry {TRIANGLE} }} }}", tmp_path)
    body = f"""DEF one Shape {{ geometry {TRIANGLE} }}
      DEF two Group {{ children [USE one USE one] }}
      Switch {{ children USE two }} Switch {{ whichChoice 1 choice [USE one USE two] }}
      LOD {{ level [USE one USE two] }} Inline {{ url ["gone.wrl" "parts\\\\hat.WRL"] }}
      EXTERNPROTO Pin [] "parts/kit.wrl#Pin" Pin {{}}"""
    opened = read_figure(written("figure.x3dv", with_body(body), tmp_path))
    assert (opened.info.triangles, opened.warnings) == (1 + 2 + 0 + 2 + 1 + 1 + 1, ())


@pytest.mark.parametrize("contents", [Gltf().glb(), Gltf().text()], ids=["glb", "gltf"])
def test_an_inline_of_gltf_is_left_out_with_a_warning(written, tmp_path, contents):
    written("hat.glb", contents, tmp_path)
    body = f'Inline {{ url "hat.glb" }} Shape {{ geometry {TRIANGLE} }}'
    opened = read_figure(written("figure.x3dv", with_body(body), tmp_path))
    (warning,) = opened.warnings
    assert opened.info.triangles == 1 and "line 3: Inline 'hat.glb'" in warning


def test_a_transform_works_about_its_centre_with_its_scale_oriented(opened):
    fields = "translation 1 2 3 center 0 1 0 rotation 0 1 0 1 scale 2 1 3 scaleOrientation 0 0 1 .5"
    figure = opened(f"Transform {{ {fields} children Shape {{ geometry {TRIANGLE} }} }}").figure
    axes, points = Rotation.from_rotvec((0, 0, 0.5)), np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0]])
    scaled = axes.apply(axes.inv().apply(points - (0, 1, 0)) * (2, 1, 3))
    assert_allclose(
        corners(figure)[0],
        Rotation.from_rotvec((0, 1, 0)).apply(scaled) + np.array([1, 3, 3]),
        atol=1e-6,
    )


def test_mirrored_and_clockwise_faces_still_face_outwards(opened):
    mirrored = opened(
        f"Transform {{ scale -1 1 1 children Shape {{ geometry {TRIANGLE} }} }}"
    ).figure
    clockwise = opened(f"Shape {{ geometry {TRIANGLE.replace('{', '{ ccw FALSE', 1)} }}").figure
    for figure, z in ((mirrored, 1), (clockwise, -1)):
        assert_allclose(face_normals(figure), [(0, 0, z / 2)])
        assert_allclose(figure.meshes[0].normals, [(0, 0, z)] * 3)


def test_units_of_length_and_angle_are_converted(written):
    units = "UNIT length centimetres 0.01 UNIT angle degrees 0.017453292519943295 PROFILE"
    figure = load_figure(written("arm.x3dv", ARM_CLASSIC.replace("PROFILE", units)))
    assert_allclose(figure.skeleton.centres[1], (0.002, 0.011, 0))
    assert np.degrees(figure.skeleton.limits.low[1, 0]) == pytest.approx(-2)


@pytest.mark.parametrize(
    ("geometry", "volume", "size"),
    [
        ("Box { size 1 2 3 }", 6, (1, 2, 3)),
        ("Sphere { radius 2 }", 4 / 3 * np.pi * 8, (4, 4, 4)),
        ("Cylinder { radius 0.5 height 3 }", np.pi * 0.75, (1, 3, 1)),
        ("Cone { bottomRadius 2 }", np.pi * 8 / 3, (4, 2, 4)),
        ("Extrusion {}", 4, (2, 1, 2)),
        ("Extrusion { spine [0 0 0, 3 0 0] scale [1 0.5] }", 6, (3, 2, 1)),
    ],
)
def test_primitives_are_closed_solids_of_the_right_size(opened, geometry, volume, size):
    found = opened(f"Shape {{ geometry {geometry} }}")
    assert np.linalg.det(corners(found.figure)).sum() / 6 == pytest.approx(volume, rel=0.07)
    assert_allclose(np.ptp(corners(found.figure), axis=(0, 1)), size, atol=1e-5)
    assert found.info.triangles == 0


@pytest.mark.parametrize(
    ("kind", "fields", "points"),
    [
        ("IndexedTriangleSet", "index [0 1 2 0 2 3]", "0 0 0 1 0 0 1 1 0 0 1 0"),
        ("IndexedQuadSet", "index [0 1 2 3]", "0 0 0 1 0 0 1 1 0 0 1 0"),
        ("IndexedTriangleStripSet", "index [0 1 3 2 -1]", "0 0 0 1 0 0 1 1 0 0 1 0"),
        ("TriangleFanSet", "fanCount 4", "0 0 0 1 0 0 1 1 0 0 1 0"),
        ("TriangleStripSet", "stripCount 4", "0 0 0 1 0 0 0 1 0 1 1 0"),
        ("TriangleSet", "", "0 0 0 1 0 0 1 1 0 0 0 0 1 1 0 0 1 0"),
    ],
)
def test_every_kind_of_face_set_makes_the_same_square(opened, kind, fields, points):
    found = opened(
        f"Shape {{ geometry {kind} {{ {fields} coord Coordinate {{ point [{points}] }} }} }}"
    )
    assert_allclose(face_normals(found.figure), [(0, 0, 0.5)] * 2)


def test_an_elevation_grid_faces_up(opened):
    grid = "ElevationGrid { xDimension 3 zDimension 2 xSpacing 2 height [0 0 0 0 0 0] }"
    assert_allclose(face_normals(opened(f"Shape {{ geometry {grid} }}").figure), [(0, 1, 0)] * 4)


def test_a_concave_polygon_is_cut_without_spilling(opened):
    letter_u = "0 0 0, 3 0 0, 3 2 0, 2 2 0, 2 1 0, 1 1 0, 1 2 0, 0 2 0"
    faces = f"convex FALSE coordIndex [0 1 2 3 4 5 6 7] coord Coordinate {{ point [{letter_u}] }}"
    areas = face_normals(opened(f"Shape {{ geometry IndexedFaceSet {{ {faces} }} }}").figure)[:, 2]
    assert len(areas) == 6 and areas.min() >= 0 and areas.sum() == pytest.approx(5)


ROOF = "coordIndex [0 1 2 -1 1 0 3] coord Coordinate { point [0 0 0, 0 0 1, 1 -1 0, -1 -1 0] }"


@pytest.mark.parametrize(("crease", "vertices"), [(0, 6), (1.5, 6), (1.6, 4), (3.2, 4)])
def test_a_right_angle_is_smooth_only_past_that_crease_angle(opened, crease, vertices):
    found = opened(f"Shape {{ geometry IndexedFaceSet {{ creaseAngle {crease} {ROOF} }} }}")
    normals = found.figure.meshes[0].normals
    assert len(normals) == vertices
    assert np.isclose(normals[:, 1], 1).sum() == (2 if vertices == 4 else 0)


@pytest.mark.parametrize(
    ("fields", "reds"),
    [
        ("", [[0, 51, 102], [51, 0, 255]]),
        ("colorIndex [3 3 3 -1 0 1 2]", [[255, 255, 255], [0, 51, 102]]),
        ("colorPerVertex FALSE", [[0, 0, 0], [51, 51, 51]]),
        ("colorPerVertex FALSE colorIndex [3 2]", [[255, 255, 255], [102, 102, 102]]),
    ],
)
def test_colours_go_by_vertex_or_by_face(opened, fields, reds):
    colours = "color Color { color [0 0 0, .2 0 0, .4 0 0, 1 0 0] }"
    mesh = opened(
        f"Shape {{ geometry IndexedFaceSet {{ {fields} {colours} {ROOF} }} }}"
    ).figure.meshes[0]
    assert mesh.colours[mesh.triangles, 0].tolist() == reds


@pytest.mark.parametrize(
    "texture", ['ImageTexture { url "skin.gif" }', "PixelTexture { image 1 2 3 0x0000FF 0xFF0000 }"]
)
def test_a_texture_is_embedded_upright_with_its_transform(written, tmp_path, texture):
    written("skin.gif", picture("GIF"), tmp_path)
    look = f"texture {texture} textureTransform TextureTransform {{ translation 1 0 scale 2 3 }}"
    body = f"Shape {{ appearance Appearance {{ {look} }} geometry {TRIANGLE} }}"
    mesh = load_figure(written("figure.x3dv", with_body(body), tmp_path)).meshes[0]
    image = Image.open(io.BytesIO(mesh.material.texture))
    assert (image.format, image.getpixel((0, 0)), image.getpixel((0, 1))) == (
        "PNG",
        (255, 0, 0),
        (0, 0, 255),
    )
    assert_allclose(mesh.uvs[mesh.triangles[0]], [(2, 0), (4, 0), (2, 3)])


SKIN = f"skin Shape {{ geometry {TRIANGLE} }} skinCoord USE all".replace("coord ", "coord DEF all ")


def test_a_skin_follows_its_joints_by_weight_and_has_displacers(opened):
    elbow = """HAnimJoint { name "l_elbow" skinCoordIndex [1 2] skinCoordWeight [0.25 1]
      displacers HAnimDisplacer { name "bump" coordIndex 2 displacements [0 0 2] weight 0.5 } }"""
    figure = opened(elbow, SKIN, "skinCoordIndex [0 1] skinCoordWeight [1 0.75]").figure
    turn = Rotation.from_rotvec((0, 0, 90), degrees=True).as_quat()
    matrices = skin_matrices(figure.skeleton, Pose(figure.skeleton.rotations({"l_elbow": turn})))
    assert_allclose(
        figure.meshes[0].posed(matrices), [(0, 0, 0), (0.75, 0.25, 0), (-1, 0, 1)], atol=1e-6
    )
    assert_allclose(figure.displaced({"bump": 1}).meshes[0].positions[2], (0, 1, 3))


def test_a_skin_is_found_in_xml_that_leaves_out_its_container_fields(written):
    text = """<X3D><Scene><HAnimHumanoid>
      <HAnimJoint name="humanoid_root" skinCoordIndex="0 1 2" skinCoordWeight="1 1 1"/>
      <Coordinate DEF="all" point="0 0 0 1 0 0 0 1 0"/>
      <Shape><IndexedFaceSet coordIndex="0 1 2"><Coordinate USE="all"/></IndexedFaceSet></Shape>
    </HAnimHumanoid></Scene></X3D>"""
    opened = read_figure(written("plain.x3d", text))
    assert (opened.info.triangles, opened.warnings) == (1, ())


def test_a_stored_pose_counts_for_the_height_but_is_not_the_rest_pose(opened):
    shape = f"Transform {{ scale 1 2 1 children Shape {{ geometry {TRIANGLE} }} }}"
    found = opened(shape, joint="rotation 0 0 1 1.5707963")
    assert found.info.height_m == pytest.approx(1)
    assert_allclose(corners(found.figure)[0, 2], (0, 2, 0))


def test_binding_matrices_put_the_skin_where_the_joints_are(written):
    text = f"""HAnimHumanoid {{ jointBindingPositions [0 -5 0] {SKIN}
      skeleton DEF root HAnimJoint {{ name "humanoid_root" translation 0 7 0
        skinCoordIndex [0 1 2] skinCoordWeight [1 1 1] }} joints USE root }}"""
    assert_allclose(corners(load_figure(written("bound.x3dv", text)))[0, :, 1], (2, 2, 3))


def test_arms_hung_from_the_skull_are_moved_to_the_back_with_a_warning(opened):
    found = opened("""HAnimJoint { name "vl5" children HAnimJoint { name "skullbase" children
      HAnimJoint { name "l_shoulder" } } }""")
    skeleton = found.figure.skeleton
    assert skeleton.names[skeleton.parents[skeleton.index["l_shoulder"]]] == "vl5"
    assert any("line 4: irregular hierarchy" in warning for warning in found.warnings)


def test_a_figure_with_no_limits_gets_human_ones_and_a_bare_skeleton_is_drawn(opened):
    figure = opened(
        'HAnimJoint { name "l_knee" center 0 1 0 llimit [0 0 0] ulimit [0 0 0] }'
    ).figure
    assert figure.skeleton.limits.low[1, 0] == 0 < figure.skeleton.limits.high[1, 0] < np.pi
    assert np.ptp(corners(figure)[..., 1]) == pytest.approx(1)


def test_an_hanim_motion_names_its_joints_in_either_version_and_skips_the_ignored(opened, written):
    motion = """motions HAnimMotion { frameDuration 0.5 joints "HumanoidRoot IGNORED"
      channels "3 Yposition Zrotation Xrotation 1 Xrotation" values [0 0 0 9, 2 90 90 9] }"""
    path = written("motion.x3dv", with_body('HAnimJoint { name "vl5" center 0 1 0 }', motion))
    (found,) = read_motions(path).motions
    assert (len(found), found.frame_time_s) == (2, 0.5)
    assert_allclose(found.positions[1], [(0, 2, 0), (0, 2, 1)], atol=1e-9)
