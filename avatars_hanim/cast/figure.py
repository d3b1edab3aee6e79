"""From a `Look` to a `Figure`."""

from dataclasses import replace

from avatars_hanim.cast.body import Body
from avatars_hanim.cast.hands import hand
from avatars_hanim.cast.head.face import features
from avatars_hanim.cast.head.skull import CROWN_Y, Head
from avatars_hanim.cast.look import Look
from avatars_hanim.modelling.part import both_sides, to_meshes
from character_data import Figure


def build_figure(name: str, look: Look) -> Figure:
    body, head = Body(look.build, look.skin), Head(look.face, look.skin)
    head_parts = [*head.parts(), *features(head), *(p for make in look.on_head for p in make(head))]
    hand_parts = hand(look.skin if look.gloves is None else look.gloves)
    parts = [
        *(p.scaled(look.build.head).moved(body.head_centre).on("skullbase") for p in head_parts),
        *both_sides(part.scaled(body.hand_scale).moved(body.wrist) for part in hand_parts),
        *look.top.parts(body),
        *look.legwear.parts(body, look.top.hem_y),
        *look.shoes.parts(body),
        *(part for make in look.on_body for part in make(body)),
    ]
    skeleton = body.skeleton()
    scale = look.height_m / (body.head_centre[1] + CROWN_Y * look.build.head)
    skeleton = replace(skeleton, centres=skeleton.centres * scale)
    return Figure(name, skeleton, to_meshes([part.scaled(scale) for part in parts], skeleton))
