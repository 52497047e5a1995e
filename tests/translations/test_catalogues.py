"""The catalogues: what `make lint` refuses in one, and what the bot does with a broken one all the same."""

import shutil

import pytest
from babel.messages import Catalog

from bot import _application
from bot.client import Fatekeeper
from bot.config import Config
from bot.language import Voice, _catalogues, closest_language, languages, speaking, tr, tr_plural, usual_terms
from bot.rules.game._translations import _by_sort
from bot.rules.game.game_file import bundled, read_game
from bot.rules.value import FaultyFile
from tests.translations import __main__ as command
from tests.translations import catalogues

GREETING, RANKS = "{name} has {held:,}. Use /rest.", ("{count} rank", "{count} ranks")


def catalogue_of(greeting=None, ranks=None):
    catalogue = Catalog("de", fuzzy=False, charset="utf-8")
    catalogue.add(GREETING, greeting)
    catalogue.add(RANKS, ranks)
    return catalogue


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Stands for data/languages."""

    def forget():
        _catalogues.languages.cache_clear()
        _catalogues.catalogue.cache_clear()
        _catalogues.closest_language.cache_clear()

    monkeypatch.setattr(_catalogues, "FOLDER", tmp_path)
    forget()
    yield tmp_path
    forget()


@pytest.mark.parametrize(
    ("greeting", "ranks", "fault"),
    [
        ("{nombre} tiene {held:,}. Usa /rest.", None, "blanks differ"),
        ("{name} tiene {held}. Usa /rest.", None, "blanks differ"),
        ("{name} tiene mucho. Usa /rest.", None, "blanks differ"),
        ("{name tiene {held:,}. Usa /rest.", None, "blanks differ"),
        ("{name} tiene {held:,}. Usa /descansar.", None, "names of commands"),
        (None, ("{count} rango", ""), "plural forms"),
        (None, ("{count} rango", "{count} rangos", "{count} más"), "plural forms"),
        (None, ("{count} rango", "{n} rangos"), "blanks differ"),
    ],
)
def test_a_translation_that_does_not_fit_is_found(greeting, ranks, fault):
    (found,) = catalogues.faults(catalogue_of(greeting, ranks), catalogue_of())
    assert fault in found


def test_the_check_fails_on_a_gap_a_fault_or_a_stale_compiled_file(tmp_path, capsys):
    file, template = tmp_path / "es.po", catalogue_of()
    catalogues.update(file, template)
    assert [each.id for each in catalogues.untranslated(catalogues.read(file), template)] == [GREETING, RANKS]
    assert command.check([file], template)
    assert "es.po is not whole" in capsys.readouterr().out
    file.write_text(file.read_text().replace('rest."\nmsgstr ""', 'rest."\nmsgstr "{nombre}"'))
    assert command.check([file], template)
    printed = capsys.readouterr().out
    assert "blanks differ" in printed and "has changed since it was compiled" in printed


def test_one_file_adds_a_language_and_a_broken_entry_gives_english(folder):
    catalogue = catalogue_of("{name.__class__} tiene {held:,}", ("{count} rango", "{count} rangos"))
    (folder / "es.mo").write_bytes(catalogues.compiled(catalogue))
    assert (languages(), closest_language("es-419"), closest_language("ja")) == (("en", "es"), "es", None)
    with speaking(Voice("es")):
        assert tr_plural(*RANKS, 2) == "2 rangos"
        assert tr(GREETING, name="Mira", held=5) == "Mira has 5. Use /rest."
        assert tr("Not in the catalogue") == "Not in the catalogue"


@pytest.mark.parametrize("content", [b"", b"not a catalogue", b"\xde\x12\x04\x95" + b"\xff" * 30])
def test_a_catalogue_that_cannot_be_read_gives_english(folder, content):
    (folder / "es.mo").write_bytes(content)
    with speaking(Voice("es")):
        assert tr_plural(*RANKS, 2) == "2 ranks"


async def test_a_changed_translation_changes_what_is_registered(folder):
    """Whose hash decides whether the commands are sent again."""
    bot = Fatekeeper(Config.model_construct())
    await _application.load(bot)
    catalogue = catalogues.read(catalogues.FOLDER / "pt-BR.po")
    shutil.copy(catalogues.FOLDER / "pt-BR.mo", folder)
    _catalogues.languages.cache_clear()
    before = _application.described(bot)
    catalogue.get("Roll dice", _application.CONTEXT).string = "Jogar dados"
    (folder / "pt-BR.mo").write_bytes(catalogues.compiled(catalogue))
    _catalogues.catalogue.cache_clear()
    changed = [new for old, new in zip(before, _application.described(bot), strict=True) if old != new]
    assert [each["description_localizations"] for each in changed] == [{"pt-BR": "Jogar dados"}]


@pytest.mark.parametrize("game_id", sorted(bundled()))
def test_every_shipped_game_has_its_names_in_every_language(game_id):
    game = read_game(bundled()[game_id])
    alike = {"XP", "Mental", "Social", "Metal", "orca", *game.races} - {"Human"}
    wanted = {name for _, names in _by_sort(game) for name in names if name} - set(usual_terms()) - alike
    assert all(set(game.names[language]) - alike == wanted for language in languages()[1:])


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Força"', '"Vigor"', "names.pt-BR.Heartiness: “Vigor” stands for “Brawn” already"),
        ('"Força"', '"For: ça"', "names.pt-BR.Brawn: start a name with a letter"),
        ('"Força"', f'"{"F" * 33}"', "names.pt-BR.Brawn: give 32 characters at most"),
        ("[names.pt-BR]", "[names.Portuguese]", "names.Portuguese: give a language's code"),
    ],
)
def test_a_games_translated_names_are_held_to_the_rules_of_its_own(old, new, fault):
    with pytest.raises(FaultyFile, match=fault):
        read_game(bundled()["deep-and-dark"].replace(old, new))


def test_a_name_can_be_changed_in_english_alone():
    rules, heading, names = bundled()["deep-and-dark"].partition("[names.pt-BR]")
    assert "Guile" in read_game(rules.replace("Savvy", "Guile") + heading + names).attributes.names
