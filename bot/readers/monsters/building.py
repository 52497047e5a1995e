"""From a stat block to a creature, whatever the block was read from."""

import re
from textwrap import shorten

from bot.language import sentences, tr, tr_plural
from bot.names import exact, quoted, tidy
from bot.readers.monsters import _casting, _sequences, prose, terms
from bot.readers.monsters._defences import read_defences
from bot.readers.monsters._figures import Figures, challenge_of
from bot.readers.monsters.block import Block, Doubt, Field, Passage, Reading
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import creatures
from bot.rules.game import HP, Game
from bot.rules.game.modifiers import EVASION
from bot.rules.library.entries import Creature
from bot.rules.sheets.kit import Action, Effect, Modifier, Uses
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.validity import check_sheet

LEGENDARY = "Legendary Actions"  # the action whose uses the others share
_USUAL_LEGENDARY = 3
_LONGEST_PASSAGE = 6_000
_FACTS: dict[Field, str] = {"speed": "Speed", "senses": "Senses", "languages": "Languages", "gear": "Gear"}
_LIMIT = re.compile(
    r"Recharge (?P<face>[1-6])(?: ?- ?6)?|(?P<daily>[1-9][0-9]?) ?/ ?Day(?: each)?"
    r"|Costs (?P<cost>[1-9]) Actions|Recharges? after a (?P<rest>Short or Long|Long|Short) Rest",
    re.I,
)


def build(game: Game, block: Block, *, with_prose: bool = True) -> Reading:
    """The creature of a block, or a refusal that names it. Without prose, it is names and figures."""
    try:
        if len(block.passages) > limits.ACTIONS:
            most = limits.ACTIONS
            raise Refusal(
                tr_plural("The limit is {count} trait.", "The limit is {count} traits and actions.", most)
            )
        for text in (f"{each.title} {each.prose}" for each in block.passages):
            _require_within(text, _LONGEST_PASSAGE)
        for text in block.fields.values():
            _require_within(text, limits.TEXT)
        return _Builder(game, block, with_prose).build()
    except Refusal as refusal:
        raise Refusal(
            sentences(tr("I can't use the creature {name}.", name=quoted(block.name)), refusal.sentence)
        ) from None


def _require_within(text: str, most: int) -> None:
    if len(text) > most:
        raise Refusal(tr("{name} has over {most:,} characters.", name=quoted(text), most=most))


def _name_of(passage: Passage) -> str:
    return tidy(passage.title.partition("(")[0])[: limits.NAME - 16].strip() or passage.section.title()


def _uses_of(game: Game, passage: Passage) -> Uses | None:
    for limit in _LIMIT.finditer(passage.title):
        if limit["face"]:
            return Uses(times=1, recharge=int(limit["face"]))
        if limit["daily"]:
            return Uses(times=int(limit["daily"]))
        if limit["rest"]:
            return Uses(
                times=1, per="short" if "short" in limit["rest"].lower() and "short" in game.rests else None
            )
    return None


def _is_casting(passage: Passage) -> bool:
    return "spellcasting" in passage.title.lower() and passage.section != "legendary"


