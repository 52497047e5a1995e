"""Making and editing characters does what the player means."""

import re

import pytest

from bot.rules.game.game_file import bundled
from tests.commands.test_every_door import PRESS, forged
from tests.discord_limits import walk
from tests.sheets import faces_for


class Thumb:
    """Counts taps: one for a button, two for a menu, and in a form one for each field and one to send."""

    def __init__(self, person, editor):
        self.person, self.editor, self.taps = person, editor, 0

    async def presses(self, label):
        self.taps += 1
        return await self.person.presses(self.editor, label)

    async def picks(self, prompt, label):
        self.taps += 2
        return await self.person.picks(self.editor, prompt, label)

    async def fills(self, button, **values):
        self.taps += len(values) + 1
        return await self.person.fills(await self.presses(button), **values)


async def test_a_caster_is_built_in_45_taps(legacy):
    editor = await legacy.ada.types("build new", name="Mira")
    thumb = Thumb(legacy.ada, editor)
    await thumb.fills("Write it", Concept="A hedge witch who reads rivers")
    await thumb.picks("Choose a race", "Firna")
    for score in "354866444556":
        await thumb.presses(score)
    for menu, skill, ranks in [
        ("Physical", "Stealth", "4"),
        ("Physical", "Lore", "5"),
        ("Social", "Reaction", "4"),
        ("Element", "Water", "6"),
        ("Weapon", "Daggers", "4"),
    ]:
        await thumb.picks(menu, skill)
        await thumb.presses(ranks)
    await thumb.fills("Own occupation", name="Sailor", ranks="2")
    await thumb.presses("Next")
    await thumb.picks("Take a power", "Rogue")
    await thumb.presses("Intellect 8")
    assert "HP 25 · AP 6 · MP 18 · SP 10\nLeft: 0 attribute points · 0 skill ranks · 14 Expoints" in editor
    await thumb.picks("Take a fault", "Phobia")
    await thumb.presses("Finish")
    assert "ready to play" in await thumb.presses("Finish anyway")
    assert thumb.taps == 44


def notes(seen, prompt):
    menu = next(menu for menu in seen.menus if menu["placeholder"].startswith(prompt))
    return {option["label"]: option.get("description", "") for option in menu["options"]}


async def test_what_cannot_be_afforded_is_marked(legacy):
    ada = legacy.ada
    await ada.types("build new", name="Mira", race="Human")
    await ada.types("build assign", scores="1 6 6 5 5 5 5 5 5 5 5 5")
    await ada.types("build skills", ranks="stealth 10, lore 10, dash 2")
    await ada.types("build add", kind="trump", name="Lucky", cost=11)
    editor = await ada.types("build assign")
    assert [label for label in editor.buttons if label.isdigit()] == ["1", "2", "3"]
    await ada.presses(editor, "Next")
    await ada.picks(editor, "Physical", "Dash")
    assert [label for label in editor.buttons if label.isdigit()] == ["1", "2", "3", "4", "5"]
    await ada.presses(editor, "Next")
    assert [name for name, note in notes(editor, "Take a trump").items() if "can't afford" in note] == [
        "Elemental Spirit",
        "Medic",
    ]
    await ada.picks(editor, "Take a fault", "Scrawny")
    assert not any("can't afford" in note for note in notes(editor, "Take a trump").values())


async def test_a_priced_score_that_is_too_dear_is_marked(play):
    await play.ada.types("build new", name="Mira", method="point-buy")
    await play.ada.types("build assign", scores="logic 18, reason 15")
    too_dear = [
        score
        for score, note in notes(await play.ada.types("build assign"), "Set").items()
        if "afford" in note
    ]
    assert too_dear == [f"Brawn {score}" for score in range(14, 19)]


