"""The figures that Greenway generates. `members` describes each as a `Look`; `figure` builds it."""

from functools import cache

from avatars_hanim.cast.figure import build_figure
from avatars_hanim.cast.members import MEMBERS
from avatars_hanim.naming import look_up
from character_data import Figure


def cast_names() -> tuple[str, ...]:
    return tuple(MEMBERS)


@cache
def cast_figure(name: str) -> Figure:
    return build_figure(name, look_up(MEMBERS, name, "cast member"))
