"""One action's prose, in the wording of 2014 or of 2024, as an `Action`. Whatever the prose has besides is
named in the action's note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.readers.monsters import terms
from bot.readers.monsters._reach import with_reach
from bot.readers.monsters.terms import ABILITY, CONDITION, DAMAGE_TYPE, DICE
from bot.rules import limits
from bot.rules.sheets.kit import HALF, Action, DamagePart, Modifier, Save

ATTACK = re.compile(
    r"(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack(?: Roll)?:? ?([-+] ?[0-9]{1,2})\b", re.I
)
_HIT = re.compile(r"\bHit\b:? ?|\b(?:hit|HIT): ?")
_DAMAGE = re.compile(
    rf"(?<![\w(])(?:(?P<mean>[0-9]{{1,4}}) ?\( ?(?P<dice>{DICE}) ?\)|(?P<bare>{DICE}|[0-9]{{1,4}}))"
    rf"(?: (?P<type>{DAMAGE_TYPE})(?P<choice> or (?:{DAMAGE_TYPE}))?)? damage",
    re.I,
)
_ABILITY = f"{ABILITY}|Str|Dex|Con|Int|Wis|Cha"
_SAVE = re.compile(
    rf"DC ?(?P<dc>[0-9]{{1,2}}) (?P<of>{_ABILITY})(?P<choice> or (?:{_ABILITY}))? sav(?:ing throw|e)"
    rf"|(?P<new_of>{_ABILITY}) Saving Throw:? DC ?(?P<new_dc>[0-9]{{1,2}})\b",
    re.I,
)
_ON_FAILURE = re.compile(r"On a fail|(?:First )?Failure\b(?! or)|A creature that fails|If the save fails,")
_HALVED = re.compile(r"half as much|half (?:the )?(?:\w+ )?damage", re.I)
_LAID = re.compile(
    rf"\b(?:be|becomes?|is|falls?|knocked|has the|have the)(?: also| magically| knocked)* ({CONDITION})\b",
    re.I,
)
_REPEATED = re.compile(
    r"repeats? the sav[^.]{0,30}at the end of each of its turns|end of each of its turns[^.]{0,30}repeats the"
)
_UNTIL = re.compile(r"until the (start|end) of (its|[\w' -]{1,40}) next turn")
_RECURRING = re.compile(r" (?:at the (?:start|end) of|for every|every|each time)")
_ADDED = re.compile(r"(?:plus|and)(?: takes?)? $")
_BY_SIZE = re.compile(r"If the target is an? (?:\w+ or smaller )?creature, it ")
_NOT_LAID = re.compile(r"(?:unless|until|if) the \w+(?: \w+)? is incapacitated|immunity to being [^.]*")
_HEALING = re.compile(rf"regains ([0-9]{{1,4}}) \(({DICE})\) hit points", re.I)
_PARRY = re.compile(r"adds ([0-9]) to its AC")
_VARIANTS = {
    "two hands": "two hands", "at range": "ranged", "half of its hit points": "half HP",
    "Bloodied": "half HP", "enlarged": "enlarged",
}  # fmt: skip
# What is common among the things that the bot leaves alone, and a few words for each.
_LEFT_TO_THE_TABLE = {
    r"escape DC ([0-9]{1,2})": r"escaping, at difficulty \1",
    r"If [^.,]{1,30} or smaller|if it is a \w+ or smaller": "the limit on size",
    r"(?i)hit point maximum": "the lowered HP maximum",
    r"\b(?:pushed|pulled|flung|thrown)\b": "the forced movement",
    r"\bswallow|\bengulf": "being swallowed",
    r"\bdisease": "the disease",
    r"\bcursed\b": "the curse",
    r"by 5 or more|5 or lower": "a bad failure",
    r"immune to [^.]{1,70} 24 hours": "a day's immunity after a success",
    r"other than an? ": "who is exempt",
    r"\battaches\b": "clinging on",
    rf"(?:{CONDITION}) for ([0-9]{{1,2}} (?:hour|day)s?)": r"its end, in \1",
    r"can then fly": "the flight afterwards",
}
_PLAIN_WORDS = """a also an and as at be become becomes being by can condition creature damage dc each effect
end ending fail failed failure fall falls for half has hit if in is it its itself knocked magic magically make
melee minute minutes much must next of on one only or plus repeat repeats s save saving start succeed success
successful take takes taking target the this throw turn turns until against"""
_UNDERSTOOD = {*_PLAIN_WORDS.split(), *terms.CONDITIONS, *terms.DAMAGE_TYPES}
_UNDERSTOOD |= {ability.lower() for ability in terms.ABILITIES}


class Read(NamedTuple):
    """What one passage comes to."""

    action: Action
    variants: dict[str, Action]  # with other damage, by a word for when
    mismatches: list[str]  # each printed average that is not that of its dice


def read_action(prose: str, owner: str, *, magical: bool = False) -> Read:
    """`owner` is the monster's name, and `magical` is for one whose weapons are."""
    summed = re.sub(
        r"(?<=[0-9]) plus (?=[0-9]+d[0-9][^().]*\))", " + ", " ".join(prose.split())
    )  # in brackets
    return _Reader(summed, owner, magical).read()


