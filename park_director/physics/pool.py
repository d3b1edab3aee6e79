"""A MuJoCo model with a slot for each body that is awake, and for the walls near them.

Each slot has a ground plane of its own, so a body may be anywhere in the park.
"""

import logging
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

import mujoco
import numpy as np
from numpy.typing import NDArray

from park_director.physics.designs import Ball, Box, Design, Joint, Shape
from park_world.rolling import GRAVITY_M_S2

STEP_S = 1 / 120
WALLS = 24  # of each shape
_FIRM = "0.0167 1"  # the stiffest contact that this step allows
_IMPEDANCE = "0.9 0.99 0.002"
_SQUASHY = "0.5 0.98 0.02"  # What bounces must sink in a little, or it never stops.
_BOUNCY_RAD_S = 60.0
# What each is, and what it meets: 1 is loose, 2 a wall, 4 ridden and 8 a striker.
_MASKS = {"loose": (1, 15), "ridden": (4, 0), "striker": (8, 0)}
# Askew, or the compiler would take it to share its body's frame for good.
_AWAY = {"pos": "1 -900 1", "quat": "1 -1 0.1 0"}

# Otherwise MuJoCo writes a log file into the current folder.
mujoco.set_mju_user_warning(logging.getLogger(__name__).warning)


@dataclass(frozen=True, eq=False)
class Slot:
    body: int  # its first link
    positions: slice  # of `qpos`
    speeds: slice  # of `qvel`
    motors: slice  # of `ctrl`
    geoms: slice
    planes: list[int]  # one, or for a body that drapes, one for each link


class Pool:
    def __init__(self, counts: Mapping[Design, int]) -> None:
        self.counts = dict(counts)
        designs = [design for design, count in counts.items() for _ in range(count)]
        self.model = model = mujoco.MjModel.from_xml_string(_described(designs))
        self.data = mujoco.MjData(model)
        self.slots: dict[Design, list[Slot]] = {design: [] for design in counts}
        motors = 0
        for number, design in enumerate(designs):
            first = model.body(f"{number}.0")
            links = model.body_rootid == first.id
            position, speed = int(model.jnt_qposadr[first.jntadr[0]]), int(first.dofadr[0])
            geom = int(first.geomadr[0])
            self.slots[design].append(
                Slot(
                    first.id,
                    slice(position, position + len(at_rest(design))),
                    slice(speed, speed + int(model.body_dofnum[links].sum())),
                    slice(motors, motors := motors + len(design.motors)),
                    slice(geom, geom + int(model.body_geomnum[links].sum())),
                    [model.geom(name).id for name in _grounds(design, number)],
                )
            )
        self.masks = model.geom_contype.copy(), model.geom_conaffinity.copy()


def at_rest(design: Design) -> NDArray[np.float64]:
    """Its `qpos` at the origin. MuJoCo's quaternions begin with w."""
    root = [] if design.is_fixed else [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]
    turns = ([0.0] if joint.axis else [1.0, 0.0, 0.0, 0.0] for joint in design.joints)
    return np.concatenate([root, *turns])


def _described(designs: list[Design]) -> str:
    root = Element("mujoco")
    SubElement(root, "compiler", angle="radian")
    SubElement(root, "size", memory=f"{4 + len(designs) // 2}M")
    option = SubElement(
        root,
        "option",
        timestep=repr(STEP_S),
        gravity=f"0 {-GRAVITY_M_S2} 0",
        integrator="implicitfast",
        cone="elliptic",
        impratio="50",
        tolerance="1e-6",
        iterations="30",
    )
    # The mid phase would keep the walls where they were compiled.
    SubElement(option, "flag", midphase="disable", sensor="disable")
    world = SubElement(root, "worldbody")
    contact, actuator = SubElement(root, "contact"), SubElement(root, "actuator")
    for shape in ["box"] * WALLS + ["cylinder"] * WALLS:
        SubElement(world, "geom", _AWAY, type=shape, size="1 1 1", contype="2", conaffinity="0")
    for number, design in enumerate(designs):
        for name in _grounds(design, number):
            plane = {"name": name, "type": "plane", "size": "0 0 1"}
            SubElement(world, "geom", _AWAY | plane, contype="0", conaffinity="0")
        _add_body(world, contact, actuator, design, number)
    return tostring(root, encoding="unicode")


def _grounds(design: Design, number: int) -> list[str]:
    return [f"{number}.ground.{n}" for n in range(len(design.links) if design.drapes else 1)]


