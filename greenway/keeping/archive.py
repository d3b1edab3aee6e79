"""A backup: a ZIP file whose manifest gives its version, and the size and hash of every file."""

import hashlib
import json
import lzma
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from greenway.errors import InputError
from network_layer.hub.store.files import flush

FORMAT_VERSION = 1
STORE = "park.sqlite"
CREDENTIALS = "credentials.json"
VENUE_FILE = "venue.toml"  # for people to read; it is never restored
# Not the ride logs: they hold heart rates, and a venue promises to delete them after some days.
FOLDERS = ("exports", "calibrations", "scenarios")
MAX_FILES = 50_000

_FORMAT = "greenway-backup"
_MANIFEST = "manifest.json"
_MAX_MANIFEST_BYTES = 32 * 1024 * 1024
_CHUNK_BYTES = 1024 * 1024
# Each of these is how `zipfile` reports some kind of damage.
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Manifest:
    made: str  # the local time, in ISO 8601
    files: dict[str, tuple[int, str]]  # the size and SHA-256 of each, by its name


def write_archive(file: IO[bytes], made: str, sources: Mapping[str, Path]) -> Manifest:
    listed = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in sources.items():
            try:
                source = path.open("rb")
            except FileNotFoundError:  # It was deleted meanwhile, or never made.
                continue
            except OSError as error:
                raise InputError(f"{path} cannot be read: {error.strerror}") from None
            with source, archive.open(name, "w", force_zip64=True) as member:
                listed[name] = _pour(source, member)
        manifest = Manifest(made, listed)
        table = {"format": _FORMAT, "version": FORMAT_VERSION, **asdict(manifest)}
        archive.writestr(_MANIFEST, json.dumps(table, indent=1))
    return manifest


def read_archive(path: Path, into: Path | None = None) -> Manifest:
    """Checks every file, and unpacks them if given a folder. An OSError is about that folder."""
    with _reading(path):
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{path} is not a file: name one backup")
        archive = zipfile.ZipFile(path)
    with archive:
        with _reading(path):
            manifest = _manifest_of(path, archive)
        for name, expected in manifest.files.items():
            if into:
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                (into / name).touch(0o600)
            digest = hashlib.sha256()
            for chunk in _chunks(path, archive, name, expected[0]):
                digest.update(chunk)
                if into:
                    with (into / name).open("ab") as copy:
                        copy.write(chunk)
            if digest.hexdigest() != expected[1]:
                raise _damaged(path, f"{name} does not match its hash")
            if into:
                flush(into / name)
    return manifest


def may_hold(name: str) -> bool:
    """No scenario in Python: the director would run one that was restored."""
    top, *inner = name.split("/")
    if not inner:
        return top in (STORE, CREDENTIALS, VENUE_FILE)
    is_program = top == "scenarios" and name.lower().endswith(".py")
    is_plain = not {"", ".", ".."} & set(inner) and "\0" not in name
    return top in FOLDERS and is_plain and not is_program


def looks_like_backup(path: Path) -> bool:
    with suppress(InputError), _reading(path):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return bool(_manifest_of(path, archive))
    return False


def _chunks(path: Path, archive: zipfile.ZipFile, name: str, size: int) -> Iterator[bytes]:
    with _reading(path):
        if archive.getinfo(name).file_size != size:
            raise _damaged(path, f"{name} has the wrong size")
        with archive.open(name) as member:
            while chunk := member.read(_CHUNK_BYTES):
                yield chunk


def _manifest_of(path: Path, archive: zipfile.ZipFile) -> Manifest:
    if _MANIFEST not in archive.namelist():
        raise InputError(f"{path} is not a Greenway backup: it has no {_MANIFEST}")
    with archive.open(_MANIFEST) as member:
        table = json.loads(member.read(_MAX_MANIFEST_BYTES))
    match table:
        case {"format": str(kind), "version": int(version)} if kind == _FORMAT:
            if version > FORMAT_VERSION:
                raise InputError(
                    f"{path} is a backup of version {version}, and this Greenway reads up to "
                    f"{FORMAT_VERSION}: upgrade Greenway"
                )
        case _:
            raise InputError(f"{path} is not a Greenway backup")
    match table:
        case {"made": str(made), "files": dict(files)} if made.isprintable() and STORE in files:
            if len(files) <= MAX_FILES:
                return Manifest(made, {name: _entry(path, name, files[name]) for name in files})
    raise _damaged(path, f"its {_MANIFEST} is not complete")


def _entry(path: Path, name: str, entry: object) -> tuple[int, str]:
    if not may_hold(name):
        raise _damaged(path, f"it lists {name!r:.200}, which a backup never holds")
    match entry:
        case [int(size), str(digest)]:
            return size, digest
    raise _damaged(path, f"it gives no size and hash for {name!r:.200}")


def _pour(source: IO[bytes], target: IO[bytes]) -> tuple[int, str]:
    size, digest = 0, hashlib.sha256()
    while chunk := source.read(_CHUNK_BYTES):
        size += target.write(chunk)
        digest.update(chunk)
    return size, digest.hexdigest()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except KeyError:
        raise _damaged(path, "a file that it lists is missing") from None
    except _ZIP_DAMAGE as error:
        raise _damaged(path, str(error) or "it ends too soon") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}") from None


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path} is damaged, or is not a backup ({cause}). Use another backup.")
