"""Random tables and decks."""

import io
import zipfile

import pytest

from bot.rules import limits
from bot.rules.binder import results


async def rolled(play, name, *faces, by=None, **options):
    play.dice.will_show(*faces)
    return await (by or play.ada).types("table roll", name=name, **options)


async def test_dice_and_other_tables_in_an_entry_are_rolled(play):
    added = await play.gm.types("table add", name="Road", entries="1-4 Rain; 5-6 2d4+1 wolves with [[Purse]]")
    assert ("d6, 2 entries" in added, "left as text: Purse" in added) == (True, True)
    await play.gm.types("table add", name="Purse", entries="Lint; 1d6 × 1,000 gp")
    result = await rolled(play, "ro", 5, 1, 3, 2, 4)
    assert (
        result.text == "5 wolves with 4000 gp\nRoad: d6 → 5 · 2d4+1 → 5 · Purse: d2 → 2 · 1d6 × 1,000 → 4,000"
    )
    assert not result.private


@pytest.mark.parametrize(
    ("entries", "faces", "bonus", "result"),
    [
        ("A; B; C; D", [3], 9, "D"),
        ("A; B; C; D", [3], -9, "A"),
        ("d4; 0 Low; 1-4 Middle; 5-9 High", [4], 1, "High"),
        ("11-16 A; 21-66 B", [1, 6], 0, "A"),
        ("11-16 A; 21-66 B", [1, 6], 1, "B"),
        ("2-6 A; 7-12 B", [3, 4], 0, "B"),
        ("00 A; 01-99 B", [1], 0, "A"),
    ],
)
async def test_a_bonus_stops_at_the_ends(play, entries, faces, bonus, result):
    await play.gm.types("table add", name="T", entries=entries)
    assert (await rolled(play, "T", *faces, bonus=bonus)).text.splitlines()[0] == result


async def test_a_loop_is_refused_with_its_place_however_it_comes_about(play):
    gm = play.gm
    await gm.is_refused("On 2, Self calls Self.", "table add", name="Self", entries="x; [[self]]")
    await gm.types("table add", name="A", entries="1 x; 2-4 [[B]]")
    await gm.is_refused("On 2–4, A calls B.", "table add", name="B", entries="[[A]]")
    removal = await gm.types("table remove", name="A")
    await gm.types("table add", name="B", entries="[[A]]")
    assert "for ever" in await gm.presses(removal, "Undo")


async def test_one_command_has_a_bound_on_its_rolls(play):
    await play.gm.types("table add", name="Ten", entries="[[One]]" * 9)
    await play.gm.types("table add", name="One", entries="x")
    assert (await rolled(play, "Ten", times=10)).text.count("x") == 90
    await play.ada.is_refused("more than 100 rolls", "table roll", name="Ten", times=11)
    await play.ada.is_refused("from 1 to 20", "table roll", name="One", times=21)
    chain = "".join(f"# T{number}\n[[T{number + 1}]]\n" for number in range(limits.TABLE_ROLLS + 1))
    await play.gm.types("table import", file=("chain.md", chain.encode()))
    await play.ada.is_refused("more than 100 rolls", "table roll", name="T0")


async def test_a_hidden_table_is_rolled_in_private_and_revealed_without_its_name(play):
    await play.gm.types("table add", name="Traitors", entries="The cook", secret=True)
    await play.gm.types("table add", name="Rumour", entries="It is [[Traitors]]")
    assert "It is Traitors" in await rolled(play, "Rumour")
    result = await rolled(play, "Rumour", by=play.gm)
    assert result.private
    revealed = await play.gm.presses(result, "Reveal")
    assert (revealed.private, revealed.text, revealed.buttons) == (False, "It is The cook", ["To the stash"])
    await play.gm.types("table add", name="Traitors", entries="The maid")
    await play.ada.is_refused("no table called", "table roll", name="Traitors")
    await play.gm.presses(
        await play.gm.picks(await play.gm.types("table list"), "Open", "Traitors"), "Show to players"
    )
    assert "The maid" in await rolled(play, "Traitors")


