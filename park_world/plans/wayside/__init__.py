"""The plans of the sights that are passed on the way from one place to another.

The plan of kind "water-mill" is `water_mill()`, in the module of its subject.
"""

from functools import cache
from importlib import import_module

from park_world.plans.plan import Plan

_KINDS = {
    "farm": ("windmill", "apiary", "dovecote"),
    "pasture": ("barn", "sheepfold"),
    "fields": ("tulip-field", "kites"),
    "shore": ("lighthouse", "boathouse", "water-mill"),
    "woods": ("tree-house", "campsite", "deer"),
    "fables": ("toadstools", "dragon"),
    "monuments": ("stone-circle", "aqueduct"),
    "towers": ("pagoda", "observatory"),
    "fair": ("ferris-wheel", "carousel", "playground", "picnic"),
    "gardens": ("glasshouse", "topiary"),
    "sculptures": ("giant-bicycle", "mobile"),
}
SUBJECTS = {kind: subject for subject, kinds in _KINDS.items() for kind in kinds}
WAYSIDE = tuple(SUBJECTS)


@cache
def wayside_plan(kind: str) -> Plan:
    """Of one of `WAYSIDE`."""
    plan: Plan = getattr(import_module(f"{__name__}.{SUBJECTS[kind]}"), kind.replace("-", "_"))()
    return plan
