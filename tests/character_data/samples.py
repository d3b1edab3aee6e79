"""Small files written for the tests, and a jointed doll."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image

from character_data import (
    Displacer,
    Figure,
    Material,
    Mesh,
    Pose,
    Site,
    human_limits,
    joint_positions,
    skin_matrices,
    smooth_normals,
    standard_skeleton,
)

ARM_XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE X3D PUBLIC "ISO//Web3D//DTD X3D 3.3//EN" "x3d-3.3.dtd">
<X3D version="3.3"><Scene>
<HAnimHumanoid name="Zoë" scale="0.5 0.5 0.5">
 <HAnimJoint DEF="root" name="HumanoidRoot" center="0 2 0" containerField="skeleton">
  <HAnimJoint DEF="elbow" name="l_elbow" center="0.4 2.2 0" llimit="-2 0 0" ulimit="0 0 0">
   <HAnimSegment name="l_forearm">
    <Shape>
     <Appearance><Material diffuseColor="1 0 0.2"/></Appearance>
     <IndexedFaceSet coordIndex="0 1 2 3 -1">
      <Coordinate point="0.3 1.6 0, 0.5 1.6 0, 0.5 2.2 0, 0.3 2.2 0"/>
     </IndexedFaceSet>
    </Shape>
    <HAnimSite name="l_hand_tip" translation="0.4 1.6 0"/>
   </HAnimSegment>
  </HAnimJoint>
 </HAnimJoint>
 <HAnimJoint USE="elbow" containerField="joints"/>
</HAnimHumanoid>
<TimeSensor DEF="bend" cycleInterval="2"/>
<OrientationInterpolator DEF="turn" key="0 1" keyValue="1 0 0 0, 1 0 0 -1.5"/>
<ROUTE fromNode="bend" fromField="fraction_changed" toNode="turn" toField="set_fraction"/>
<ROUTE fromNode="turn" fromField="value_changed" toNode="elbow" toField="set_rotation"/>
</Scene></X3D>
"""

ARM_CLASSIC = """#X3D V3.3 utf8
PROFILE Immersive COMPONENT H-Anim:1 META "title" "an arm"
HAnimHumanoid { name "Zoë" scale 0.5 0.5 0.5
 skeleton DEF root HAnimJoint { name "HumanoidRoot" center 0 2 0 children [
  DEF elbow HAnimJoint { name "l_elbow" center 0.4 2.2 0 llimit [-2 0 0] ulimit [0 0 0]
   children HAnimSegment { name "l_forearm" children [
    Shape {
     appearance Appearance { material Material { diffuseColor 1 0 0.2 } }
     geometry IndexedFaceSet { coordIndex [ 0 1 2 3 -1 ] solid TRUE
      coord Coordinate { point [ 0.3 1.6 0, 0.5 1.6 0, # the wrist [end]
                                 0.5 2.2 0, 0.3 2.2 0 ] } }
    }
    HAnimSite { name "l_hand_tip" translation 0.4 1.6 0 }
   ] }
  }
 ] }
 joints [ USE elbow ]
}
DEF bend TimeSensor { cycleInterval 2 }
DEF turn OrientationInterpolator { key [0 1] keyValue [1 0 0 0, 1 0 0 -1.5] }
ROUTE bend.fraction_changed TO turn.set_fraction
ROUTE turn.value_changed TO elbow.set_rotation
"""

ARM_VRML97 = """#VRML V2.0 utf8
PROTO Joint [ exposedField SFVec3f center 0 2 0 exposedField MFNode children []
  exposedField SFString name "" exposedField SFRotation rotation 0 0 1 0
  exposedField MFFloat llimit [] exposedField MFFloat ulimit [] ]
{ Transform { center IS center children IS children rotation IS rotation } }
EXTERNPROTO Segment [ exposedField SFString name exposedField MFNode children ] "protos.wrl#Segment"
EXTERNPROTO Site [ exposedField SFString name ] [ "protos.wrl#Site" ]
PROTO Humanoid [ exposedField MFNode humanoidBody [] exposedField SFVec3f scale 1 1 1 ]
{ Transform { scale IS scale children IS humanoidBody } }
PROTO Paint [ field SFColor colour 0 0 0 ]
{ Appearance { material Material { diffuseColor IS colour } } }
PROTO Plate [ field MFVec3f corners [] field SFColor tint 1 0 0.2 ]
{ Shape { appearance Paint { colour IS tint }
  geometry IndexedFaceSet { coordIndex [ 0 1 2 0x3 ] coord Coordinate { point IS corners } } } }
PROTO Bend [ eventOut SFRotation elbow_changed ] {
  DEF bend TimeSensor { cycleInterval 2 }
  DEF turn OrientationInterpolator {
    key [0 1] keyValue [1 0 0 0, 1 0 0 -1.5] value_changed IS elbow_changed }
  ROUTE bend.fraction_changed TO turn.set_fraction
}
Humanoid { name "Zoë" scale .5 .5 .5 humanoidBody Joint { name "zoe_HumanoidRoot" children [
  DEF elbow Joint { name "l_elbow" center 0.4 2.2 0 llimit [-2 0 0] ulimit [0 0 0]
   children Segment { name "l_forearm" children [
    Plate { corners [ 0.3 1.6 0, 0.5 1.6 0, 0.5 2.2 0, 0.3 2.2 0 ] }
    Site { name "l_hand_tip" translation 0.4 1.6 0 } ] } } ] } }
DEF script Script { field SFNode self USE script eventIn SFTime go url "javascript: } ] #" }
DEF mover Bend {}
ROUTE mover.elbow_changed TO elbow.rotation
"""

