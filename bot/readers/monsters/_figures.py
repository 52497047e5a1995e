"""The top of a stat block: a sheet whose final figures are the printed ones."""

import re
from collections.abc import Iterator

from bot.language import tr
from bot.names import exact, quoted
from bot.readers.monsters import terms
from bot.readers.monsters.block import Block, Doubt, Field
from bot.refusal import Refusal
from bot.rules.fight import creatures
from bot.rules.game import Game
from bot.rules.sheets import creation, stats
from bot.rules.sheets.kit import Effect, Modifier
from bot.rules.sheets.sheet import CreationState, Sheet

_XP = (
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000, 15000, 18000,
    20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
)  # fmt: skip
_XP_BY_CHALLENGE = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(n): xp for n, xp in enumerate(_XP, 1)}
_FRACTIONS = {"0.125": "1/8", "0.13": "1/8", "0.25": "1/4", "0.5": "1/2"}
_WHOLE = r"[0-9]{1,3}(?:[,. ][0-9]{3})+(?![0-9])|[0-9]{1,6}"
_SPACES = {"large": 2, "huge": 3, "gargantuan": 4}  # in cells
_FIGURE = re.compile(rf"\+?({_WHOLE})(?:[.,]00?)?(?![\w/]|[.,][0-9])")
_BONUS = re.compile(r"([A-Za-z][A-Za-z ]{1,24}?):? ?([-+] ?[0-9]{1,2})\b")


def challenge_of(block: Block) -> str:
    """Such as `1/4`. Empty if the block has none that there could be."""
    found = re.match(
        r"[0-9]+(?:[/.,][0-9]+)?(?![-/0-9])", block.fields.get("challenge", "").replace("⁄", "/")
    )
    text = re.sub(r"(\.[0-9]*?)0+$", r"\1", found[0].replace(",", ".")).rstrip(".") if found else ""
    return text if (text := _FRACTIONS.get(text, text)) in _XP_BY_CHALLENGE else ""


def _whole(digits: str) -> int:
    return int(re.sub("[,. ]", "", digits))


