"""The plans of the places that are ridden into. That of "ball-field" is `ball_field.plan()`."""

from functools import cache
from importlib import import_module

from park_world.plans.plan import Plan

PLACES = (
    "orientation-center",
    "central-plaza",
    "plaza-cafe",
    "velodrome",
    "obstacle-course",
    "outer-space",
    "poets-grove",
    "museum",
    "little-house",
    "folly",
    "ball-field",
    "lodge",
)


@cache
def place_plan(kind: str) -> Plan:
    """Of one of `PLACES`."""
    plan: Plan = import_module(f"{__name__}.{kind.replace('-', '_')}").plan()
    return plan
