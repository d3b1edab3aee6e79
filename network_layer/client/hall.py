"""The objects through which staff tell all of a hall's stations something."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from network_layer.client.station import Station
from network_layer.kinds.venues import NOWHERE


def keep_in_hall(
    station: Station, kind: str, object_id: str, properties: Mapping[str, Any]
) -> Future[Any]:
    """Change the venue's one object of this kind, or make it."""
    if (thing := station.get(object_id)) and thing.kind == kind:
        return station.change(object_id, properties)
    made = station.create(kind, "", NOWHERE, properties, kept=True, object_id=object_id)
    # An earlier call, or another station, may be making it at this moment.
    changed = station.change(object_id, properties)
    outcome: Future[Any] = Future()

    def answered(_: object) -> None:
        if changed.exception() and (failure := made.exception(0)):
            outcome.set_exception(failure)
        else:
            outcome.set_result(None)

    changed.add_done_callback(lambda _: made.add_done_callback(answered))
    return outcome
