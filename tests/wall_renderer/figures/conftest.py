from contextlib import closing

import pytest

from tests.wall_renderer.figures.stage import Stage
from wall_renderer.gpu.offscreen import Offscreen


@pytest.fixture(scope="module")
def stage():
    with closing(Offscreen()):
        yield Stage()
