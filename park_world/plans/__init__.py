"""The plans of the park's places and wayside sights: all of a building but its looks.

The plan of kind "ball-field" is `plan()` in `ball_field.py`, here or in `wayside`.
"""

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
