"""Who reads what in which language, and replies that can be heard."""

import json
import re

import pytest

from bot.demo.stage import components
from bot.language import Voice, retell, speaking
from bot.refusal import Refusal
from bot.rules.game.game_file import bundled
from bot.rules.play import pools
from bot.ui.frame import workshop
from tests.commands.playtest import table_of_release
from tests.commands.test_every_door import registered
from tests.discord_limits import unheard_in, walk
from tests.sheets import DEEP, finished

MARKS = re.compile("[▰▱◆◇✅❌✨⚠💥⚔💤💀⬜🎲◀]|~~")


@pytest.fixture
async def mesa(party):
    """A table in Portuguese, where Ada's Discord is too, and Ben's is in English."""
    await party.gm.types("rules set", language="pt-BR")
    party.ada.sets_discord_to("pt-BR")
    return party


async def test_the_table_reads_the_campaigns_language_and_each_reader_their_own(mesa):
    for person in (mesa.ada, mesa.ben):
        assert "em ação" in await person.types("sheet show")
    assert "Não há teste chamado “Zzz”" in await mesa.ada.tries("check", what="Zzz")
    assert "There is no check called “Zzz”" in await mesa.ben.tries("check", what="Zzz")
    assert "Primeiros passos" in await mesa.ada.types("help")
    assert "Getting started" in await mesa.ben.types("help")
    assert "Força" in await mesa.ada.is_offered("check", "what")
    assert "Brawn" in await mesa.ben.is_offered("check", "what")
    assert (await mesa.ada.types("sheet edit")).result.modal["title"] == "O básico: Mira"


async def test_a_reader_whose_language_we_lack_gets_the_tables(mesa):
    mesa.ben.sets_discord_to("ja")
    assert "Primeiros passos" in await mesa.ben.types("help")


async def test_a_language_that_is_no_longer_installed_gives_english(party):
    await party.gm.types("rules set", language="pt-BR")
    with party.database() as connection, connection:
        connection.execute("UPDATE servers SET settings = replace(settings, 'pt-BR', 'tlh')")
    assert "HP 30/30 · up" in await party.ada.types("sheet show")
    assert "Language: tlh" in await party.ada.types("rules show")


async def test_one_command_answers_the_table_and_its_gm_each_in_their_own(mesa):
    await mesa.gm.types("npc add", name="Wolf", hp=20)
    public = await mesa.gm.types("hp damage", amount="3", character="Wolf")
    (private,) = public.others
    assert ("Wolf sofre 3 de dano" in public, "HP 17/20 · up" in private) == (True, True)
    assert mesa.sheet("Wolf").hp.current == 17  # worded twice, and done once


async def test_a_gm_is_told_of_their_language_once(party):
    party.ada.sets_discord_to("pt-BR")
    assert not (await party.ada.types("roll", dice="d6")).others
    party.gm.sets_discord_to("pt-BR")
    (offer,) = (await party.gm.types("roll", dice="d6")).others
    assert (offer.private, "Para Português (Brasil), use /rules set language:pt-BR" in offer) == (True, True)
    await party.stage.restart()
    assert not (await party.gm.types("roll", dice="d6")).others
    assert "rolls 1d6" in await party.gm.types("roll", dice="d6")


async def test_the_language_is_undone_outlasts_a_reset_and_passes_to_a_new_campaign(mesa):
    await mesa.gm.types("rules set", approval=True)
    await mesa.gm.presses(await mesa.gm.types("rules reset"), "Reset")
    assert "Idioma: Português" in await mesa.gm.types("rules show")
    there = await mesa.campaign("Thursday", mesa.gm)
    assert "Idioma: Português" in await mesa.gm.at(there).types("rules show")
    back = await mesa.gm.types("rules set", language="en")
    assert "Idioma: Português" in await mesa.gm.presses(back, "Undo")


@pytest.mark.parametrize("typed", ["Força", "forca", "FOR", "Brawn"])
async def test_either_name_can_be_typed_and_the_files_own_is_stored(mesa, typed):
    assert "Força 10 → 14" in await mesa.gm.types("sheet set", field=typed, value="14", character="Mira")
    assert mesa.sheet("Mira").attributes["Brawn"] == 14
    assert "Mira · Força" in await mesa.ada.types("check", what=typed)
    mesa.dice.will_show(10, 15)
    rolled = await mesa.ada.types("roll", dice=f"1d20+{typed}")
    assert "11\n1d20 (10) + Força (1)" in rolled
    assert "11 → 16" in await mesa.ada.presses(rolled, "Rerrolar")


