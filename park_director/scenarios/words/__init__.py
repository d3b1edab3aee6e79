"""The verbs, conditions and spots that the language has by itself."""

from park_director.scenarios.registry import Registry
from park_director.scenarios.words.conditions import CONDITIONS
from park_director.scenarios.words.spots import SPOTS
from park_director.scenarios.words.verbs import VERBS


def with_own_words(registry: Registry) -> Registry:
    return Registry(
        [*VERBS, *registry.verbs],
        [*CONDITIONS, *registry.conditions],
        [*SPOTS, *registry.spots],
        dict(registry.sorts),
    )
