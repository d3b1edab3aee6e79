"""Small figures whose pixels are easy to predict."""

import io

import numpy as np
from PIL import Image

from character_data import Figure, Material, Mesh, Skeleton

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def card(left, right, low, high, colour, joint=0, z=0.0, **material):
    """A rectangle that faces +Z and moves with one joint."""
    corners = [(left, low, z), (right, low, z), (right, high, z), (left, high, z)]
    return Mesh(
        positions=np.array(corners, np.float32),
        normals=np.tile(np.float32([0, 0, 1]), (4, 1)),
        colours=np.tile(np.uint8(colour), (4, 1)),
        joints=np.tile(np.uint16([joint, 0, 0, 0]), (4, 1)),
        weights=np.tile(np.float32([1, 0, 0, 0]), (4, 1)),
        triangles=np.uint32([[0, 1, 2], [0, 2, 3]]),
        uvs=np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]),
        material=Material(**material),
    )


def cards(*meshes):
    return Figure("cards", Skeleton(("humanoid_root",), np.array([-1]), np.zeros((1, 3))), meshes)


def signal(joint_count=2):
    """A blue post with a red arm, which hangs from the last joint, "l_shoulder"."""
    names = ("humanoid_root", *(f"spare_{n}" for n in range(joint_count - 2)), "l_shoulder")
    centres = np.tile([0.0, 0.9, 0.0], (joint_count, 1))
    centres[-1] = (0.3, 1.4, 0.0)
    skeleton = Skeleton(names, np.array([-1] + [0] * (joint_count - 1)), centres)
    post, arm = card(-0.2, 0.2, 0, 1.7, BLUE), card(0.22, 0.38, 0.7, 1.4, RED, joint_count - 1)
    return Figure("signal", skeleton, (post, arm))


def png(rows):
    file = io.BytesIO()
    Image.fromarray(np.uint8(rows)).resize((64, 64), Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()


def where(picture, colour):
    """The (x, y) of the pixels that show `RED` or `BLUE`."""
    pixels = np.asarray(picture).astype(int)
    channel = int(np.argmax(colour[:3]))
    others = np.delete(pixels, channel, axis=2).max(axis=2)
    return np.argwhere((pixels[..., channel] > 140) & (others < 55))[:, ::-1]