async def test_the_editor_undoes_and_redoes_in_place(legacy):
    editor = await legacy.ada.types("build new", name="Mira")
    await legacy.ada.presses(editor, "Next")
    await legacy.ada.picks(editor, "Choose a race", "Juren")
    await legacy.ada.presses(editor, "Undo")
    assert "Which race" in editor
    await legacy.ada.presses(editor, "Redo")
    assert legacy.sheet("Mira").race == "Juren"
    for label in ("Next", "5", "6", "Undo"):
        await legacy.ada.presses(editor, label)
    assert "Agility?" in editor


async def test_an_editor_that_an_undo_has_left_behind_says_so(play):
    editor = await play.ada.types("build new", name="Mira", method="array")
    for label in ("7", "16"):
        await play.ada.presses(editor, label)
    await play.ada.types("undo")
    await play.ada.presses(editor, "14")
    assert "out of date" in editor
    assert "Which score goes to Heartiness?" in editor


async def test_the_editor_fits_the_largest_lists(play):
    text = bundled()["immortal-legacy"]
    many = ", ".join(f'"Tool {number}"' for number in range(50))
    text = text.replace("[races]", f"[skills.kinds.tool]\nknown = [{many}]\n[races]")
    text = text.replace(
        "[abilities.trumps]",
        "[abilities.trumps]\n" + "".join(f"T{n} = {{ price = 1 }}\n" for n in range(180)),
    )
    await play.gm.types("rules import", file=("big.toml", text.encode()))
    await play.ada.types("build new", name="Mira")
    editor = await play.ada.types("build skills")
    await play.ada.picks(editor, "Choose a group", "Tool")
    await play.ada.picks(editor, "Tool", "Tool 3")
    await play.ada.presses(editor, "2")
    await play.ada.presses(editor, "Next")
    await play.ada.picks(editor, "Take a trump", "T0")
    await play.ada.presses(editor, "Powers")
    assert play.sheet("Mira").skills == {"tool: Tool 3": 2}
    assert [menu["placeholder"] for menu in editor.menus] == ["Take a power"]


@pytest.mark.parametrize(("field", "bad"), [("Portrait", "a tall elf"), ("Name", "Pia"), ("Name", "\u200b")])
async def test_a_forms_good_fields_are_saved_and_the_bad_one_named(play, field, bad):
    await play.ada.rolls_up("Pia")
    await play.ada.rolls_up("Mira")
    seen = await play.ada.fills(
        await play.ada.types("sheet edit"), Description="Tall. " * 150, **{field: bad}
    )
    assert play.sheet("Mira").story == {"Description": ("Tall. " * 150).strip()}
    assert seen.others[0].private
    assert f"{field} was not saved" in seen.others[0]


async def test_only_the_fields_changed_in_a_form_are_saved(play):
    await play.ada.rolls_up("Mira")
    await play.ada.types("sheet edit", field="notes", value="old")
    await play.ada.types("sheet edit", field="contacts", value="the ferryman")
    form = await play.ada.types("sheet edit")
    await play.ada.types("sheet edit", field="notes", value="new")
    await play.ada.types("sheet edit", field="name", value="Pia")
    await play.ada.fills(form, Description="Tall", Contacts="")
    assert play.sheet("Pia").story == {"Notes": "new", "Description": "Tall"}


async def test_an_unapproved_character_rolls_no_scores(play):
    await play.gm.types("rules set", approval=True)
    await play.ada.rolls_up("Mira")
    await play.ada.types("macro save", name="axe", dice="d8+brawn")
    for command, options in [
        ("roll", {"dice": "d20+brawn"}),
        ("roll", {"dice": "axe"}),
        ("hp heal", {"amount": "d4+brawn"}),
    ]:
        await play.ada.is_refused("approval", command, **options)
    assert (await play.ada.types("roll", dice="d20 brawn")).buttons == []


async def test_finishing_without_a_race_asks(legacy):
    ada = legacy.ada
    await ada.types("build new", name="Mira")
    await ada.types("build assign", scores="5 " * 12)
    await ada.types("build skills", ranks="stealth 10, lore 10, dash 5")
    await ada.types("build add", kind="trump", name="Lucky", cost=15)
    question = await ada.types("build finish")
    assert question.text == "Mira has no race yet."
    assert "Which race" in await ada.presses(question, "Keep building")