@pytest.mark.parametrize("game", sorted(bundled()))
async def test_every_suggestion_in_portuguese_is_taken(play, game):
    await play.gm.types("rules set", game=game)
    await play.ada.builds("Mira")
    play.gm.sets_discord_to("pt-BR")
    for what in await play.gm.is_offered("check", "what", character="Mira"):
        seen = await play.gm.tries("check", what=what, character="Mira")
        assert not seen.private or "não conjura" in seen, seen
    for field in await play.gm.is_offered("sheet set", "field", character="Mira"):
        assert "Não há campo" not in await play.gm.tries(
            "sheet set", field=field, value="1", character="Mira"
        )
    for field in await play.gm.is_offered("sheet edit", "field", character="Mira"):
        assert (await play.gm.tries("sheet edit", field=field, character="Mira")).result.modal, field


async def test_a_games_own_words_reach_refusals_and_history(play):
    await play.gm.types("rules set", game="moves")
    await play.ada.builds("Mira")
    await play.ada.is_refused("Only a GM can set Grit by hand.", "hp set", current=1)
    await play.ada.types("fate spend surpass", reason="a leap")
    assert "Nerve: surpassed a limit" in await play.ada.types("sheet history")
    play.ada.sets_discord_to("pt-BR")
    assert "Só um mestre pode definir Garra à mão." in await play.ada.tries("hp set", current=1)


@pytest.mark.parametrize("typed", ["{name}", "{HP} {0} {", "Damage", "Fate", "Strength"])
async def test_what_a_player_typed_is_no_blank_and_no_message(mesa, typed):
    assert typed in await mesa.ada.types("item add", name=typed)
    assert f"“{typed}”" in await mesa.ada.types("hp damage", amount="1", reason=typed)
    assert f"“{typed}”" in await mesa.ada.types("sheet history")
    assert f"“{typed}”" in await mesa.ada.tries("macro delete", name=typed)
    await mesa.ada.types("effect add", name=typed, modifies="tudo +1")
    assert f"{typed} +1" in await mesa.ada.types("check", what="Vigor")
    assert list(await mesa.ada.is_offered("item remove", "name")) == [typed]


async def test_numbers_and_plurals_follow_the_language(mesa):
    await mesa.gm.types("hp set", maximum=12_000, current=1_234, character="Mira")
    assert "PV 1.234/12.000" in await mesa.ada.types("sheet show")
    assert "Média 3,5" in await mesa.ada.types("odds", dice="d6")
    assert "3 Pontos de Destino" in await mesa.ada.types("fate show")


def test_a_refusal_prints_in_english_whoever_is_being_spoken_to():
    with speaking(Voice("pt-BR")), pytest.raises(Refusal) as caught:
        pools.set_hp(DEEP, finished(DEEP), None, None)
    assert (str(caught.value), caught.value.sentence) == (
        "Give current, maximum or both.",
        "Informe current, maximum ou os dois.",
    )


@pytest.mark.slow
@pytest.mark.parametrize("release", [1, 2])
async def test_a_releases_history_is_read_in_portuguese(release, tmp_path, monkeypatch):
    async with table_of_release(release, tmp_path, monkeypatch) as play:
        stored = {what for (what,) in play.query("SELECT what FROM entries")}
        with speaking(Voice("pt-BR")):
            assert [what for what in stored if retell(what) == what] == []
        await play.gm.types("rules set", language="pt-BR")
        history = await play.ada.types("sheet history")
        assert "Histórico de" in history
        assert [what for what in stored if what in history] == []


async def test_the_printed_sheet_is_in_the_campaigns_language(mesa, monkeypatch):
    printed = []
    monkeypatch.setattr(workshop, "typeset", lambda _template, data, _kind: printed.append(data) or b"page")
    seen = await mesa.ben.types("sheet print")
    assert "ready to print" in seen
    assert all(word in json.dumps(printed[0], ensure_ascii=False) for word in ("Força", "PV", "Na mesa"))


