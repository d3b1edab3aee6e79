"""A table with a row for each frame and a column for each channel, as BVH and HAnimMotion have."""

from collections.abc import Sequence

import numpy as np

from character_data import rotations
from character_data.rotations import Floats

CHANNELS = tuple(f"{axis}{kind}" for kind in ("POSITION", "ROTATION", "SCALE") for axis in "XYZ")


def decode_channels(
    channels: Sequence[Sequence[str]], table: Floats, offsets: Floats
) -> tuple[Floats, Floats]:
    """Each joint's rotations and positions. Position channels replace `offsets`, axis by axis."""
    turns = rotations.identity(len(table), len(channels))
    places = np.tile(offsets, (len(table), 1, 1))
    columns = iter(table.T)
    for joint, names in enumerate(channels):
        for name, column in zip(names, columns, strict=False):
            axis = "XYZ".index(name[0])
            if name.endswith("POSITION"):
                places[:, joint, axis] = column
            elif name.endswith("ROTATION"):
                turn = rotations.from_axis_angle(np.eye(3)[axis], np.radians(column))
                turns[:, joint] = rotations.multiply(turns[:, joint], turn)
    return turns, places
