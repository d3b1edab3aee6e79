"""A bat, a glove and a ball. The first two are about the palm of a hand that hangs down."""

from functools import cache

from avatars_hanim.modelling.part import Part, to_meshes
from avatars_hanim.modelling.shapes import ball, lathe
from avatars_hanim.props import prop_figure
from character_data import ROOT_JOINT, Figure
from character_data.rotations import X_AXIS, from_axis_angle
from network_layer.kinds.acts import BAT, GLOVE

BALL = "ball"
BALL_M = 0.11  # its radius. A real one would be lost on a wall.
_ASH, _LEATHER, _WHITE = 0xF0C987, 0x8A4B22, 0xFFFDF2
_BAT = ((0, -0.18), (0.03, -0.17), (0.018, -0.14), (0.02, 0.15), (0.045, 0.5), (0.045, 0.76))
_SLANT_RAD = 2.0  # from straight up: it leaves the fist by the thumb, a little towards the fingers


def _part(sort: str) -> Part:
    if sort == BAT:
        return lathe([*_BAT, (0, 0.79)], _ASH, 8).turned(from_axis_angle(X_AXIS, _SLANT_RAD))
    if sort == GLOVE:
        return ball((0, -0.04, 0), (0.06, 0.14, 0.115), _LEATHER, 8)
    return ball((0, 0, 0), BALL_M, _WHITE, 10)


@cache
def gear_figure(sort: str) -> Figure:
    skeleton = prop_figure("ball").skeleton
    return Figure(sort, skeleton, to_meshes([_part(sort).on(ROOT_JOINT)], skeleton))
