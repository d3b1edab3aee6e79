import pytest

from handheld_app.translation import ENGLISH, set_language


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language(ENGLISH)
