import pytest

from avatars_hanim import cast_figure
from handheld_app.posing.puppet import Puppet


@pytest.fixture(scope="session")
def puppet():
    return Puppet(cast_figure("guide"), decode=lambda _: None)
