"""A typed view of an object's properties."""

from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Any, Self

from network_layer.world.objects import WorldObject


@dataclass(frozen=True)
class View:
    """Any program may write any property, so one of the wrong type reads as its default."""

    @classmethod
    def of(cls, thing: WorldObject) -> Self:
        values = {}
        for name, wanted in cls._types().items():
            value = thing.properties.get(name)
            if wanted is float and type(value) is int:
                value = float(value)
            if type(value) is wanted:
                values[name] = value
        return cls(**values)

    def properties(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    @cache
    def _types(cls) -> dict[str, Any]:
        return {field.name: field.type for field in fields(cls)}