async def test_keep_building_goes_to_the_step_with_points_left(legacy):
    await legacy.ada.types("build new", name="Mira", race="Human")
    await legacy.ada.types("build assign", scores="5 " * 12)
    editor = await legacy.ada.presses(await legacy.ada.types("build finish"), "Keep building")
    assert editor.text.startswith("Skills")


async def test_equalizing_is_kept_through_a_swap_or_its_loss_announced(play):
    await play.ada.rolls_up("Mira", 16, 8, 12, 11, method="assign", finish=False)
    await play.ada.types("build equalize", pair="brawn", points=2)
    await play.ada.types("build assign", scores="agility 11")
    editor = await play.ada.types("build assign")
    await play.ada.picks(editor, "Swap two", "Agility", "Logic")
    assert list(play.sheet("Mira").attributes.values())[:5] == [14, 10, 10, 12, 11]
    await play.ada.picks(editor, "Swap two", "Brawn", "Logic")
    assert "took back the equalizing of Brawn/Heartiness" in editor


async def test_placing_goes_on_where_it_stopped(play):
    ada = play.ada
    editor = await ada.types("build new", name="Mira", method="array")
    for label in ("7", "8", "Next", "Back"):
        await ada.presses(editor, label)
    assert "Which score goes to Agility?" in editor
    assert "has scores still to place" in await ada.presses(editor, "Finish")
    assert "Which score goes to Agility?" in await ada.presses(editor, "Keep building")
    for label in ("9", "10", "12", "13", "14"):
        await ada.presses(editor, label)
    assert "ready to play" in await ada.presses(editor, "Finish")


def id_of(seen, label):
    return next(part["custom_id"] for part in walk(seen.message.components) if part.get("label") == label)


async def test_a_card_of_a_set_that_was_rolled_again_finishes_nothing(play):
    first = await play.ada.rolls_up("Mira", 6, 6, finish=False)
    finish = {"custom_id": id_of(first, "Finish"), "component_type": 2}
    play.dice.will_show(*faces_for(*[12] * 8))
    second = await play.ada.presses(first, "Roll again")
    assert first.buttons == []
    assert "06 -1 Brawn" in first
    assert "out of date" in await forged(play.ada, first, PRESS, finish)
    assert not play.sheet("Mira").creation.finished
    assert "ready to play" in await play.ada.presses(second, "Finish")
    assert "finished" in second
    assert second.buttons == []


async def test_a_sheet_is_redrawn_when_it_is_finished_or_approved(play):
    await play.gm.types("rules set", approval=True)
    await play.ada.rolls_up("Mira", finish=False)
    card, twin = await play.ada.types("sheet show"), await play.ada.types("sheet show")
    await play.ada.presses(card, "Finish")
    assert "waiting for a GM's approval" in card
    assert "approved Mira" in await play.gm.presses(card, "Approve")
    assert "waiting" not in card
    assert card.buttons == []
    assert (await play.ada.presses(twin, "Finish")).refused
    assert "in creation" not in twin


async def test_the_list_and_the_shop_are_redrawn(play):
    await play.ada.rolls_up("Mira")
    await play.ada.rolls_up("Pia")
    listing = await play.ada.types("sheet list")
    await play.ada.picks(listing, "Play as", "Mira")
    assert "Mira · active" in listing
    await play.gm.types("expoints award", amount=12, player=play.ada)
    shop = await play.ada.types("expoints show")
    for _ in range(2):
        await play.ada.picks(shop, "Buy", "Brawn")
    assert "0 Expoints" in shop
    assert play.sheet("Mira").attributes["Brawn"] == 12


@pytest.fixture
async def hero(legacy):
    await legacy.ada.builds("Mira", race="Kulgeri")
    return legacy


async def sets(play, field, value):
    return await play.gm.types("sheet set", field=field, value=value, player=play.ada)


