"""The words that scenarios have for figures. Each finds the park's life through its cue."""

from park_director.life import cast
from park_director.life.words import acts, fainting, going, manners, staging
from park_director.scenarios import Registry


def life_registry() -> Registry:
    registry = Registry()
    for sort, help in cast.SORTS.items():
        registry.sort(sort, help)
    for words in (going, manners, fainting, staging, acts):
        words.register(registry)
    return registry
