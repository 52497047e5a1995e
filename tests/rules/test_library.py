"""The shipped library, played through the engine, and a host's additions to it."""

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.rules.fight import bestiary_file, deeds, engine, exchange, plans
from bot.rules.fight.attacks import Combatants
from bot.rules.library import shelves, taking
from bot.rules.library.shelves import library_of
from bot.rules.play import pools
from bot.rules.sheets import creation, stats
from bot.rules.sheets.sheet import CreationState, Pool
from bot.rules.sheets.validity import check_sheet
from tests.loaded_dice import LoadedDice
from tests.stat_blocks import FIFTH, MONSTER, SPELL, as_json

LIBRARY = library_of(FIFTH)
BLANK = creation.blank(FIFTH, "Mira", CreationState())
TARGET = pools.set_hp(FIFTH, BLANK, 900, 1000)
WIZARD = BLANK.but(
    classes={"Wizard": 11},
    attributes=BLANK.attributes | {"Intelligence": 18},
    pools=BLANK.pools | {f"Slots {level}": Pool(current=1, max=1, own="rests") for level in range(1, 10)},
)


def use(sheet, name, *faces, level=None):
    """The exchange, the user and the target afterwards."""
    dice = LoadedDice()
    dice.will_show(*faces)
    combatants = Combatants(FIFTH, {1: sheet, 2: TARGET}, dice)
    given = plans.Circumstances(in_a_fight=True, level=level)
    played = engine.play(
        combatants, [plans.plan_deed(FIFTH, sheet, 1, name, deeds.of_sheet(sheet)[name], given)], [2]
    )
    return played, *(check_sheet(FIFTH, each) for each in combatants.sheets.values())


def ready_for(sheet, name):
    """The sheet once the spell that an action follows has been cast, and with its slots back."""
    first = sheet.actions[name].follows
    return use(sheet, first)[1].but(pools=sheet.pools, used={}) if first else sheet


def test_all_of_the_srd_is_there_without_its_prose():
    assert (len(LIBRARY.creatures.names), len(LIBRARY.spells.names)) == (334, 319)
    every = (LIBRARY.creatures, LIBRARY.spells, LIBRARY.gear)
    assert [
        name
        for shelf in every
        for name in shelf.names
        if '"text"' in shelf[name].model_dump_json(exclude_defaults=True)
    ] == []


@pytest.mark.slow
def test_every_monster_takes_each_of_its_actions():
    for name in LIBRARY.creatures.names:
        sheet = LIBRARY.creatures[name].sheet
        assert check_sheet(FIFTH, sheet) == sheet
        for action, rule in sheet.actions.items():
            _, user, _ = use(ready_for(sheet, action), action)
            assert (user.used != {} or user.pools != sheet.pools) >= bool(rule.cost or rule.uses), (
                name,
                action,
            )


def test_every_spell_is_cast_and_paid_for():
    for name in LIBRARY.spells.names:
        spell, wizard = LIBRARY.spells[name], taking.with_spell(FIFTH, WIZARD, name)
        for level in {None, 9 if spell.level else None}:
            played, user, _ = use(wizard, name, level=level)
            spent = [key for key, pool in user.pools.items() if key != "HP" and not pool.current]
            assert spent == [f"Slots {level or spell.level}"] * bool(spell.level), name
            holds = [
                cast.effect.hold for cast in exchange.casts_of(played) if cast.effect and cast.effect.hold
            ]
            assert bool(holds) == bool(spell.action.concentration), name
        for other in spell.others:
            user = use(ready_for(wizard, other), other)[1]
            assert all(pool.current for pool in user.pools.values()), other
        assert bool(spell.action.note) == (spell.applied != "wholly"), name


def test_every_piece_of_gear_can_be_taken():
    for name in LIBRARY.gear.names:
        sheet = check_sheet(FIFTH, taking.with_gear(BLANK, name, LIBRARY.gear[name]))
        for deed in deeds.of_sheet(sheet):
            use(sheet, deed)