async def test_a_name_that_starts_with_a_verb_is_a_name(hero):
    for value in ("Take Cover", "Add Insult", "Give Ground", "add Medic", "+Haymaker"):
        await sets(hero, "trump", value)
    assert list(hero.sheet("Mira").abilities) == [
        "Take Cover",
        "Add Insult",
        "Give Ground",
        "Medic",
        "Haymaker",
    ]
    await hero.gm.is_refused(
        "Did you mean Medic", "sheet set", field="trump", value="remove Medik", player=hero.ada
    )
    for value in ("take Take Cover", "-Add Insult", "remove medic"):
        await sets(hero, "trump", value)
    assert list(hero.sheet("Mira").abilities) == ["Give Ground", "Haymaker"]


async def test_a_change_never_guesses_from_two_letters(hero):
    await hero.gm.types(
        "rules import",
        file=("x.toml", bundled()["immortal-legacy"].replace("Gymnastics", "Acrobatics").encode()),
    )
    await hero.gm.is_refused("If you mean Acrobatics", "sheet set", field="AC", value="5", player=hero.ada)
    await hero.ada.is_refused("too short", "expoints spend", kind="skill", name="ac")
    await hero.ada.is_refused("too short", "expoints spend", kind="attribute", name="ag")
    assert "Acrobatics" in await hero.ada.types("check", what="ac")
    await sets(hero, "acr", "5")
    assert hero.sheet("Mira").skills == {"Acrobatics": 5}


async def test_ones_own_skill_is_not_the_start_of_another(hero):
    for field in ("weapon: Fire", "weapon: bow", "weapon: curved"):
        await sets(hero, field, "2")
    assert list(hero.sheet("Mira").skills) == ["weapon: Fire", "weapon: Bows", "weapon: Curved Blades"]
    assert "Fire +2" in await hero.ada.types("check", what="attack", with_="weapon: Fire")


@pytest.mark.parametrize(
    ("field", "value", "sentence"),
    [
        ("Brawn", "31", "Mira's Brawn can't be changed to that: 31 is not from 1 to 30."),
        ("Fate", "9", "Mira's Fate can't be changed to that: 9 is not from 0 to 5."),
        (
            "spent",
            "4",
            "Mira's Expoints spent can't be changed to that: Spent (4) can't be above Earned (0).",
        ),
    ],
)
async def test_a_value_out_of_range_gets_a_sentence(play, field, value, sentence):
    await play.ada.rolls_up("Mira")
    await play.gm.is_refused(sentence, "sheet set", field=field, value=value, player=play.ada)


async def test_a_second_set_is_marked_where_none_is_allowed(play):
    await play.gm.types("rules set", stat_rerolls="never")
    assert "⚠️ not the first" not in await play.ada.rolls_up("Mira")
    assert "⚠️ not the first set" in await play.ada.types("roll-stats")
    assert "⚠️ not the first set" in await play.ada.rolls_up("Pia")


async def test_a_reset_asks_and_says_what_goes(play):
    await play.gm.types("rules import", file=("x.toml", bundled()["immortal-legacy"].encode()))
    await play.gm.types("rules set", approval=True, point_budget=70)
    before, question = play.stored(), await play.gm.types("rules reset")
    going = ["Immortal Legacy as the game", "approval", "point-budget", "game file immortal-legacy"]
    assert [words for words in going if words not in question] == []
    assert play.stored() == before
    await play.gm.types("rules set", fate_rerolls="unlimited")
    assert "changed since that question" in await play.gm.presses(question, "Reset")


async def exported(person, **options):
    return next(iter((await (await person.types("sheet export", **options)).files()).items()))


async def test_importing_again_asks_to_replace_or_keep_both(play):
    await play.ada.rolls_up("Mira")
    await play.ada.types("hp damage", amount="4")
    name, data = await exported(play.ada)
    before, edited = play.sheet("Mira"), (name, data.replace(b'"Logic": 10', b'"Logic": 15'))
    await play.gm.types("rules set", approval=True)
    question = await play.ada.types("sheet import", file=edited)
    assert question.buttons == ["Replace", "Keep both", "Cancel"]
    replaced = await play.ada.presses(question, "Replace")
    assert not replaced.private
    assert "Logic 10 → 15" in replaced
    assert "waiting for a GM's approval" in replaced
    assert play.sheet("Mira").attributes["Logic"] == 15
    await play.ada.presses(replaced, "Undo")
    assert play.sheet("Mira") == before


