"""What the plans of all wayside sights have in common."""

from collections.abc import Iterable

from park_world.curves import Xz
from park_world.plans.kit import post, rectangle, walls
from park_world.plans.plan import Layout, Plan, Planting, Setting, Wall
from park_world.things import Prop, Spot, Viewpoint

Box = tuple[Xz, Xz]  # its least and greatest corners


def sight(
    title: str,
    clearing_m: Xz,
    height_m: float,
    solid: Iterable[Wall],
    setting: Setting = "meadow",
    props: Iterable[Prop] = (),
    plants: Iterable[Planting] = (),
) -> Plan:
    """Its kind is its title, in lower case. The way leads just inside its one gate."""
    half_m, front_m = clearing_m
    back_m = max(1.35 * height_m, 1.2 * half_m, front_m) + 4.0
    outside = Layout(
        tuple(solid),
        way=((0.0, front_m), (0.0, front_m - 1.0)),
        stands=(Spot((2.2, 0.0, front_m - 0.6), -0.4),),
        viewpoint=Viewpoint((0.35 * back_m, 2.6, back_m), (0.0, 0.42 * height_m + 0.5, 0.0)),
    )
    return Plan(
        title.lower().replace(" ", "-"),
        title,
        clearing_m,
        outside,
        gates=(Spot((0.0, 0.0, front_m), 0.0),),
        props=tuple(props),
        plants=tuple(plants),
        setting=setting,
    )


def pen(box: Box, top_m: float) -> list[Wall]:
    """The walls of a building, or a fence."""
    return walls(rectangle(*box), 0.12, top_m)


def posts(points: Iterable[Xz], radius_m: float, top_m: float) -> list[Wall]:
    return [post(xz, radius_m, top_m) for xz in points]
