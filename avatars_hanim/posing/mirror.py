"""A pose as a mirror shows it."""

from avatars_hanim.posing.anatomy import Anatomy, anatomy_of
from avatars_hanim.posing.sketch import Posed
from avatars_hanim.posing.solving.floats import Quat
from character_data import Figure
from character_data.hanim import other_side


def reflected(rotation: Quat) -> Quat:
    x, y, z, w = rotation
    return (x, -y, -z, w)


def mirrored(figure: Figure, posed: Posed) -> Posed:
    """The whole pose flipped. Its joints take the place of all of `posed`'s, and include them.

    A stance leans on one leg, so the legs flip only if some of the lower body is posed.
    """
    anatomy = anatomy_of(figure)
    rotations = anatomy.rotations(posed.joints)
    names = {name for name in posed.joints if name in anatomy.index}
    pelvis = posed.pelvis
    if any(pelvis) or names & anatomy.lower_body:
        leaning = (anatomy.names[joint] for joint in (*anatomy.rig.spine, *anatomy.rig.neck[-1:]))
        names |= {*anatomy.lower_body, *leaning}
        pelvis = (-pelvis[0] - 2.0 * float(anatomy.stance.root_offset[0]), pelvis[1], pelvis[2])
    names |= {_twin(name, anatomy) for name in names}
    joints = {name: reflected(rotations[anatomy.index[_twin(name, anatomy)]]) for name in names}
    return Posed(joints, pelvis)


def copied_across(figure: Figure, posed: Posed, side: str) -> dict[str, Quat]:
    """The joints of the other side that must change for it to mirror `side`, "l" or "r"."""
    if side not in ("l", "r"):
        raise ValueError(f'a side is "l" or "r", not {side!r}')
    anatomy = anatomy_of(figure)
    rotations = anatomy.rotations(posed.joints)
    touched = {
        twin
        for name in posed.joints
        if name in anatomy.index
        for twin in (name, _twin(name, anatomy))
    }
    # Half of a standing leg and half of a posed one would leave the foot askew.
    for limb in anatomy.limbs.values():
        names = {anatomy.names[joint] for joint in limb.joints}
        touched |= names if names & touched else set()
    return {
        _twin(name, anatomy): reflected(rotations[anatomy.index[name]])
        for name in touched
        if name.startswith(f"{side}_") and _twin(name, anatomy) != name
    }


def _twin(name: str, anatomy: Anatomy) -> str:
    twin = other_side(name)
    return twin if twin in anatomy.index else name
