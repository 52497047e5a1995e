"""A sheet as a JSON file. docs/sheet-files.md describes it."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import ValidationError

from bot.language import tr
from bot.names import exact, fold, tidy, tidy_lines
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.sheets import skills, stats
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.validity import sheet_faults
from bot.rules.value import MOST_FAULTS, WHOLE_FILE, Fault, FaultyFile, faults_of

FORMAT = 1
_WHAT = tr("That sheet can't be used.")
_LOCAL = {"imported", "approved", "moved", "retired", "succeeded"}
_FIXED_KEYS = ({"current", "max"}, {"current", "max", "adjustment"}, {"earned", "spent"})
_FLAGS = {"typed", "size_typed", "finished", "recounted", "counts_as_first", "ranged"}
_FLAGS |= {"stable", "temporary", "concentration", "condition", "hidden", "innate", "magical", "two_handed"}
_FLAGS |= {
    "attacks_per_level",
    "with_weapon",
    "after_hit",
    "on_self",
    "cost_per_level",
    "ritual",
    "passes_save",
}
# Left out while they are empty, so that a sheet without them opens in version 1.0 too.
_ONLY_IF_HELD = (
    "weapons",
    "armours",
    "spells",
    "actions",
    "used",
    "effects",
    "skill_points",
    "marks",
    "adjustments",
    "classes",
    "features",
    "increases",
    "armour_limits",
)
_NPC = "npc"


@dataclass(frozen=True)
class Imported:
    """A sheet that was read from a file."""

    sheet: Sheet
    assumed: tuple[str, ...]  # attributes that the file left out, now average


class ImportedNpc(Imported):
    """From a file that is marked as a foe's."""


def write_sheet(sheet: Sheet, *, npc: bool = False) -> bytes:
    """One entry a line: easy to edit, and small enough to import again at every limit."""

    def line(key: str, value: Any, indent: str) -> str:
        text = json.dumps(value, ensure_ascii=False)
        if isinstance(value, dict) and value and len(indent) < 4:
            entries = ",\n".join(line(name, inner, indent + "  ") for name, inner in value.items())
            text = f"{{\n{entries}\n{indent}}}"
        return f"{indent}{json.dumps(key, ensure_ascii=False)}: {text}"

    marks = {"format": FORMAT, _NPC: True} if npc else {"format": FORMAT}
    content: dict[str, Any] = {**marks, **sheet.model_dump(mode="json", exclude=_LOCAL, exclude_none=True)}
    for pool in content["pools"].values():
        pool.pop("at_zero", None)  # the game's to say
        if not pool["adjustment"]:
            del pool["adjustment"]
    for effect in content["effects"].values():
        effect.pop("until", None)  # a turn in a fight on this server
        effect.pop("hold", None)  # and a character there
    content = {key: value for key, value in content.items() if value or key not in _ONLY_IF_HELD}
    return ("{\n" + ",\n".join(line(key, value, "  ") for key, value in content.items()) + "\n}\n").encode()


def read_sheet(data: bytes, game_named: Callable[[str], Game]) -> Imported:
    """The sheet in a file, or a refusal with each fault and its place."""
    content = _content(data)
    if not isinstance(npc := content.pop(_NPC, False), bool):
        raise FaultyFile(_WHAT, [(_NPC, tr("give true or false"))])
    try:
        sheet = Sheet.model_validate({key: value for key, value in content.items() if key not in _LOCAL})
    except ValidationError as error:
        raise FaultyFile(_WHAT, faults_of(error)) from None
    game = game_named(sheet.game)
    faults = list(_flags_for_numbers(content, ""))
    sheet = respell_for_game(game, sheet, faults)
    assumed = tuple(name for name in game.attributes.names if name not in sheet.attributes)
    scores = dict.fromkeys(game.attributes.names, game.attributes.average) | sheet.attributes
    sheet = sheet.but(attributes=scores)
    if faults := faults + list(islice(sheet_faults(game, sheet), MOST_FAULTS)):
        raise FaultyFile(_WHAT, faults)
    pools = {name: sheet.pools[name] for name in game.pools if name in sheet.pools}  # shown in this order
    for name, pool in pools.items():
        derived = stats.derived_max(game, sheet, name)
        if max(game.pools[name].floor, derived + pool.adjustment) != pool.max:
            pools[name] = pool.but(adjustment=pool.max - derived)
    effects = {name: effect.but(until=None, hold=None) for name, effect in sheet.effects.items()}
    sheet = sheet.but(
        pools=pools | {n: pool for n, pool in sheet.pools.items() if n not in pools}, effects=effects
    )
    return (ImportedNpc if npc else Imported)(stats.settle_maximums(game, sheet), assumed)