async def test_no_card_comes_again_until_the_deck_is_shuffled(play):
    drawn = [await rolled(play, "playing cards", times=13) for _ in range(4)]
    assert len({card for each in drawn for card in each.text.splitlines()[0].split(" · ")}) == 52
    assert ("0 cards are left" in drawn[-1], "Again" in drawn[-1].buttons) == (True, False)
    await play.ada.is_refused("/table shuffle", "table roll", name="Playing cards")
    second = set(drawn[1].text.splitlines()[0].split(" · "))
    assert (await play.ada.presses(drawn[1], "GM: undo")).refused
    await play.gm.presses(drawn[1], "GM: undo")
    assert set((await rolled(play, "Playing cards", times=13)).text.splitlines()[0].split(" · ")) == second
    shuffled = await play.ben.types("table shuffle", name="Playing cards")
    assert "all 52 cards" in shuffled
    await play.ben.presses(shuffled, "Undo")
    await play.ada.is_refused("/table shuffle", "table roll", name="Playing cards")
    await play.gm.is_refused("built in", "table remove", name="Playing cards")


async def test_a_range_in_a_deck_is_so_many_cards_and_an_edit_shuffles(play):
    card = await play.gm.types("table add", name="Omens", entries="1-2 Crow; 3 Comet", deck=True)
    assert (await rolled(play, "Omens", times=3)).text.count("Crow") == 2
    await play.gm.fills(await play.gm.presses(card, "Edit"), entries="Owl\nFox")
    assert "2 of 2 cards left" in card
    await play.ada.is_refused("takes no bonus", "table roll", name="Omens", bonus=1)


async def test_a_refused_paste_is_still_in_the_form(play):
    refusal = await play.gm.fills(await play.gm.types("table add", name="Road"), entries="1-3 Rain\n5-6 Sun")
    assert "line 2: there is a gap" in refusal
    assert "5-6 Sun" in repr(await play.gm.types("table add", name="Road"))


async def test_an_import_is_one_entry_and_an_export_reads_back(play):
    text = b"# Weather\n1. =Rain\n2. Sun\n# Finds\n1-5 Gem\n6 Oil\n# Bad\n1-2 A\n4-6 B"
    imported = await play.gm.types("table import", file=("road.md", text))
    assert ("2 tables" in imported, "Bad, line 9: there is a gap" in imported) == (True, True)
    weather = await play.gm.picks(imported, "Open", "Weather")
    (file,) = (await (await play.gm.presses(weather, "Export")).files()).items()
    assert b"'=Rain" in file[1]
    with zipfile.ZipFile(
        io.BytesIO((await (await play.gm.types("party export")).files())["party.zip"])
    ) as archive:
        assert file[1] in map(archive.read, archive.namelist())
    await play.gm.presses(imported, "Undo")
    assert "Finds" not in await play.gm.types("table list")
    assert (await play.gm.types("table import", file=file)).text == weather.text


async def test_the_foes_in_a_result_are_added_with_one_tap_and_once(fifth):
    await fifth.gm.types("table add", name="Road", entries="1d4 hungry wolves, a dire wolf and 30 gp")
    result = await rolled(fifth, "Road", 1, 3)
    label = "GM: add Wolf ×3, Dire Wolf ×1"
    assert (await fifth.ada.presses(result, label)).refused
    added = await fifth.gm.presses(result, label)
    assert (added.private, len(fifth.query("SELECT 1 FROM characters"))) == (True, 4)
    assert "already" in await fifth.gm.presses(result, label)
    await fifth.gm.presses(added, "Undo")
    tracker = await fifth.gm.presses(await fifth.gm.presses(result, label), "Bring into the fight")
    assert ("Dire Wolf" in tracker, "Wolf" in tracker) == (True, True)


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("2 giant wolf spiders", {"giant wolf spider": 2}),
        ("Wolf (3), then a wolf", {"wolf": 4}),
        ("Wolf x2", {"wolf": 2}),
        ("Two grey wolf", {"wolf": 2}),
        ("50 feet from the wolf", {}),
        ("0 wolf", {}),
    ],
)
def test_which_foes_a_result_speaks_of(text, foes):
    known = ("wolf", "giant", "giant wolf spider")
    assert (
        results.find_foes(
            [text], lambda words: next((n for n in known if n == words.lower().removesuffix("s")), None)
        )
        == foes
    )


