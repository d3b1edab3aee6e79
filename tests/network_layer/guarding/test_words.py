import pytest

from network_layer.guarding.names import NAMES
from network_layer.guarding.words import WordFilter

FILTER = WordFilter()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Oh SHIT!", "Oh ****!"),
        ("sh1t b!tch a$$ f*ck", "**** ***** *** ****"),
        ("s h i t, sh-it", "* * * *, *****"),
        ("shiiiit", "*******"),
        ("\uff53\uff48\uff49\uff54 s\u200bhit \u0441unt", "**** ***** ****"),
        ("absofuckinglutely big_ass dick69", "***************** big_*** ******"),
        ("So eine Scheiße, Arschloecher", "So eine *******, ************"),
        ("Hijo de puta, cabron, coño", "**** ** ****, ******, ****"),
    ],
)
def test_disguises_are_seen_through(typed, shown):
    assert FILTER.masked(typed) == shown


@pytest.mark.parametrize(
    "text",
    [
        "Scunthorpe, Penistone, Sussex and Cockermouth",
        "As an analyst, I assess the class. Who're they? The pen is rapping on butter and spices.",
        "Der Marsch zum Staatsexamen, den Vögeln nach",
        "Un cono, una concha y un pollo negro para la computadora",
        "It took 455 s",
        " ".join(NAMES),
    ],
)
def test_innocent_words_pass(text):
    assert FILTER.masked(text) == text


def test_a_venue_adds_and_allows_words():
    own = WordFilter(block=["Böse Wicht", "trio"], allow=["Dick"])
    assert own.masked("Dick, du boese  wicht, Trio") == "Dick, du *****  *****, ****"
