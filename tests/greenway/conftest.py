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
