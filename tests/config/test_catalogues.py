"""Every shipped language is whole, and a faulty one of an operator's own does no harm."""

import gettext
import tomllib
from io import StringIO

import pytest
from babel.messages import Catalog, Message
from django.conf import settings
from django.core.management import call_command

from common import catalogues
from common.errors import StartupError
from frontend import extraction
from frontend.management.commands import update_catalogues
from tests.support import pseudo

CARDS = ("One card, %(name)s", "%(count)s cards, %(name)s")


def contents(catalogue):
    return {(each.context, each.id, catalogues.is_for_scripts(each)) for each in catalogue}


def test_every_shipped_catalogue_is_up_to_date_whole_and_well_formed():
    assert {"de", "es", "fr", "ja"} <= set(settings.CATALOGUES)
    for language, path in settings.CATALOGUES.items():
        catalogue = catalogues.read(path)
        stale = contents(catalogue) ^ contents(pseudo.english())
        assert not stale, f"{path.name} is stale: run ./run manage update_catalogues"
        assert catalogue.plural_forms == Catalog(language.replace("-", "_")).plural_forms
        assert not catalogues.faults_in(catalogue), path.name


def test_text_is_looked_for_in_every_package_that_is_shipped():
    project = tomllib.loads((settings.PROJECT_DIR / "pyproject.toml").read_text())
    shipped = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert sorted(extraction.PACKAGES) == sorted(shipped)


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Undo", "", "not translated"),
        ("%(name)s won", "%(nom)s gagne", "placeholders"),
        ("%(name)s won", "%(name) gagne", "placeholders"),
        ("%(name)s won", "Gagné", "placeholders"),
        ("%(share)s%% won", "%(share)s % gagnées", "placeholders"),
        ("Deal", '"Donne"', "quotation mark"),
        ("<b>Won</b>", "<b>Gagné<b>", "markup"),
        (CARDS, ("Une carte, %(name)s", ""), "not translated"),
        (CARDS, ("Une carte, %(name)s", "Des cartes, %(name)s"), "placeholders"),
        (CARDS, ("%(count)s cartes, %(name)s",), "plural forms"),
        (CARDS, ("%(name)s : %(count)s carte", "%(name)s : %(count)s cartes"), None),
    ],
)
def test_a_faulty_translation_is_found(english, translated, fault):
    found = catalogues.fault_in(Message(english, translated), plural_forms=2)
    assert fault in found if fault else found is None


def test_a_new_language_is_begun_corrected_and_compiled_with_no_tools(tmp_path, monkeypatch):
    monkeypatch.setattr(update_catalogues, "marked_text", pseudo.english)
    path = tmp_path / "pt_BR.po"
    call_command("update_catalogues", path, stdout=StringIO())
    text = path.read_text()
    for english, words in {"Language": "Língua", "Automatic": "%(oops)s"}.items():
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{words}"')
    path.write_text(text)
    call_command("update_catalogues", path, stdout=StringIO())
    assert path.read_text() == text

    path.write_text(text, "utf-8-sig", newline="\r\n")  # As Notepad saves it.
    catalogues.compile_changed(catalogues.find(tmp_path), into=tmp_path)
    compiled = gettext.translation("django", tmp_path, ["pt_BR"])
    assert [*map(compiled.gettext, ["Language", "Automatic"])] == ["Língua", "Automatic"]


def test_a_sentence_that_django_or_allauth_has_translated_comes_filled_in(tmp_path):
    english = Catalog()
    for text in ("This field is required.", "Forgot your password?", "Home"):
        english.add(text)
    german = update_catalogues.update(tmp_path / "de.po", english)
    assert [bool(message.string) for message in german if message.id] == [True, True, False]


@pytest.mark.parametrize(("name", "text"), [("german.po", b""), ("de.po", b'msgid "\xff"')])
def test_a_file_that_is_no_catalogue_is_named_at_the_start(tmp_path, name, text):
    (tmp_path / name).write_bytes(text)
    with pytest.raises(StartupError, match=name):
        catalogues.compile_changed(catalogues.find(tmp_path), into=tmp_path)
