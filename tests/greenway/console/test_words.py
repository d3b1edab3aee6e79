"""Each of the console's languages has all of its text, and nothing that it no longer says."""

import ast
import re
from pathlib import Path

import pytest

import greenway.console
from greenway.console.words import Words
from handheld_app.translation import languages
from network_layer.hub.roles import ROLES

FOLDER = Path(greenway.console.__file__).parent
STORED = ("ride", "score", "recording", "sound")


def phrases():
    found = []
    for script in sorted(FOLDER.glob("page/*.js")):
        found += re.findall(r'\bt\("([^"]+)"', script.read_text())
    page = re.sub(r'translate="no">[^<]*', ">", (FOLDER / "page/index.html").read_text())
    found += re.findall(r">\s*([^<\s][^<]*?)\s*<", page)
    found += re.findall(r'(?:aria-label|placeholder)="([^"]+)"', page)
    for module in sorted(FOLDER.glob("*.py")):
        for node in ast.walk(ast.parse(module.read_text())):
            match node:
                case ast.Call(called, [ast.Constant(str(text))]):
                    if ast.unparse(called).endswith(("words", "translatable")):
                        found.append(text)
    return [*dict.fromkeys([*found, *ROLES, *STORED])]


@pytest.mark.parametrize("code", sorted(languages().keys() - {"en"}))
def test_the_console_speaks_each_language_of_the_tablet(code):
    words = Words(code)
    assert set(words.texts) == set(phrases())
    for english, translated in words.texts.items():
        assert sorted(re.findall("{.*?}", translated)) == sorted(re.findall("{.*?}", english))


@pytest.mark.parametrize(
    ("language", "said"), [("es-419", "Quedan solo 7 MB"), ("fr-fr", "only 7 MB"), (None, "only 7")]
)
def test_the_venues_language_decides_and_english_stands_in(language, said):
    assert said in Words(language)("The disk has only {count} MB left.", count=7)
