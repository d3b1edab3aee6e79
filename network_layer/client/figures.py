"""Figures by content hash, and their joints by name."""

from character_data import Figure, FigureError, Skeleton, standard_name, unpack_figure
from character_data.guessing import did_you_mean
from network_layer.client.contents import Contents


class UnknownJointError(ValueError):
    """A figure has no joint of that name."""


def joint_named(skeleton: Skeleton, typed: str) -> str:
    """The joint that someone means. `l_wrist` and `l_radiocarpal` must be one lock, not two."""
    for name in (typed, standard_name(typed)):
        if name and name in skeleton.index:
            return name
    guess = did_you_mean(typed, skeleton.names)
    raise UnknownJointError(f'the figure has no joint "{typed[:100]}".{guess}')


class Figures(Contents[Figure]):
    noun, error = "figure", FigureError

    def unpack(self, content: bytes) -> Figure:
        return unpack_figure(content)