def _add_body(
    world: Element, contact: Element, actuator: Element, design: Design, number: int
) -> None:
    made: list[Element] = []
    contype, conaffinity = _MASKS[design.role]
    impedance = _SQUASHY if design.bounce else _IMPEDANCE
    touch = {"solref": _springiness(design.bounce), "solimp": impedance}
    for n, link in enumerate(design.links):
        name = f"{number}.{n}"
        at = link.offset if n else (10.0 * number + 5, 1000.0, 0.0)
        body = SubElement(made[link.parent] if n else world, "body", name=name, pos=_numbers(at))
        if design.role == "striker":
            body.set("gravcomp", "1")
        for other, earlier in zip(made, design.links, strict=False):
            if not (link.meets_own or earlier.meets_own):
                SubElement(contact, "exclude", body1=other.attrib["name"], body2=name)
        made.append(body)
        if link.joint:
            for k, joint in enumerate((link.joint, *link.more_joints)):
                _add_joint(body, actuator, joint, f"{name}.{k}")
        else:
            SubElement(body, "freejoint", align="false")
        volumes = [_volume(shape) for shape in link.shapes]
        for k, shape in enumerate(link.shapes):
            geom = {
                "name": f"{name}.{k}",
                "mass": repr(link.mass_kg * volumes[k] / sum(volumes)),
                "friction": repr(design.friction),
                "contype": str(contype),
                "conaffinity": str(conaffinity),
                # The higher one's friction counts, so nothing climbs a rider.
                "priority": "2" if design.role == "striker" else "1",
            }
            SubElement(body, "geom", geom | touch | _outline(shape))
            if design.role == "loose" and not (design.is_fixed and n == 0):
                rolling_m = design.rolling_m
                pair = {
                    "geom1": f"{number}.ground.{n * design.drapes}",
                    "geom2": geom["name"],
                    "condim": "6" if rolling_m else "3",
                    "friction": _numbers([design.friction] * 2 + [rolling_m] * 3),
                }
                SubElement(contact, "pair", pair | touch)


def _add_joint(body: Element, actuator: Element, joint: Joint, name: str) -> None:
    kind = {"type": "hinge", "axis": _numbers(joint.axis)} if joint.axis else {"type": "ball"}
    if joint.limits_rad:
        low_rad, high_rad = joint.limits_rad
        kind |= {"range": _numbers((low_rad if joint.axis else 0, high_rad)), "solreflimit": _FIRM}
    kind |= {"damping": repr(joint.damping_n_m_s), "armature": repr(joint.rotor_kg_m2)}
    SubElement(body, "joint", kind, name=name)
    if motor := joint.motor:
        for gear in ("1",) if joint.axis else ("1 0 0", "0 1 0", "0 0 1"):
            # P and D act within the step, where they are stable. The control brings the rest.
            SubElement(
                actuator,
                "general",
                joint=name,
                gear=gear,
                biastype="affine",
                biasprm=_numbers((0, -motor.p, -motor.d)),
                forcerange=_numbers((-motor.most_n_m, motor.most_n_m)),
            )


def _outline(shape: Shape) -> dict[str, str]:
    if isinstance(shape, Box):
        return {"type": "box", "size": _numbers(shape.half_m), "pos": _numbers(shape.centre)}
    if isinstance(shape, Ball):
        return {"type": "sphere", "size": repr(shape.radius_m), "pos": _numbers(shape.centre)}
    return {
        "type": "capsule" if shape.round_ends else "cylinder",
        "size": repr(shape.radius_m),
        "fromto": _numbers((*shape.start, *shape.end)),
    }


def _volume(shape: Shape) -> float:
    if isinstance(shape, Box):
        return 8 * math.prod(shape.half_m)
    ball = 4 / 3 * math.pi * shape.radius_m**3
    if isinstance(shape, Ball):
        return ball
    return math.pi * shape.radius_m**2 * math.dist(shape.start, shape.end) + ball * shape.round_ends


def _springiness(bounce: float) -> str:
    """The stiffness and damping of a spring that gives back this share of a speed."""
    if not bounce:
        return _FIRM
    ratio = -math.log(bounce) / math.hypot(math.pi, math.log(bounce))
    return _numbers((-(_BOUNCY_RAD_S**2), -2 * ratio * _BOUNCY_RAD_S))


def _numbers(values: Iterable[float]) -> str:
    return " ".join(repr(float(value)) for value in values)