async def test_descriptions_and_choices_are_translated_and_names_are_not(play):
    (fate,) = [command for command in registered(play) if command["name"] == "fate"]
    assert set(fate["description_localizations"]) == {"pt-BR", "es-ES", "es-419", "fr", "de"}
    assert fate["description_localizations"]["pt-BR"] == "Pontos de Destino"
    assert '"pt-BR": "antes"' in json.dumps(fate)
    assert [each["name"] for each in registered(play) if each.get("name_localizations")] == [
        "Who wrote this?"
    ]


@pytest.mark.slow
async def test_every_picture_has_alt_text_with_its_facts(party):
    ada = party.ada
    await ada.types("sheet edit", field="Portrait", value="https://example.com/mira.png")
    for command, options, facts in [
        ("sheet show", {}, "A portrait of Mira"),
        ("sheet print", {}, "HP 30 of 30, Brawn 10"),
        ("odds", {"dice": "2d6"}, "tallest bar is at 7, with 16.67%"),
        ("luck", {}, "On the d6, 4 came up most (2) and 1 least (0)"),
    ]:
        party.dice.will_show(4, 4, 6)
        if command == "luck":
            await ada.types("roll", dice="3d6")
        parts = walk(list(components((await ada.types(command, **options)).message)))
        pictures = [each for part in parts for each in (part, *part.get("items", [])) if "media" in each]
        assert pictures and all(facts in each["description"] for each in pictures), pictures


@pytest.mark.parametrize(
    "part",
    [
        {"type": 11, "media": {}},
        {"type": 12, "items": [{"media": {}}]},
        {"type": 10, "content": "Fate ◆◇ · 3"},
    ],
)
def test_the_check_of_every_reply_finds_what_cannot_be_heard(part):
    assert list(unheard_in([part]))


async def test_a_plain_table_has_no_bars_marks_or_strike_throughs(party):
    gm, ada = party.gm, party.ada
    await gm.types("rules set", plain=True)
    start = len(party.env.http_requests)
    party.dice.will_show(5, 2, 6, 3)
    assert "4d6kh3 (5, dropped 2, 6, 3)" in await ada.types("roll", dice="4d6kh3")
    assert "HP 30/30 · up\nFate 3/5" in await ada.types("sheet show")
    party.dice.will_show(2, 19)
    await ada.presses(await ada.types("check", what="Brawn", difficulty=15), "Re-roll")
    assert "dropped" in await party.ben.types("roll-stats", name="Pia")
    await ada.presses(await gm.types("ask", what="Savvy", difficulty=10), "Roll")
    await gm.types("npc add", name="Wolf", hp=1)
    await gm.types("initiative start", character="Mira, Wolf")
    await gm.types("initiative next")
    party.dice.will_show(20, 2)
    await ada.types("attack", target="Wolf")
    await gm.types("hp damage", amount="30", character="Tobin")
    for command in ("undo", "party show", "initiative show", "sheet history", "fate show"):
        await (gm if command == "undo" else ada).types(command)
    sent = json.dumps([request.json for request in party.env.http_requests[start:]], ensure_ascii=False)
    assert MARKS.findall(sent) == []


async def test_the_words_for_targets_and_for_creation_are_read_in_any_language(party):
    gm = party.gm
    await gm.types("npc add", name="Wolf", hp=20)
    await gm.types("initiative start", character="o grupo, Wolf")
    await gm.types("hp damage", amount="2", character="Inimigos")
    await party.ada.types("hp damage", amount="3", character="eu")
    await gm.types("expoints award", amount=4, character="grupo")
    await gm.types("sheet set", field="Creation", value="reabrir", character="Mira")
    mira = party.sheet("Mira")
    assert (party.sheet("Wolf").hp.current, mira.hp.current, mira.expoints.earned) == (18, 27, 4)
    assert not mira.creation.finished


@pytest.mark.parametrize(("pack", "typed", "wolfs_hp"), [("Inimigo", "Inimigos", 20), ("Foe", "foes", 18)])
async def test_a_packs_plural_is_not_taken_for_another_languages_word(party, pack, typed, wolfs_hp):
    await party.gm.types("npc add", name=pack, count=2, hp=20)
    await party.gm.types("npc add", name="Wolf", hp=20)
    await party.gm.types("initiative start", character=f"{pack}, Wolf")
    await party.gm.types("hp damage", amount="2", character=typed)
    assert [party.sheet(name).hp.current for name in (f"{pack} 2", "Wolf")] == [18, wolfs_hp]
