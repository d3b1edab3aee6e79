"""Where the project's own files are, and the sample files beside it."""

from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
EXAMPLES = PROJECT / "examples"
SHARED_DATA = PROJECT.parent / "shared" / "data"