def test_armour_limits_dexterity():
    nimble = BLANK.but(attributes=BLANK.attributes | {"Dexterity": 18})
    worn = [
        taking.with_gear(nimble, n, LIBRARY.gear[n]) for n in ("Leather Armor", "Scale Mail", "Chain Mail")
    ]
    assert [stats.stat(FIFTH, each, "Armor Class") for each in worn] == [15, 16, 16]


@pytest.mark.parametrize(
    ("spell", "level", "faces", "lost"),
    [
        ("Fireball", 4, [*[2] * 9, 20], 9),
        ("Fire Bolt", None, [15, 1, 2, 3], 6),
        ("Magic Missile", 2, [1] * 4, 8),
        ("Ice Storm", None, [*[1] * 6, 1], 6),
        ("Cure Wounds", 2, [1, 1], -6),
        ("Sleep", None, [], 0),
    ],
)
def test_a_spells_figures(spell, level, faces, lost):
    target = use(taking.with_spell(FIFTH, WIZARD, spell), spell, *faces, level=level)[2]
    assert TARGET.hp.current - target.hp.current == lost


@pytest.mark.parametrize(
    ("monster", "action", "faces", "lost"),
    [
        ("Wyvern", "Stinger", [15, 1, 1, *[2] * 7, 1], 6 + 14),
        ("Wyvern", "Stinger", [15, 1, 1, *[2] * 7, 20], 6 + 7),
        ("Wyvern", "Stinger", [20, 1, 1, *[2] * 7, 1, 3, 3], 12 + 14),
        ("Giant Centipede", "Bite", [15, 1, 6, 6, 6, 20], 3),
        ("Wyvern", "Stinger", [1], 0),
    ],
)
def test_a_save_after_a_hit_bears_on_the_poison_alone(monster, action, faces, lost):
    assert TARGET.hp.current - use(LIBRARY.creatures[monster].sheet, action, *faces)[2].hp.current == lost


def test_monsters_come_back_from_a_spreadsheet_as_they_were():
    sheets = {name: LIBRARY.creatures[name].sheet for name in ("Lich", "Night Hag", "Priest", "Zombie")}
    every = list(sheets.values())
    assert bestiary_file.read(FIFTH, bestiary_file.write(FIFTH, every), sheets.get) == every


def test_breaths_share_one_recharge():
    assert use(LIBRARY.creatures["Adult Brass Dragon"].sheet, "Sleep Breath")[1].used == {"Breath Weapons": 1}


@pytest.mark.parametrize(
    ("monster", "attack"), [("Owlbear", "Multiattack"), ("Orc", "Greataxe"), ("Priest", "Mace")]
)
def test_a_monsters_usual_attack(monster, attack):
    assert deeds.usual_attack(FIFTH, LIBRARY.creatures[monster].sheet)[0] == attack


@pytest.fixture
def add(tmp_path, monkeypatch):
    def run(data):
        (tmp_path / "file.json").write_bytes(data)
        return CliRunner().invoke(app, ["library", "add", "file.json"])

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "test.db"))
    yield run
    shelves.use_host_folder(None)


def test_a_hosts_files_lie_over_the_shipped_library(add, tmp_path):
    assert "spell: 1" in add(as_json(SPELL)).output
    assert add(as_json(MONSTER)).exit_code == add(as_json(MONSTER | {"hit_points": 31})).exit_code == 0
    shelves.use_host_folder(tmp_path)
    library = library_of(FIFTH)
    fireball, ox = library.spells["Fireball"], library.creatures["Slate Ox"]
    assert (fireball.action.damage[0].amount, fireball.text) == ("9d6", SPELL["desc"][0])
    assert (ox.sheet.hp.max, len(library.creatures.names)) == (31, 335)
    assert "will not be led" in ox.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[{", "cut off or broken"),
        (b'[{"name": "Elf"}]', "no monsters, spells or equipment"),
        (as_json(SPELL | {"desc": ["It does 99d6 fire damage."]}), "Fireball: A sum has up to 40 dice"),
    ],
)
def test_a_faulty_file_adds_nothing(add, tmp_path, data, cause):
    result = add(data)
    assert (result.exit_code, list(tmp_path.glob("library*"))) == (1, [])
    assert cause in result.output
