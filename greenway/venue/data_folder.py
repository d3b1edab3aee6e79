"""The folder where a venue keeps its data, and how a program on its machine finds its hub."""

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from character_data.saving import write_whole
from greenway.errors import InputError
from greenway.venue.settings import Venue
from network_layer import HubAddress, OfflineError
from network_layer.guarding.audit import AuditLog
from network_layer.hub.credentials import Credentials, CredentialsError
from network_layer.hub.token_store import TokenStore
from network_layer.wire.invitations import InvitationError, read_address

ADDRESS_FORMAT_VERSION = 1
_ANY_TO_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class DataFolder:
    def __init__(self, venue: Venue) -> None:
        self.path = Path(venue.data)
        self.store = self.path / "park.sqlite"
        self.hub_lock = self.path / "hub.lock"
        self.figure_cache = self.path / "figures"
        self.pictures = self.path / "pictures"
        self.exports = self.path / "exports"
        self.rides = self.path / "rides"
        self.sound = self.path / "sound.wav"
        self.recordings = self.path / "recordings"
        self.audit = AuditLog(self.path / "audit", venue.privacy.log_days)
        self._recording_days = venue.privacy.recording_days or 0
        self._credentials = self.path / "credentials.json"
        self._address = self.path / "hub.json"

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"the data folder {self.path} cannot be made: {error.strerror}"
            ) from None

    def forget_old(self) -> None:
        """Delete the log's days, and the recordings, that are past keeping."""
        self.audit.forget_old()
        for path in self.recordings.glob("*") if self._recording_days else ():
            with suppress(OSError):
                age_days = (time.time() - path.stat().st_mtime) / 86_400
                if path.suffix in (".wav", ".gwrec") and age_days > self._recording_days:
                    path.unlink()

    def picture_of(self, station_name: str) -> Path:
        return self.pictures / (re.sub(r"\W+", "-", station_name.lower()) + ".png")

    def memory_of(self, tablet_name: str) -> Path:
        return self.path / "tablets" / self.picture_of(tablet_name).with_suffix(".json").name

    def credentials(self) -> Credentials:
        self.create()
        try:
            return Credentials.read_or_create(self._credentials)
        except CredentialsError as error:
            raise InputError(str(error)) from None

    def tokens(self) -> TokenStore:
        return TokenStore(self.credentials(), self._credentials)

    def announce_hub(self, listen: str, port: int) -> None:
        host = _ANY_TO_LOOPBACK.get(listen, listen)
        address = {"version": ADDRESS_FORMAT_VERSION, "host": host, "port": port}
        write_whole(self._address, json.dumps(address).encode(), durable=False)

    def withdraw_hub(self) -> None:
        self._address.unlink(missing_ok=True)

    def hub_address(self, role: str) -> HubAddress:
        try:
            announced = json.loads(self._address.read_bytes())
            token = Credentials.read(self._credentials).own_token(role)
            return HubAddress(announced["host"], announced["port"], token)
        except CredentialsError as error:
            raise OfflineError(str(error)) from None
        except PermissionError:
            raise OfflineError(f"this user may not read {self.path}") from None
        except (OSError, ValueError, KeyError, TypeError):
            raise OfflineError(f"no venue is running with its data in {self.path}") from None


def hub_locator(
    venue: Venue, role: str, hub: str | None, token: str | None
) -> Callable[[], HubAddress]:
    """The hub at `hub`, or else this machine's hub for `venue`."""
    if hub is None:
        folder = DataFolder(venue)
        if token is None:
            return lambda: folder.hub_address(role)
        raise InputError("a token goes with a hub's address")
    try:
        host, port = read_address(hub)
    except InvitationError as error:
        raise InputError(str(error)) from None
    token = token or os.environ.get("GREENWAY_TOKEN")
    if not token:
        raise InputError(
            f"the hub needs a token: `greenway token {role}` on its machine prints one"
        )
    address = HubAddress(host, port, token.strip().lower())
    return lambda: address