def with_note(action: Action, *parts: str | None) -> Action:
    """With more that is left to the table."""
    note = "; ".join(dict.fromkeys(filter(None, [action.note, *parts])))
    return action.but(note=(note if len(note) <= limits.REASON else f"{note[: limits.REASON - 1]}…") or None)


def is_worked_out(action: Action) -> bool:
    """Whether the bot does more with it than count its uses."""
    return bool(action.is_resisted or action.heals or action.steps or action.leaves_effect)


def mean_damage(action: Action) -> int:
    """Of one hit."""
    return sum(terms.average(part.amount) for part in action.damage or ())


class _Reader:
    def __init__(self, prose: str, owner: str, magical: bool) -> None:
        self._prose, self._owner, self._attack = prose, owner, ATTACK.search(prose)
        is_spell = self._attack and "spell" in self._attack[0].lower()
        self._magical = bool(self._attack and (magical or is_spell)) or None
        self._taken: list[re.Match[str]] = []  # the damage that is accounted for
        self._conditions: set[str] = set()
        self._notes: list[str] = []
        self._variants: dict[str, DamagePart] = {}
        self._spans = list(self._sentence_spans())

    def _sentence_spans(self) -> Iterator[tuple[int, int]]:
        start = 0
        for sentence in terms.sentences_of(self._prose):
            yield start, start + len(sentence)
            start += len(sentence) + 1

    def _end_of(self, at: int, more: int = 0) -> int:
        """Where the sentence at a place ends, or the one that is so many `more` on."""
        ends = [end for _, end in self._spans if end >= at] or [len(self._prose)]
        return ends[min(more, len(ends) - 1)]

    def read(self) -> Read:
        save = _SAVE.search(self._prose)
        if self._attack:
            action, start = self._read_attack(self._attack, save)
        elif save and not re.search(r"makes one \w+ attack", self._prose[: save.start()]):
            action, start = self._with_save(Action(), save), save.start()
            start = self._end_of(start) if save["new_dc"] else start  # the rest of it says who saves
        elif healing := _HEALING.search(self._prose):
            is_own = "target" not in self._prose
            action, start = Action(heals=terms.formula(healing[2]), on_self=is_own or None), healing.end()
        elif parry := _PARRY.search(self._prose):
            guard = (Modifier(of=terms.ARMOR_CLASS, by=f"+{parry[1]}"),)
            note = "an attack that was rolled already"
            return Read(Action(modifies=guard, ends="next-roll", on_self=True, note=note), {}, [])
        else:
            return Read(Action(note=terms.ALL_OF_IT), {}, [])
        action = with_note(with_reach(action, self._prose), *self._notes, *self._left_over(start))
        variants = {
            when: action.but(damage=(part, *(action.damage or ())[1:]))
            for when, part in self._variants.items()
        }
        wrong = [m[0] for m in self._taken if m["dice"] and terms.average(m["dice"]) != int(m["mean"])]
        return Read(action, variants, wrong)

    def _part(self, found: re.Match[str]) -> DamagePart:
        self._taken.append(found)
        if found["choice"]:
            self._notes.append(f"{found['choice'].removeprefix(' or ').lower()} damage instead, by choice")
        kind = found["type"] and found["type"].lower()
        return DamagePart(
            amount=terms.formula(found["dice"] or found["bare"]), type=kind, magical=self._magical
        )

    def _damage_in(self, start: int, end: int) -> list[DamagePart]:
        """The first damage, and all that is added to it without an “if”."""
        parts: list[DamagePart] = []
        found = list(_DAMAGE.finditer(self._prose, start, end))
        for each, following in zip(found, [*found[1:], None], strict=False):
            after = self._prose[each.end() : following.start() if following else end]
            if _RECURRING.match(after):
                continue
            if not parts or (_ADDED.search(self._prose, start, each.start()) and not after.startswith(" if")):
                parts.append(self._part(each))
            elif self._attack and (when := next((v for k, v in _VARIANTS.items() if k in after), None)):
                self._variants[when] = self._part(each)
        return parts

    def _read_attack(self, attack: re.Match[str], save: re.Match[str] | None) -> tuple[Action, int]:
        action = Action(hit=terms.formula(attack[1]))
        if not (hit := _HIT.search(self._prose, attack.end())):
            return with_note(action, "what a hit does"), attack.end()
        if re.search(r"\([^)]*(?:to hit|with|if)", self._prose[attack.end() : hit.start()]):
            self._notes.append("its other bonus")
        start, end = hit.end(), self._end_of(hit.end())
        if save and not start <= save.start() < self._end_of(start, 2 if save["new_dc"] else 1):
            save = None  # one that comes so late is for some other moment
        action = action.but(
            damage=tuple(self._damage_in(start, min(end, save.start() if save else end))) or None
        )
        if save:
            return self._with_save(action, save), start
        return self._with_condition_of_a_hit(action, start), start

    def _with_condition_of_a_hit(self, action: Action, start: int) -> Action:
        for sentence in terms.sentences_of(self._prose[start : self._end_of(start, 1)]):
            if not (laid := _LAID.search(sentence)):
                continue
            if laid[1].lower() == "grappled" and "escape DC" in sentence:
                self._conditions.add("grappled")
                holds = re.search(r"(?:is|and|has the) restrained", self._prose, re.I)
                return self._with_condition(action, "restrained" if holds else "grappled", "")
            if not re.search(r"\b(?:if|while|until this)\b", _BY_SIZE.sub("", sentence), re.I):
                return self._with_condition(action, laid[1], sentence)
        return action

    def _with_save(self, action: Action, save: re.Match[str]) -> Action:
        ability = terms.find_ability(save["of"] or save["new_of"]) or ""
        action = action.but(save=Save(check=terms.save_of(ability), difficulty=save["dc"] or save["new_dc"]))
        if save["choice"]:
            self._notes.append(f"a save with {save['choice'].removeprefix(' or ')} instead")
        start, end = save.end(), self._end_of(save.end())
        failure = _ON_FAILURE.search(self._prose, start)
        if failure and (save["new_dc"] or not re.search(r"\b(?:or|taking)\b", self._prose[start:end])):
            start, end = failure.start(), self._end_of(failure.end())
        parts, is_halved = self._damage_in(start, end), bool(_HALVED.search(self._prose, save.end()))
        if parts and self._attack:
            spared = [part.but(saved=HALF if is_halved else "none") for part in parts]
            action = action.but(damage=(*(action.damage or ()), *spared))
        elif parts:
            action = action.but(damage=tuple(parts), saved=HALF if is_halved else None)
        if not (laid := _LAID.search(self._prose, start, end)):
            return action
        action = self._with_condition(action, laid[1], self._prose[laid.end() : end])
        return action.but(ends="save") if _REPEATED.search(self._prose) and not action.ends else action

    def _with_condition(self, action: Action, condition: str, rest: str) -> Action:
        self._conditions.add(condition.lower())
        action = action.but(effect=condition.title(), rounds=terms.rounds_in(rest))
        if not (until := _UNTIL.search(rest)):
            return action
        is_bearers = until[2] in ("its", "the target's", "the creature's")
        if is_bearers != (until[1] == "end"):
            self._notes.append("the exact moment that it ends")
        return action.but(rounds=1) if is_bearers else action.but(ends="my-next-turn")

    def _left_over(self, start: int) -> list[str]:
        """A few words for each thing that was not read. Any unknown word after `start` is such a thing."""
        rest, taken = self._prose[start:], {each.start() for each in self._taken}
        notes = [
            f"{terms.formula(each['dice'] or each['bare'])} {(each['type'] or 'more').lower()} damage"
            for each in _DAMAGE.finditer(self._prose)
            if each.start() not in taken
        ]
        named = dict.fromkeys(re.findall(rf"\b(?:{CONDITION})\b", _NOT_LAID.sub("", rest.lower())))
        notes += [each.title() for each in named if each not in self._conditions]
        notes += [m.expand(note) for sign, note in _LEFT_TO_THE_TABLE.items() if (m := re.search(sign, rest))]
        if self._variants:
            rest = re.sub(r"(?:if (?:used|wielded|the swarm)|at range|while enlarged)[^,.]*", "", rest)
        words = set(re.findall("[a-z]+", _DAMAGE.sub("", rest).lower()))
        is_more = words - _UNDERSTOOD - set(re.findall("[a-z]+", self._owner.lower()))
        has_dice = re.search(DICE, _DAMAGE.sub("", rest))
        return notes + ["its further effects"] * bool(has_dice or (is_more and not notes))
