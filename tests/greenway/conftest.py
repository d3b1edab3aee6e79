import pytest

from greenway.cli import main


@pytest.fixture
def command(capsys):
    """Runs `greenway ...` in this process, and gives its exit status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return status, captured.out, captured.err

    return run


@pytest.fixture
def address(hub):
    """The flags that reach a test's `hub` as an operator."""
    return "--hub", f"127.0.0.1:{hub.port}", f"--token={hub.address().token}"
