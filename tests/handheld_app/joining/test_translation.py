import gettext
import string
from pathlib import Path

import polib
import pytest

from avatars_hanim import cast_names
from handheld_app import translation, wording
from handheld_app.joining.device import Device
from handheld_app.joining.memory import Memory
from handheld_app.joining.stay import own_language
from handheld_app.translation import languages, nearest_language, set_language, tr
from handheld_app.translation.catalogue import CatalogueError, read_catalogue
from handheld_app.translation.names import BUILT_IN_NAMES
from handheld_app.translation.template import phrases, template
from network_layer import CHARACTER, Motion
from park_world import default_park
from tests.network_layer.simulation import SimulatedVenue

FILES = sorted(Path(translation.__file__).parent.glob("languages/*.po"))
POLISH = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;\n"

#, fuzzy
msgid "Unsure"
msgstr "Niepewne"

msgid "{count} pose"
msgid_plural "{count} poses"
msgstr[0] "{count} poza"
msgstr[1] "{count} "
  "pozy"
msgstr[2] "{count} \"póz\""

msgid "Empty"
msgstr ""
"""  # noqa: E501


@pytest.fixture(scope="module")
def english():
    return {phrase.text: phrase for phrase in phrases()}


def placeholders(text):
    return {parts[1:] for parts in string.Formatter().parse(text) if parts[1] is not None}


def test_it_speaks_english_and_two_more():
    assert languages().items() >= {"en": "English", "de": "Deutsch", "es": "Español"}.items()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_all_text_is_translated_with_the_same_placeholders(path, english):
    entries = {entry.msgid: entry for entry in polib.pofile(str(path)).translated_entries()}
    assert sorted(english.keys() - entries.keys()) == [], "these lack a translation"
    assert sorted(entries.keys() - english.keys()) == [], "nothing says these any more"
    own = read_catalogue(path.read_text("utf-8"), path.name).texts
    for text, entry in entries.items():
        forms = tuple(entry.msgstr_plural.values()) or (entry.msgstr,)
        assert (own[text], entry.msgid_plural) == (forms, english[text].plural)
        for form in forms:
            assert placeholders(form) == placeholders(text), form


def test_the_template_has_the_text_of_code_layouts_joints_and_gestures():
    entries = {entry.msgid: entry.msgid_plural for entry in polib.pofile(template())}
    assert entries.keys() >= {"Welcome to Greenway", "Forget", "left forearm", "wave", "fist"}
    assert entries["Too many tries. Wait {count} second."].endswith("seconds.")


def test_a_catalogue_reads_as_gettext_reads_it(tmp_path):
    polib.pofile(POLISH).save_as_mofile(str(tmp_path / "pl.mo"))
    with (tmp_path / "pl.mo").open("rb") as file:
        expected = gettext.GNUTranslations(file)
    catalogue = read_catalogue(POLISH, "pl.po")
    assert list(catalogue.texts) == ["{count} pose"]
    for count in range(30):
        form = catalogue.texts["{count} pose"][catalogue.plural_form(count)]
        assert form == expected.ngettext("{count} pose", "{count} poses", count)


def test_a_broken_catalogue_is_named_with_its_line():
    with pytest.raises(CatalogueError, match=r"pl\.po, line 2"):
        read_catalogue('msgid "Pose"\nmsgstr "Poza\n', "pl.po")


def test_text_follows_the_language():
    set_language("de")
    assert wording.sentence_case(wording.part("l_elbow")) == "Linker Unterarm"
    assert tr("Untranslated {name}: {t:.1f} s", name="a.{b}", t=1.5) == "Untranslated a.{b}: 1,5 s"
    set_language("es")
    assert wording.sentence_case(tr("hooray")) == "¡Hurra!"
    waits = [tr("Too many tries. Wait {count} second.", "", count=1)]
    waits += [tr("Too many tries. Wait {count} second.", "… seconds.", count=2)]
    assert [wait.split()[-1] for wait in waits] == ["segundo.", "segundos."]


def test_the_cast_and_the_parks_places_have_translated_names():
    places = {place.title for place in default_park().places.values()}
    assert {*map(str.title, cast_names()), *places} == BUILT_IN_NAMES
    set_language("de")
    assert [wording.plain(name) for name in ("Child", "Save")] == ["Kind", "Save"]


def test_the_tablets_setting_wins_over_the_venues_and_that_over_the_systems(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fi:de_AT.UTF-8")
    memory = Memory(None)
    assert own_language(memory, None, Device()) == "de"
    assert own_language(memory, "es", Device()) == "es"
    memory.keep(language="en")
    assert own_language(memory, "es", Device()) == "en"
    assert (nearest_language("es-MX"), nearest_language("C")) == ("es", "en")


def test_the_hubs_own_refusals_become_sentences():
    venue = SimulatedVenue()
    ana, ben = venue.station("Ana"), venue.station("Ben")
    visitor = venue.station("Visitor", "visitor")
    guide = venue.result(ana.create(CHARACTER, "Guide", Motion(), kept=True))
    hold = ben.acquire(guide, ["l_elbow"])
    venue.result(hold.granted)
    set_language("es")

    def said(future):
        venue.until(future.done)
        return wording.refused(str(future.exception()))

    assert said(ana.acquire(guide, ["l_elbow"]).granted) == "Eso lo tiene Ben."
    assert said(visitor.delete(guide)) == "Esta tableta no tiene permiso para hacer eso."
    assert said(visitor.upload(bytes(300_000))).startswith("Es demasiado grande")
    assert said(ana.delete("nothing")) == "Eso ya no está en el parque."
    assert said(ana.download("0" * 64)) == "El parque ya no lo tiene."
    venue.result(ana.seize(guide, ["l_elbow"]))
    venue.until(lambda: hold.failure)
    assert wording.refused(str(hold.failure)) == "Ana ha tomado el control."
    ana.sleep()
    assert said(ana.delete(guide)).endswith("sin conexión.")
