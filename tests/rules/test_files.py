import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game.game_file import bundled, decode, read_game
from bot.rules.play import pools
from bot.rules.sheets import creation, rolled
from bot.rules.sheets.sheet_file import read_sheet, write_sheet
from bot.rules.value import FaultyFile
from tests.sheets import DEEP, LEGACY, at_every_limit, finished, having, rolled_sheet

GAMES = {game.id: game for game in (DEEP, LEGACY)}
DEEP_TEXT = bundled()["deep-and-dark"]
CASTER = having(finished(LEGACY, skills={"weapon: Bows": 3}), "Spellcasting", attribute="Psyche").but(
    name="Zoë"
)


def imported(data):
    return read_sheet(data, lambda name: GAMES.get(name, DEEP))


def edited(path, value):
    content = inner = json.loads(write_sheet(CASTER))
    *steps, last = path.split(".")
    for step in steps:
        inner = inner[step]
    inner[last] = value
    return json.dumps(content).encode()


@pytest.mark.parametrize(
    "sheet",
    [
        CASTER,
        pools.set_hp(
            DEEP, rolled.equalize(DEEP, rolled_sheet(16, 8, *[10] * 6), ("Brawn", "Heartiness"), 2), -4, 41
        ),
        creation.start(LEGACY, "New", None),
        at_every_limit(DEEP, "😀"),
        at_every_limit(LEGACY, "😀"),
    ],
)
def test_export_then_import_gives_the_same_sheet(sheet):
    assert imported(write_sheet(sheet)).sheet == sheet


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
        lambda text: (
            text.replace('"Muscle": 5', '" muscle ": "5"').replace('"fate": 3', '"Fate": 3.0').encode()
        ),
        lambda text: (
            text.replace("weapon: Bows", "bows")
            .replace('"HP"', '"hp"')
            .replace('"max"', '"Max"')
            .replace("Zoë", "  Zoë ")
            .encode()
        ),
    ],
)
def test_a_sheet_as_people_save_it(save):
    sheet = imported(save(write_sheet(CASTER).decode())).sheet
    assert sheet == CASTER
    assert list(sheet.pools) == ["HP", "AP", "MP", "SP"]


def test_an_equalized_pair_in_any_case():
    sheet = rolled.equalize(DEEP, rolled_sheet(16, 8, *[10] * 6), ("Brawn", "Heartiness"), 2)
    assert imported(write_sheet(sheet).replace(b"Brawn", b"BRAWN")).sheet == sheet


def test_the_fixed_keys_are_enough():
    sheet, assumed = vars(
        imported(b"""{"format": 1, "game": "deep-and-dark", "name": "Mira",
        "attributes": {"Brawn": 12, "Heartiness": 9},
        "pools": {"HP": {"current": 24, "max": 33}}, "fate": 3, "expoints": {"earned": 8, "spent": 6}}""")
    ).values()
    assert (sheet.attributes["Brawn"], sheet.hp.current, sheet.hp.max, sheet.expoints.available) == (
        12,
        24,
        33,
        2,
    )
    assert assumed == DEEP.attributes.names[2:]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        *[("attributes.Muscle", value) for value in (11, -1, "many", True, 4.5, None)],
        *[
            ("fate", 6),
            ("expoints.spent", 1),
            ("pools.HP.current", 31),
            ("pools.MP.current", -1),
            ("size", 12),
        ],
        *[
            ("attributes.Luck", 5),
            ("skills.Flying", 1),
            ("pools.XP", {"current": 1, "max": 1}),
            ("colour", "red"),
        ],
        *[("name", "x" * 65), ("name", " "), ("story.Notes", "x" * 1001), ("portrait", "file:///etc/passwd")],
        *[
            ("format", 2),
            ("items", {str(n): 1 for n in range(201)}),
            ("abilities.Spellcasting.attribute", "Luck"),
        ],
    ],
)
def test_a_wrong_field_is_named(path, value):
    with pytest.raises(FaultyFile) as caught:
        imported(edited(path, value))
    assert path in dict(caught.value.faults)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (write_sheet(CASTER)[:200], "cut off"),
        (b"", "cut off"),
        (b"[1]", "one sheet"),
        (b'{"format": 1,}', "line 1, column 14"),
        (b'{"format": 1, "fate": 1, "fate": 2}', "given twice"),
        (b'{"format": 1, "name": "\\ud800"}', "UTF-8"),
        (write_sheet(CASTER).decode().encode("cp1252"), "UTF-8"),
        (b"[" * 100_000, "too deep"),
        (b" " * (limits.SHEET_BYTES + 1), "512 KiB"),
    ],
    ids=range(9),
)
def test_a_broken_sheet_file(data, cause):
    with pytest.raises(Refusal, match=cause):
        imported(data)


