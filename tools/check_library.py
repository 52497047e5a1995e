"""Checks the shipped library against the SRD's files, and counts how much of it the bot applies:
python -m tools.check_library FOLDER

It shares no pattern with the readers, and works each figure out from the sheet as a fight would."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.readers.monsters.building import LEGENDARY
from bot.readers.monsters.prose import is_worked_out
from bot.rules.game import Game, game_file
from bot.rules.library.entries import Creature, Spell
from bot.rules.library.shelves import library_of
from bot.rules.play import checks
from bot.rules.sheets import stats
from bot.rules.sheets.kit import HALF, Action
from bot.rules.sheets.sheet import Sheet

Record = dict[str, Any]
Comparison = tuple[str, str, object, object]  # the sort of figure, whose it is, ours and the book's
# Where the files contradict themselves: the dice and the challenge are taken to be right.
FAULTS_OF_THE_FILES = {
    ("average damage", "Giant Rat (Diseased): Bite"),
    *(
        ("XP", name)
        for name in ("Brass Dragon Wyrmling", "Deep Gnome (Svirfneblin)", "Dretch", "Riding Horse")
    ),
}


def _mean(formula: str) -> int:
    text = re.sub(r"(\d+)d(\d+)", lambda die: str(int(die[1]) * (int(die[2]) + 1) / 2), formula)
    return int(sum(map(float, text.replace(" ", "").replace("-", "+-").strip("+").split("+"))))


def _passages(record: Record) -> Iterator[tuple[str, str]]:
    for each in (*record.get("actions", ()), *record.get("legendary_actions", ())):
        if each["name"] == "Breath Weapons":
            yield from (tuple(line.split(". ", 1)) for line in each["desc"].splitlines()[1:] if line)
        else:
            yield each["name"].partition(" (")[0], each["desc"].strip()


def _compare_action(who: str, action: Action, prose: str) -> Iterator[Comparison]:
    if bonus := re.search(r"([-+]\d+) to hit", prose):
        yield "bonus to hit", who, action.hit and _mean(action.hit), int(bonus[1])
    printed = [
        (int(n), kind) for n, kind in re.findall(r"(\d+) (?:\([^)]*\) )?(\w+)(?: or \w+)? damage", prose)
    ]
    ours = [(_mean(part.amount), part.type) for part in action.damage or ()]
    for mean in ours:
        yield "average damage", who, mean, mean if mean in printed else printed
    if printed and not ours:
        yield "damage left to the table", who, f"{printed[0][1]} damage" in (action.note or ""), True
    if (save := re.search(r"DC (\d+) (\w+) saving throw", prose)) and action.save:
        yield "save", who, (action.save.difficulty, action.save.check), (save[1], f"{save[2]} Save")
        halves = HALF in (action.saved, *(part.saved for part in action.damage or ()))
        yield "half on a success", who, halves, "half as much" in prose
    elif save:
        yield "save left to the table", who, bool(action.note), True


def _compare_monster(game: Game, sheet: Sheet, record: Record) -> Iterator[Comparison]:
    name, armour = sheet.name, stats.stat(game, sheet, "Armor Class")
    classes = [each["value"] for each in record["armor_class"]]
    yield "HP", name, sheet.hp.max, record["hit_points"]
    yield "AC", name, armour, armour if armour in classes else classes
    yield "XP", name, sheet.worth, record["xp"]
    yield (
        "passive",
        name,
        stats.stat(game, sheet, "Passive Perception"),
        record["senses"]["passive_perception"],
    )
    for each in record["proficiencies"]:
        sort, _, skill = each["proficiency"]["name"].partition(": ")
        if sort != "Skill":
            skill = next(f"{a} Save" for a in game.attributes.names if a.upper().startswith(skill))
        yield (
            "save or skill",
            f"{name}: {skill}",
            stats.total(checks.plan_check(game, sheet, skill).parts),
            each["value"],
        )
    for title, prose in _passages(record):
        if re.match(r"(Melee|Ranged)[\w ]* Attack:", prose) or title.endswith("Breath"):
            yield from _compare_action(f"{name}: {title}", sheet.actions[title], prose)


def _compare_spell(name: str, spell: Spell, record: Record) -> Iterator[Comparison]:
    prose = " ".join([*record["desc"], *record.get("higher_level", ())]).replace("1dl0", "1d10")
    prose = prose.replace("10d 10", "10d10").lower()
    for action in (spell.action, *spell.others.values()):
        sums = [part.amount for part in action.damage or ()] + [action.heals or "", action.per_level or ""]
        for dice in re.findall(r"\d+d\d+", " ".join(sums).replace("(@{Cantrip Dice})", "1")):
            yield (
                "spell's dice",
                name,
                dice.removeprefix("1") in prose if dice.startswith("1d") else dice in prose,
                True,
            )
        if action.save:
            yield "spell's save", name, action.save.check.split()[0].lower() in prose, True
    if re.search(r"\d+d\d+ \w+ damage", prose):
        has_dice = any(each.damage or each.modifies for each in (spell.action, *spell.others.values()))
        yield "spell's damage rolled or noted", name, has_dice or bool(spell.action.note), True


def _find(creatures: dict[str, Creature], name: str) -> Sheet:
    kind, _, form = name.partition(", ")
    return (creatures.get(f"{kind} ({form})") or creatures[kind]).sheet


def _applied(action: Action) -> str:
    return "not" if not is_worked_out(action) else "partly" if action.note else "wholly"


def main() -> None:
    """Prints each disagreement and the counts, and fails on any that is no known fault of the files."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="src/2014/en of 5e-bits/5e-database")
    folder, game = parser.parse_args().folder, game_file.read_game(game_file.bundled()["5e"])
    monsters, spells = (
        json.loads((folder / f"5e-SRD-{n}.json").read_bytes()) for n in ("Monsters", "Spells")
    )
    library = library_of(game)
    sheets = [(_find(library.creatures.entries, each["name"]), each) for each in monsters]
    compared = [found for sheet, record in sheets for found in _compare_monster(game, sheet, record)]
    compared += [
        c for each in spells for c in _compare_spell(each["name"], library.spells[each["name"]], each)
    ]
    wrong = [each for each in compared if each[2] != each[3]]
    for sort, who, ours, printed in wrong:
        print(f"{who}: {sort} is {ours}, and the book has {printed}")
    for sort, count in Counter(each[0] for each in compared).items():
        print(f"{sort}: {count - sum(each[0] == sort for each in wrong)} of {count} agree")
    actions = Counter(
        _applied(sheet.actions[title])
        for sheet, record in sheets
        for title, _ in _passages(record)
        if title != LEGENDARY
    )
    print(f"Monsters' actions applied: {dict(actions)}")
    print(f"Spells applied: {dict(Counter(each.applied for each in library.spells.entries.values()))}")
    raise SystemExit(any(each[:2] not in FAULTS_OF_THE_FILES for each in wrong))


if __name__ == "__main__":
    main()
