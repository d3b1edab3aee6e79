"""Where a command finds a venue: at its running hub, or in its store."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager

from greenway.api.connection import operator_link
from greenway.api.translation import public_errors
from greenway.errors import InputError
from greenway.venue.data_folder import DataFolder
from network_layer import Station
from network_layer.hub.store import Store, StoreError


@contextmanager
def operator_station(
    options: argparse.Namespace, name: str, timeout_s: float = 5.0, role: str = "operator"
) -> Iterator[Station]:
    """At the hub that `arguments.add_connection`'s options name. Its errors become public ones."""
    link = operator_link(options.venue, options.hub, options.token, name, timeout_s, role)
    with link, public_errors():
        yield link.station


@contextmanager
def stored(folder: DataFolder) -> Iterator[Store]:
    """A hub stores a change before it confirms it, so its store is right whether or not it runs."""
    if not folder.store.exists():
        raise InputError(f"no venue has run with its data in {folder.path}")
    try:
        with closing(Store(folder.store, read_only=True)) as store:
            yield store
    except StoreError as error:
        raise InputError(str(error)) from None