def places(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield ".".join((*path, key))
        yield from places(inner, (*path, key))


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=300)
@given(st.sampled_from(list(places(json.loads(write_sheet(CASTER))))), anything)
def test_any_edit_is_refused_or_gives_a_sheet_that_exports_again(path, value):
    try:
        sheet = imported(edited(path, value)).sheet
    except Refusal:
        return
    assert imported(write_sheet(sheet)).sheet == sheet


def test_a_game_as_an_editor_saves_it():
    clean = DEEP_TEXT.replace("Savvy", "Éclat")
    messy = clean.replace('"Éclat"', unicodedata.normalize("NFD", '" Éclat\xa0"'), 1).replace("\n", "  \r\n")
    messy = messy.replace(" = ", "\xa0=\u2009")
    assert read_game(decode(messy.encode("utf-8-sig"))) == read_game(clean)
    assert "Éclat" in read_game(clean).attributes.names


def faults_in(text):
    with pytest.raises(FaultyFile) as caught:
        read_game(text)
    return dict(caught.value.faults)


def test_each_fault_is_given_with_its_place():
    text = (
        DEEP_TEXT.replace("die = 20", 'die = "d20"')
        .replace("moves =", "movs =")
        .replace("[16, 14", "[16, true")
    )
    assert set(faults_in(text)) == {
        "checks.die",
        "creation.equalize.movs",
        "creation.equalize.moves",
        "creation.array (entry 2)",
    }
    text = (
        DEEP_TEXT.replace('sum = ["Agility"]', 'sum = ["Agilty"]')
        .replace("start = 3", "start = 6")
        .replace(", 7]", "]")
    )
    faults = faults_in(text)
    assert set(faults) == {"rolls.Initiative.sum", "fate.start", "creation.array"}
    assert "Did you mean Agility" in faults["rolls.Initiative.sum"]


@pytest.mark.parametrize(
    ("game", "old", "new", "place"),
    [
        ("deep-and-dark", "[pools.HP]", "[pools.Life]", "pools.HP"),
        ("deep-and-dark", "max = [30]", "max = [\"__import__('os')\"]", "pools.HP.max (entry 1).stat"),
        ("deep-and-dark", "keep = 3", "keep = 5", "creation.roll.keep"),
        ("deep-and-dark", "sides = 6", "sides = 20", "creation.roll"),
        ("deep-and-dark", '"Savvy", "Presence"]\n', '"Savvy", "Presence", "brawn"]\n', "attributes.names"),
        ("deep-and-dark", 'id = "deep-and-dark"', 'id = "../x"', "id"),
        ("deep-and-dark", "budget = 37", "budget = ", "not TOML"),
        ("immortal-legacy", "MDEF = { sum = [0] }", 'MDEF = { sum = ["MDEF"] }', "stats.MDEF.sum"),
        ("immortal-legacy", "Juren = { size = 5 }", "Juren = { size = 50 }", "races.Juren.size"),
        (
            "immortal-legacy",
            "Medic = { price = 5,",
            "Medic = { price = -5,",
            "abilities.trumps.Medic.price",
        ),
        ("immortal-legacy", '["Harness Spirit"]', '["Harness"]', "abilities.powers.Spirit Blast.requires"),
    ],
)
def test_faulty_games(game, old, new, place):
    assert place in faults_in(bundled()[game].replace(old, new))


def test_a_game_that_is_not_utf8_says_so():
    with pytest.raises(Refusal, match="save the file as UTF-8"):
        decode(DEEP_TEXT.encode("utf-16"))