def _content(data: bytes) -> dict[str, Any]:
    limits.upload(len(data), limits.SHEET_BYTES)
    try:
        _require_within_limits(
            json.loads(data, object_pairs_hook=lambda pairs: [value for _, value in pairs])
        )
        content = json.loads(data, object_pairs_hook=_object)
        json.dumps(content, ensure_ascii=False).encode()  # half of a surrogate pair could never be saved
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        problem = tr("the file is cut off here") if cut_off else tr("this is not JSON")
        place = tr("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise FaultyFile(_WHAT, [(place, problem)]) from None
    except UnicodeError:
        raise FaultyFile(_WHAT, [(WHOLE_FILE, tr("this is not UTF-8 text; save it as UTF-8"))]) from None
    except (RecursionError, ValueError):
        raise FaultyFile(_WHAT, [(WHOLE_FILE, tr("a number is too long, or the nesting too deep"))]) from None
    if not isinstance(content, dict):
        raise FaultyFile(_WHAT, [(WHOLE_FILE, tr("it should hold one sheet, as /sheet export gives"))])
    content = _object([(fold(key).replace(" ", "_"), value) for key, value in content.items()])
    if (found := content.pop("format", None)) not in (FORMAT, str(FORMAT)) or found is True:
        newer = isinstance(found, int) and found > FORMAT
        problem = (
            tr("this comes from a newer Fatekeeper") if newer else tr("this should be {value}", value=FORMAT)
        )
        raise FaultyFile(_WHAT, [("format", problem)])
    return content


def _require_within_limits(content: object) -> None:
    """Counts level by level, before any name is tidied or looked up."""
    level, values = [content], 0
    for _ in range(limits.FILE_DEPTH):
        level = [inner for value in level if isinstance(value, list) for inner in value]
        values += len(level)
        if values > limits.SHEET_VALUES:
            problem = tr("it has more than {most:,} values, which no sheet can", most=limits.SHEET_VALUES)
            raise FaultyFile(_WHAT, [(WHOLE_FILE, problem)])
    if level:
        raise FaultyFile(_WHAT, [(WHOLE_FILE, tr("its nesting is too deep for a sheet"))])


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    fixed = {fold(key) for key, _ in pairs} in _FIXED_KEYS
    for key, value in pairs:
        name = fold(key) if fixed else tidy(key)
        if name in found:
            raise FaultyFile(_WHAT, [(key.encode(errors="replace").decode(), tr("this is given twice"))])
        found[name] = tidy_lines(value) if isinstance(value, str) else value
    return found


def _flags_for_numbers(value: Any, place: str) -> Iterator[Fault]:
    """The model would read `true` as 1."""
    if isinstance(value, bool) and place.rpartition(".")[2] not in _FLAGS | _LOCAL:
        yield place.lstrip("."), tr("give a number, not true or false.")
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield from _flags_for_numbers(inner, f"{place}.{key}")
    for inner in value if isinstance(value, list) else ():
        yield from _flags_for_numbers(inner, place)


def respell_for_game(game: Game, sheet: Sheet, faults: list[Fault]) -> Sheet:
    """The sheet with its names spelled as the game spells them."""

    def respelled(place: str, entries: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
        spellings = {other: name for name in known for other in game.other_names.get(name, ())}
        spellings |= {fold(name): name for name in known}
        found = {}
        for typed, value in entries.items():
            if (name := spellings.setdefault(fold(typed), typed)) in found:
                faults.append((f"{place}.{name}", tr("this is given twice")))
            found[name] = value
        return found

    def spelled(name: str | None, known: Iterable[str]) -> str | None:
        return (exact(name, known) or tidy(name)) if name else None

    names = game.attributes.names
    listed_skills = skills.by_label(game, sheet.but(skills={}))
    ranks = respelled("skills", sheet.skills, listed_skills)
    ranks = respelled(
        "skills", {listed_skills.get(s, s): n for s, n in ranks.items()}, listed_skills.values()
    )
    held = respelled("abilities", sheet.abilities, game.catalogue)
    if moved := sheet.creation.equalized:
        moved = moved.but(**{end: spelled(getattr(moved, end), names) or "" for end in ("lowered", "raised")})
    return sheet.but(
        game=game.id,
        name=tidy(sheet.name),
        race=spelled(sheet.race, game.races),
        attributes=respelled("attributes", sheet.attributes, names),
        pools=respelled("pools", sheet.pools, game.pools),
        skills={skill: count for skill, count in ranks.items() if count},
        skill_points=respelled("skill_points", sheet.skill_points, game.skill_attributes),
        marks=respelled("marks", sheet.marks, game.skill_attributes),
        adjustments=respelled("adjustments", sheet.adjustments, game.stats),
        abilities={name: one.but(attribute=spelled(one.attribute, names)) for name, one in held.items()},
        story={
            field: text for field, text in respelled("story", sheet.story, game.story_fields).items() if text
        },
        portrait=sheet.portrait or None,
        wielded=spelled(sheet.wielded, sheet.weapons),
        worn=spelled(sheet.worn, sheet.armours),
    ).making(dice=respelled("creation.dice", sheet.creation.dice, names), equalized=moved)