async def test_an_npc_comes_back_as_an_npc(play):
    await play.gm.types("npc add", name="Ogre", hp=777)
    file = await exported(play.gm, character="Ogre")
    await play.gm.types("npc remove", character="Ogre")
    await play.ada.is_refused("Only a GM can import an NPC", "sheet import", file=file)
    arrived = await play.gm.types("sheet import", file=file)
    assert (arrived.private, arrived.others) == (True, [])
    assert "Ogre" in await play.gm.types("npc list")
    assert not (await play.ada.types("sheet import", file=file, npc=False)).private


async def test_a_name_has_one_meaning(play):
    gm = play.gm
    await gm.types("npc add", name="Orc")
    added = await gm.types("npc add", name="Orc", count=2)
    assert "Orc 2 and Orc 3" in added
    assert "Orc is now called Orc 1" in added
    assert "Orc 1 · up\nOrc 2 · up\nOrc 3 · up" in await gm.types("hp damage", amount="1", character="Orc")
    await gm.is_refused("is a pack", "sheet show", character="Orc")
    assert "Orc 4" in await gm.types("npc add", name="Orc 2")
    assert "Orc 1, Orc 2, Orc 3 and Orc 4" in await gm.types("npc remove", character="Orc")


async def test_a_lone_foe_of_version_1_keeps_its_name_to_itself(released_table):
    gm = released_table.gm
    assert "Orc takes 1" in await gm.types("hp damage", amount="1", character="Orc")
    assert "Removed Orc." in await gm.types("npc remove", character="Orc")


async def test_a_file_that_renames_an_ability_says_who_loses_it_and_asks(hero):
    await sets(hero, "trump", "Magic Defense")
    text = bundled()["immortal-legacy"].replace('"Magic Defense"', "Warded").replace("Kulgeri", "Kulgar")
    question = await hero.gm.types("rules import", file=("x.toml", text.encode()))
    assert "Magic Defense: Mira\n• Kulgeri: Mira" in question
    assert "MDEF 1" in await hero.ada.types("sheet show")
    assert "Game file imported" in await hero.gm.presses(question, "Import anyway")
    assert "MDEF 0" in await hero.ada.types("sheet show")


@pytest.mark.parametrize(
    ("dice", "echo"),
    [
        ("1d10+muscle+muscle from size", "Muscle (1) + Muscle from Size (5)"),
        ("1d10+mus+muscle from size", "Muscle (1) + Muscle from Size (5)"),
        ("1d10+spe+speed", "Spears (0) + Speed (10)"),
        ("1d10+size+mdef+mp", "Size (1) + MDEF (0) + MP (10)"),
        ("1d10+attack+initiative", "Attack (0) + Initiative (1)"),
    ],
)
async def test_every_name_on_a_sheet_works_in_dice(hero, dice, echo):
    seen = await hero.ada.types("roll", dice=dice)
    assert echo in seen
    assert echo in await hero.ada.presses(seen, "Re-roll")


async def test_scores_can_be_set_after_a_game_file_drops_point_buy(legacy):
    editor = await legacy.ada.types("build new", name="Mira")
    await legacy.ada.fills(await legacy.ada.presses(editor, "Write it"), Concept="A hedge witch")
    await legacy.ada.picks(editor, "Choose a race", "Firna")
    text = re.sub(r"\[creation\.point_buy\]\n(.+\n)+", "", bundled()["immortal-legacy"])
    await legacy.gm.types("rules import", file=("x.toml", text.replace('"point-buy"', '"manual"').encode()))
    await legacy.ada.presses(editor, "3")
    await legacy.ada.presses(editor, "7")
    assert list(legacy.sheet("Mira").attributes.values())[:2] == [3, 7]
