"""The hall's show, as every station reads it and staff set it."""

from concurrent.futures import Future
from typing import Any

from network_layer.client.hall import keep_in_hall
from network_layer.client.station import Station
from network_layer.kinds.show import AUTO, CAMERA, EYES, SHOULDER, SHOW, SHOW_ID, Show


def show_of(station: Station) -> Show:
    """While the hub is away, it stays as it was."""
    return Show.given(station.get(SHOW_ID))


def set_show(station: Station, **changes: bool | float | str | None) -> Future[Any]:
    """By the names of `Show`'s fields. The others stay as they are."""
    return keep_in_hall(station, SHOW, SHOW_ID, changes)


def cameras_of(station: Station) -> dict[int, str]:
    """By bike, the cameras that are not left to their riders: EYES or SHOULDER."""
    thing = station.get(SHOW_ID)
    return {
        int(number): camera
        for name, camera in (thing.properties.items() if thing and thing.kind == SHOW else ())
        if name.startswith(CAMERA) and (number := name.removeprefix(CAMERA)).isdecimal()
        if camera in (EYES, SHOULDER)
    }


def camera_change(bike: int, camera: str) -> dict[str, str | None]:
    """For `set_show`."""
    return {f"{CAMERA}{bike}": None if camera == AUTO else camera}


def cameras_freed(station: Station) -> dict[str, str | None]:
    """For `set_show`: the walls and the riders choose every camera again."""
    return {"stage": "", "place": ""} | {f"{CAMERA}{bike}": None for bike in cameras_of(station)}
