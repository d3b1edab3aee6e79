"""The lodge's scene, played by the example program in a venue of real processes."""

import subprocess
import sys

import pytest

from tests.checkout import EXAMPLES
from tests.venue.running import RunningVenue

EXAMPLE = EXAMPLES / "lodge.py"
BARE = "bikes = []\ntablets = []\nwalls = []\naudio.output = 'off'\nosc.enabled = false\n"


@pytest.mark.long
@pytest.mark.timeout(600)
def test_the_example_plays_the_whole_scene(tmp_path):
    with RunningVenue(tmp_path, BARE) as venue:
        venue.start()
        with venue.connect() as park:
            venue.until(lambda: len(park.objects("item")) == 6)
            played = subprocess.run(
                [sys.executable, EXAMPLE, venue.file], capture_output=True, text=True
            )
            assert played.returncode == 0, played.stdout + played.stderr
            assert park.find("David").position[1] == pytest.approx(3.25)
            locales = [park.find(name).parent for name in ("Bob", "Norm", "Sarah")]
            assert locales == ["lodge", "park", "park"]
