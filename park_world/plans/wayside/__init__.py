"""The plans of the sights that are passed on the way from one place to another.

The plan of kind "water-mill" is `water_mill()`, in the module of its subject.
"""

from functools import cache
from importlib import import_module

from park_world.plans.plan import Plan

_KINDS = {
    "farm": ("windmill", "barn", "sheepfold", "apiary", "dovecote"),
    "fields": ("tulip-field", "kites"),
    "shore": ("lighthouse", "boathouse", "water-mill"),
    "woods": ("tree-house", "campsite", "toadstools", "deer", "dragon"),
    "monuments": ("stone-circle", "aqueduct", "pagoda", "observatory"),
    "fair": ("ferris-wheel", "carousel", "playground", "picnic"),
    "gardens": ("glasshouse", "topiary", "giant-bicycle", "mobile"),
}
SUBJECTS = {kind: subject for subject, kinds in _KINDS.items() for kind in kinds}
WAYSIDE = tuple(SUBJECTS)


@cache
def wayside_plan(kind: str) -> Plan:
    """Of one of `WAYSIDE`."""
    plan: Plan = getattr(import_module(f"{__name__}.{SUBJECTS[kind]}"), kind.replace("-", "_"))()
    return plan
