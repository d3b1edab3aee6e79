"""Gives a figure's clothes, or a prop's paint, another colour. Skin and hair keep theirs."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from character_data import Figure, Mesh
from character_data.rotations import Floats

_TRUNK = r"v[lt]\d+|sacroiliac|humanoid_root"
_HANDS, _HEAD, _LOWER_LIMBS = "[lr]_radiocarpal", "skullbase", "[lr]_(elbow|knee)"
_SAME_HUE = 0.16  # between colours that have been scaled to the same brightness
_SHADES = 4


def recoloured(figure: Figure, colour: str) -> Figure:
    """`colour` is "#rrggbb"; anything else changes nothing. Shading and trimmings stay.

    What changes is the commonest colour of the trunk, wherever it is found below the neck. A
    texture cannot be told apart in this way, so that of the trunk and upper limbs is tinted.
    """
    meshes = [mesh for mesh in figure.meshes if len(mesh.triangles)]
    if not meshes or not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return figure
    wanted, skeleton = np.array(list(bytes.fromhex(colour[1:]))) / 255.0, figure.skeleton
    hands, head = skeleton.carried_by(_HANDS), skeleton.carried_by(_HEAD)
    trunk = np.array([bool(re.fullmatch(_TRUNK, name)) for name in skeleton.names])
    if head.any():
        chest = trunk & skeleton.carried_by(r"v[lt]\d+")
        cloth = _commonest(meshes, chest if chest.any() else trunk, 0.0)
    else:
        cloth = _commonest(meshes, np.ones_like(trunk), 6.0)
    skin = _commonest(meshes, hands, 0.0)

    def dyed(mesh: Mesh) -> Mesh:
        colours, joints = mesh.colours[:, :3] / 255.0, mesh.chief_joints()
        chosen = ~(hands | head)[joints]
        if mesh.material.texture:
            chosen &= ~skeleton.carried_by(_LOWER_LIMBS + r"|vc\d")[joints]
            new = colours * wanted
        elif cloth is None:
            return mesh
        else:
            unlike = _unlikeness(colours, cloth)
            chosen &= unlike < _SAME_HUE
            if skin is not None and _unlikeness(skin, cloth) > 0.02:
                chosen &= unlike < _unlikeness(colours, skin)
            new = wanted * (colours.max(axis=1, keepdims=True) + 0.05) / (cloth.max() + 0.05)
        painted = mesh.colours.copy()
        painted[chosen, :3] = np.round(np.clip(new[chosen], 0.0, 1.0) * 255)
        return replace(mesh, colours=painted)

    return replace(figure, meshes=tuple(map(dyed, figure.meshes)))


def _commonest(meshes: list[Mesh], joints: NDArray[np.bool_], vividness: float) -> Floats | None:
    """By area, on these joints. `vividness` favours paint over wood, stone and metal."""
    colours = np.concatenate([mesh.colours[mesh.triangles[:, 0], :3] for mesh in meshes]) / 255.0
    weights = np.concatenate(
        [mesh.areas_m2() * joints[mesh.chief_joints()[mesh.triangles[:, 0]]] for mesh in meshes]
    )
    weights *= 1.0 + vividness * np.ptp(colours, axis=1)
    if not weights.any():
        return None
    bins = (colours * (_SHADES - 0.001)).astype(int) @ (_SHADES**2, _SHADES, 1)
    commonest: Floats = np.average(
        colours, 0, weights * (bins == np.bincount(bins, weights).argmax())
    )
    return commonest


def _unlikeness(colours: Floats, other: Floats) -> Floats:
    """Mostly of hue, since shading darkens a colour."""
    light, other_light = colours.max(axis=-1, keepdims=True) + 0.05, other.max() + 0.05
    hues = np.abs((colours + 0.05) / light - (other + 0.05) / other_light).max(axis=-1)
    return np.asarray(hues + 0.2 * np.abs(np.log(light[..., 0] / other_light)))