class Figures:
    """Reads a block's numbers, and adds to `doubts` whatever is missing or does not add up."""

    def __init__(self, game: Game, block: Block, doubts: list[Doubt]) -> None:
        self._game, self._block, self._doubts = game, block, doubts

    def sheet(self) -> Sheet:
        """With all but defences and actions."""
        game, block = self._game, self._block
        sheet = creation.blank(game, block.name, CreationState())
        self._doubts += [Doubt(kind="missing", about=a) for a in terms.ABILITIES if a not in block.scores]
        for ability, score in block.scores.items():
            sheet = creatures.with_figure(game, sheet, ability, score)
        sheet = stats.with_stat(game, sheet, "Proficiency", self._proficiency())
        for skill, figure in self._bonuses():
            sheet = self._with_bonus(sheet, skill, figure)
        sheet = stats.with_stat(game, sheet, "Speed", self._speed())
        if passive := re.search(r"passive Perception:? ([0-9]{1,2})", block.fields.get("senses", ""), re.I):
            sheet = stats.with_stat(game, sheet, "Passive Perception", int(passive[1]))
        sheet = self._with_initiative(creatures.with_foe_hp(game, sheet))
        size = re.match(r"\w*", block.fields.get("sort", "").lower())
        sheet = sheet.but(worth=self._worth(), space=_SPACES.get(size[0] if size else ""))
        return creatures.with_hp_and_defence(game, sheet, self._hp(), self._figure("ac", terms.ARMOR_CLASS))

    def _figure(self, name: Field, label: str, *, is_needed: bool = True) -> int | None:
        text = self._block.fields.get(name, "")
        found = _FIGURE.match(text)
        if text and not (found and re.fullmatch(r"(?: ?(?:\([^()]*\)|XP))?[ ,;.]*", text[found.end() :])):
            self._doubts.append(Doubt(kind="unread", about=f"{label} {text}"))
        if not found and is_needed:
            self._doubts.append(Doubt(kind="missing", about=label))
        return _whole(found[1]) if found else None

    def _hp(self) -> int | None:
        text = self._block.fields.get("hp", "")
        dice = re.search(terms.DICE, text)
        if dice and dice[0] == text:
            return max(1, terms.average(text))
        hp = self._figure("hp", "HP")
        if dice and hp is not None and hp != max(1, terms.average(dice[0])):
            self._doubts.append(Doubt(kind="mismatch", about=f"HP {text}"))
        if hp == 0:
            raise Refusal(tr("{typed} is too few {HP} for a creature.", typed=quoted(text)))
        return hp

    def _proficiency(self) -> int:
        inline = re.search(r"PB:? ?\+([0-9])", self._block.fields.get("challenge", ""))
        given = int(inline[1]) if inline else self._figure("proficiency", "Proficiency", is_needed=False)
        challenge = challenge_of(self._block)
        return given or terms.proficiency_at(int(challenge) if challenge.isdecimal() else 0)

    def _worth(self) -> int | None:
        text, challenge = self._block.fields.get("challenge", ""), challenge_of(self._block)
        printed = re.search(rf"\(({_WHOLE}) ?XP|XP:? ({_WHOLE})", text)
        given = _whole(printed[1] or printed[2]) if printed else self._figure("xp", "XP", is_needed=False)
        if not challenge and (text or given is None):
            self._doubts.append(
                Doubt(kind="unread" if text else "missing", about=f"Challenge {text}".strip())
            )
        elif challenge not in ("", "0") and given not in (None, _XP_BY_CHALLENGE[challenge]):
            self._doubts.append(Doubt(kind="mismatch", about=f"Challenge {challenge} ({given:,} XP)"))
        return _XP_BY_CHALLENGE.get(challenge) if given is None else given

    def _speed(self) -> int:
        text = self._block.fields.get("speed", "")
        if walk := re.match(r"(?:walk:? )?([0-9]{1,3})(?:\.0+)? ?(?:ft|feet|'|[,;(]|$)", text, re.I):
            return int(walk[1])
        if re.match("burrow|climb|fly|swim", text, re.I):
            return 0
        self._doubts.append(Doubt(kind="unread" if text else "missing", about=f"Speed {text}".strip()))
        return 30

    def _bonuses(self) -> Iterator[tuple[str, int]]:
        for text in (self._block.fields.get("saves", ""), self._block.fields.get("skills", "")):
            for found in _BONUS.finditer(text):
                ability = terms.find_ability(found[1])
                skill = terms.save_of(ability) if ability else exact(found[1], self._game.skill_attributes)
                if skill:
                    yield skill, int(found[2].replace(" ", ""))
                else:
                    self._doubts.append(Doubt(kind="unread", about=found[0]))
            if rest := _BONUS.sub("", text).strip(" ,;.-"):
                self._doubts.append(Doubt(kind="unread", about=rest))

    def _with_bonus(self, sheet: Sheet, skill: str, figure: int) -> Sheet:
        """As ranks where those come to it, so that the sheet reads as a hero's does."""
        game = self._game
        ability = next(each for each in terms.ABILITIES if game.skills and skill in game.skills.of[each])
        above, each = figure - game.bonus(sheet.attributes[ability]), stats.stat(game, sheet, "Proficiency")
        ranks = max(0, min(2, above // each))
        skills, points = sheet.skills | {skill: ranks}, sheet.skill_points | {skill: above - ranks * each}
        return sheet.but(
            skills={name: n for name, n in skills.items() if n},
            skill_points={name: n for name, n in points.items() if n},
        )

    def _with_initiative(self, sheet: Sheet) -> Sheet:
        text = self._block.fields.get("initiative", "")
        found = re.match(r"[-+]?[0-9]{1,2}\b", text)
        if text and not found:
            self._doubts.append(Doubt(kind="unread", about=f"Initiative {text}"))
        if not found or not (more := int(found[0]) - self._game.bonus(sheet.attributes["Dexterity"])):
            return sheet
        effect = Effect(modifies=(Modifier(of="Initiative", by=f"{more:+}"),), innate=True)
        return sheet.but(effects={"Initiative": effect})
