"""A backup brings back what a venue has made. How staff have set the hall now is not undone."""

from contextlib import closing
from pathlib import Path

from network_layer import WorldObject
from network_layer.hub.store import Store, StoreError
from network_layer.kinds.blocks import BLOCKS_ID
from network_layer.kinds.riding import TURN_ID
from network_layer.kinds.show import SHOW_ID
from network_layer.kinds.venues import CONSENT_ID
from network_layer.kinds.voices import VOICE_RULES_ID

_SWITCHES = (BLOCKS_ID, CONSENT_ID, SHOW_ID, TURN_ID, VOICE_RULES_ID)
_OF_THE_MOMENT = ("calm", "aligning")  # in the show


def carry_over_switches(present: Path, restored: Store) -> bool:
    """False if `present` is not this venue's readable store. The backup's then have to do."""
    venue, now = _switches_in(present)
    then = {each.id: each for each in restored.objects() if each.id in _SWITCHES}
    if venue == restored.venue:
        for gone in then.keys() - now.keys():
            restored.delete(gone)
        for thing in now.values():
            restored.save(thing)
        return True
    if show := then.get(SHOW_ID):
        lasting = {k: v for k, v in show.properties.items() if k not in _OF_THE_MOMENT}
        restored.save(show.but(properties=lasting))
    return False


def _switches_in(path: Path) -> tuple[str | None, dict[str, WorldObject]]:
    try:
        with closing(Store(path, read_only=True)) as store:
            return store.venue, {each.id: each for each in store.objects() if each.id in _SWITCHES}
    except StoreError:
        return None, {}
