import pytest


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    """Writes text or bytes under a name, each time in a new folder unless one is given."""

    def write(name, contents, folder=None):
        path = (folder or tmp_path_factory.mktemp("files")) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write