ARMS = {"arm.x3d": ARM_XML, "arm.x3dv": ARM_CLASSIC, "arm.wrl": ARM_VRML97}
TRIANGLE = "IndexedFaceSet { coordIndex [0 1 2] coord Coordinate { point [0 0 0 1 0 0 0 1 0] } }"


def with_body(children, humanoid="", joint=""):
    """Classic VRML for one joint that carries `children`, which start on line 3."""
    return (
        f'#X3D V4.0 utf8\nHAnimHumanoid {{ skeleton HAnimJoint {{ name "humanoid_root" {joint}'
        f" children [\n{children}\n] }} {humanoid} }}\n"
    )


def picture(kind="PNG", size=(2, 2)):
    """Red above, blue below."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0], size[1] // 2))
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def doll(loa=2, scale=1.0):
    """The standard skeleton, with a small tetrahedron at each joint and one at each heel."""
    skeleton = standard_skeleton(loa)
    skeleton = replace(skeleton, centres=skeleton.centres * scale, limits=human_limits(skeleton))
    ankles = [skeleton.index[f"{side}_talocrural"] for side in "lr"]
    owners = np.repeat([*range(len(skeleton)), *ankles], 4)
    places = np.concatenate([skeleton.centres, skeleton.centres[ankles] * (1, 0, 1)])
    corners = 0.02 * scale * np.array([[0, 0, 1], [1, 0, -1], [-1, 0, -1], [0, 1, 0]])
    points = (places[:, None] + corners).reshape(-1, 3)
    faces = np.array([[0, 1, 3], [1, 2, 3], [2, 0, 3], [0, 2, 1]])
    triangles = (faces + 4 * np.arange(len(places))[:, None, None]).reshape(-1, 3)
    joints, weights = np.zeros((len(points), 4), "u2"), np.zeros((len(points), 4), "f4")
    joints[:, 0], weights[:, 0] = owners, 1.0
    joints[3::4, 1] = np.maximum(skeleton.parents[owners[3::4]], 0)
    weights[3::4, :2] = 0.75, 0.25
    mesh = Mesh(
        points.astype("f4"),
        smooth_normals(points, triangles),
        np.random.default_rng(1).integers(0, 256, (len(points), 4), "u1")
        | np.uint8([0, 0, 0, 255]),
        joints,
        weights,
        triangles.astype("u4"),
        points[:, :2].astype("f4"),
        Material(picture(), 0.4, two_sided=True),
        (Displacer("swell", np.uint32([3, 7]), np.float32([[0, 0.1, 0], [0.05, 0, 0]])),),
    )
    plain = replace(
        mesh,
        positions=mesh.positions + np.float32([0, 0.001, 0]),
        uvs=None,
        material=Material(),
        displacers=(),
    )
    return Figure("doll", skeleton, (mesh, plain), (Site("skull_tip", "skullbase", (0, 1.75, 0)),))


def places(figure, pose):
    """Joint name -> `(..., 3)`."""
    positions = joint_positions(figure.skeleton, skin_matrices(figure.skeleton, pose))
    return dict(zip(figure.skeleton.names, np.moveaxis(positions, -2, 0), strict=True))


def clip_places(figure, clip):
    return places(figure, Pose(clip.rotations, clip.root_offsets))


def bap_text(frames, version="3.1", length=186):
    """Each frame is id -> value."""
    lines = [f"{version} sample 10 {len(frames)}"]
    for number, values in enumerate(frames):
        lines.append(" ".join("1" if n in values else "0" for n in range(1, length + 1)))
        lines.append(" ".join(map(str, [number, *(values[n] for n in sorted(values))])))
    return "\n".join(lines) + "\n"