async def test_a_result_goes_in_the_stash_once(party):
    await party.gm.types("table add", name="Hoard", entries="1,200 gp, a map of salt and sea, and Torch ×3.")
    result = await rolled(party, "Hoard")
    form = await party.ben.presses(result, "To the stash")
    assert "1,200 gp\\na map of salt and sea" in repr(form)
    stashed = await party.ben.fills(form, items="1,200 gp\na map\nTorch ×3")
    assert stashed.text == "Stash · gp 0 → 1,200 · map 0 → 1 · Torch 0 → 3"
    assert "already" in await party.ada.presses(result, "To the stash")


@pytest.mark.parametrize(
    ("entries", "rows"),
    [
        ("1 -1 to hit; 2 -2 to AC; 3 Blind", ["1 -1 to hit", "2 -2 to AC", "3 Blind"]),
        ("d4 Wolves; Bear; Orcs; Rain; Sun", ["1 d4 Wolves", "2 Bear", "3 Orcs", "4 Rain", "5 Sun"]),
        ("d2 Weather:; Rain; Sun", ["1 Rain", "2 Sun"]),
        ("1 a 3 Chuva; 4 a 5 sol; 6 Neve", ["1–3 Chuva", "4–5 sol", "6 Neve"]),
        ("1 a 10-foot pole; 2 a rope", ["1 a 10-foot pole", "2 a rope"]),
        ("2d6; 6 ou menos Mau; 7-9 Bom; 10 ou mais Ótimo", ["2–6 Mau", "7–9 Bom", "10–12 Ótimo"]),
        ("1-Rain; 2—Sun", ["1 Rain", "2 Sun"]),
        ("1 or 2 Rain; 3 or 4 Sun", ["1–2 Rain", "3–4 Sun"]),
        ("1 or 2 wolves; 10-foot pole", ["1 1 or 2 wolves", "2 10-foot pole"]),
    ],
)
async def test_a_table_as_people_type_it(play, entries, rows):
    added = await play.gm.types("table add", name="T", entries=entries)
    assert [line.replace("`", "") for line in added.text.splitlines()[2:]] == rows


async def test_commas_make_one_entry_and_the_gm_is_told(play):
    assert "That is one entry" in await play.gm.types("table add", name="T", entries="Rain, Sun, Snow")


@pytest.mark.parametrize(
    ("entry", "faces", "result"), [("2d6 (7) gp", [4, 5], "9 gp"), ("1d6 - 1 wolves", [4], "3 wolves")]
)
async def test_dice_as_books_print_them(play, entry, faces, result):
    await play.gm.types("table add", name="T", entries=f"- {entry}; - x")
    assert (await rolled(play, "T", 1, *faces)).text.splitlines()[0] == result


async def test_a_table_calls_so_many_others_at_most(play):
    entries = "; ".join(f"[[t{number}]]" for number in range(limits.TABLE_CALLS + 1))
    await play.gm.is_refused("can call 200 others", "table add", name="T", entries=entries)


async def test_correcting_a_card_does_not_shuffle_and_removing_names_the_callers(play):
    await play.gm.types("table add", name="Deck", entries="a;b;c;d", deck=True)
    await rolled(play, "Deck", 1, 1, times=2)
    assert "2 of 4 cards left" in await play.gm.types("table add", name="Deck", entries="a;b;c;dd")
    await play.gm.types("table add", name="Hoard", entries="[[deck]]; x")
    assert "plain text in: Hoard" in await play.gm.types("table remove", name="Deck")


async def test_a_refused_paste_says_that_it_is_kept(play):
    form = await play.gm.types("table add", name="T")
    assert "it has what you typed" in await play.gm.fills(form, entries="1 a\n3-4 b\n5-6 c")


def test_foes_counted_in_portuguese():
    known = {"lobos": "Lobo", "lobo": "Lobo"}
    assert results.find_foes(["um lobo e dois lobos"], known.get) == {"Lobo": 3}


@pytest.mark.parametrize("word", ["SİX", "sıx", "ſix"])
def test_a_word_that_only_looks_like_a_count_is_none(word):
    assert results.read_item_lines(f"{word} arrows") == [(f"{word} arrows", 1)]
    assert results.find_foes([f"{word} goblins"], {"goblins": "Goblin"}.get) == {}


@pytest.mark.parametrize(("word", "count"), [("SIX", 6), ("Três", 3), ("TRÊS", 3)])
def test_a_count_may_be_in_capitals(word, count):
    assert results.read_item_lines(f"{word} arrows") == [("arrows", count)]
    assert results.find_foes([f"{word} goblins"], {"goblins": "Goblin"}.get) == {"Goblin": count}