class _Builder:
    def __init__(self, game: Game, block: Block, with_prose: bool) -> None:
        self._game, self._block, self._with_prose = game, block, with_prose
        self._doubts, self._unapplied = list(block.doubts), list[str]()
        self._effects = read_defences(block, self._unapplied)
        self._actions: dict[str, Action] = {}
        self._ranged: set[str] = set()
        self._shared: str | None = None  # the action whose options are being read, as with Breath Weapons
        self._all_prose = " ".join(each.prose for each in block.passages)

    def build(self) -> Reading:
        game, block = self._game, self._block
        sheet = Figures(game, block, self._doubts).sheet()
        sheet = self._with_passages(sheet)
        facts = tuple(
            f"{label} {block.fields[key]}" for key, label in _FACTS.items() if block.fields.get(key)
        )
        sort, unapplied = block.fields.get("sort", ""), tuple(dict.fromkeys(self._unapplied))
        if "Notes" in game.story_fields and (notes := " · ".join(filter(None, [sort, *facts, *unapplied]))):
            sheet = sheet.but(story={"Notes": shorten(notes, limits.TEXT, placeholder="…")})
        passages = (". ".join(filter(None, [each.title, each.prose])) for each in block.passages)
        creature = Creature(
            sheet=check_sheet(game, creatures.unhurt(game, sheet)),
            sort=sort,
            challenge=challenge_of(block),
            facts=facts,
            unapplied=unapplied,
            text="\n".join(passages) if self._with_prose else "",
        )
        doubts = [*self._doubts, *(Doubt(kind="unapplied", about=name) for name in unapplied)]
        return Reading(creature, tuple(dict.fromkeys(doubts)))

    def _with_passages(self, sheet: Sheet) -> Sheet:
        """What is made of other actions is read after them."""
        titled = [each for each in self._block.passages if each.title and not _is_casting(each)]
        multiple = [each for each in titled if each.title.lower().startswith("multiattack")]
        for passage in sorted(titled, key=lambda each: (each.section == "legendary", each in multiple)):
            if passage in multiple:
                heads = re.search(rf"has ({terms.COUNT}) heads", self._all_prose)
                action = _sequences.read_multiattack(
                    passage.prose, self._actions, self._ranged, heads and heads[1]
                )
                self._add(passage, action)
            elif passage.section == "trait":
                self._read_trait(passage)
            elif passage.section == "legendary":
                self._read_legendary(passage)
            else:
                self._read_action(passage)
        self._doubts += [
            Doubt(kind="unread", about=each.prose)
            for each in self._block.passages
            if not each.title and each.section != "legendary"
        ]
        # The tracker takes the first attack that can be made at will as the usual one.
        ranked = sorted(self._actions.items(), key=lambda pair: self._rank(*pair))
        sheet = sheet.but(actions=dict(ranked), effects=sheet.effects | self._effects)
        for passage in filter(_is_casting, self._block.passages):
            before, text = len(sheet.actions), " ".join(passage.prose.split())
            sheet = _casting.with_casting(
                self._game, sheet, text, _uses_of(self._game, passage), self._doubts
            )
            self._unapplied += [_name_of(passage)] * (len(sheet.actions) == before)
        return sheet

    def _rank(self, name: str, action: Action) -> tuple[int, bool, int]:
        if action.steps and not action.cost:
            return 0, False, 0
        if not action.hit:
            return 3, False, 0
        return 2 if "(" in name else 1, name in self._ranged, -prose.mean_damage(action)

    def _add(self, passage: Passage, action: Action) -> str:
        name = _name_of(passage)
        if exact(name, self._actions):
            name = f"{name} ({passage.section})"
        if exact(name, self._actions):
            name = f"{_name_of(passage)} ({len(self._actions)})"
        remark = _LIMIT.sub("", passage.title.partition("(")[2]).strip(" (),;")
        if not prose.is_worked_out(action) and action.note == terms.ALL_OF_IT:
            self._unapplied.append(name)
        elif (action := prose.with_note(action, remark.lower())).note:
            self._doubts.append(Doubt(kind="partly", about=f"{name} ({action.note})"))
        text = shorten(passage.prose, limits.TEXT, placeholder="…") if self._with_prose else None
        self._actions[name] = action.but(uses=_uses_of(self._game, passage), text=text or None)
        return name

    def _read(self, passage: Passage) -> prose.Read:
        is_magical = "attacks are magical" in self._all_prose
        read = prose.read_action(passage.prose, self._block.name, magical=is_magical)
        self._doubts += [
            Doubt(kind="mismatch", about=f"{_name_of(passage)}: {each}") for each in read.mismatches
        ]
        return read

    def _read_action(self, passage: Passage) -> None:
        read, words = self._read(passage), _name_of(passage).split()
        action, has_uses = read.action, _uses_of(self._game, passage)
        if self._shared and not has_uses and not action.hit and words[-1] in self._shared.split():
            action = action.but(cost={self._shared: 1})
            self._unapplied = [each for each in self._unapplied if each != self._shared]
            self._actions[self._shared] = self._actions[self._shared].but(note=None)
        else:
            self._shared = None
        if passage.section == "lair" and prose.is_worked_out(action):
            action = prose.with_note(action, "when it happens")
        name = self._add(passage, action)
        if has_uses and not prose.is_worked_out(action):
            self._shared = name
        if passage.prose.lstrip().lower().startswith("ranged"):
            self._ranged.add(name)
        for when, variant in read.variants.items():
            self._actions[f"{_name_of(passage)} ({when})"] = variant.but(cost={name: 1} if has_uses else None)

    def _read_legendary(self, passage: Passage) -> None:
        if LEGENDARY not in self._actions:
            count = re.search(r"take ([1-9]) legendary actions|Action Uses:? ([1-9])", self._all_prose)
            times = int(count[1] or count[2]) if count else _USUAL_LEGENDARY
            self._actions[LEGENDARY] = Action(uses=Uses(times=times, recharge=1))
        action = self._read(passage).action
        if not prose.is_worked_out(action):
            action = _sequences.read_repeat(passage.prose, self._actions) or action
        price = next((int(each["cost"]) for each in _LIMIT.finditer(passage.title) if each["cost"]), 1)
        self._add(passage, action.but(cost={LEGENDARY: price}))

    def _read_trait(self, passage: Passage) -> None:
        name, text = _name_of(passage), passage.prose
        regained = re.search(r"regains ([0-9]{1,3}) hit points at the start", text, re.I)
        if name == "Regeneration" and regained:
            self._effects[name] = Effect(each_turn=(Modifier(of=HP, by=f"+{regained[1]}"),), innate=True)
            kinds = dict.fromkeys(re.findall(terms.DAMAGE_TYPE, text.lower()))
            self._unapplied.append(f"{name} (what stops it{': ' * bool(kinds)}{', '.join(kinds)})")
        elif name == "Evasion":
            self._effects[name] = Effect(modifies=(Modifier(of="Dexterity Save", by=EVASION),), innate=True)
        elif name == "Legendary Resistance":
            self._add(passage, Action(on_self=True, passes_save=True))
        elif "attacks are magical" in text or "included in the attack" in text:
            return
        elif (action := self._read(passage).action).hit or action.damage or action.effect:
            self._add(passage, prose.with_note(action, "when it happens"))
        elif self._with_prose or _uses_of(self._game, passage):
            self._add(passage, Action(note=terms.ALL_OF_IT))
        else:
            self._unapplied.append(name)
