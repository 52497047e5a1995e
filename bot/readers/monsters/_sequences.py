"""Actions that are made of others: Multiattack, and a legendary action that repeats an attack."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from bot.readers.monsters import terms
from bot.readers.monsters.prose import mean_damage, with_note
from bot.readers.monsters.terms import COUNT
from bot.rules import limits
from bot.rules.sheets.kit import Action, Repeat

_NUMBER = f"{COUNT}|[1-9]"
_TOTAL = re.compile(rf"\bmakes? (?:either )?({_NUMBER}) (?:melee |ranged |weapon )?attacks\b")
_LIMITED = re.compile("only one of which can be (.*)")
_OTHER_CHOICES = re.compile(r"\b(?:or|if|alternatively|replace|in place of|instead|which|can't|different)\b")


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else terms.COUNTS.index(word) + 1


def _spelled(name: str) -> str:
    """A pattern for a name, in the singular or the plural."""
    return rf"\b{re.escape(name.lower().removesuffix('s'))}(?:e?s)?\b"


def _named_in(text: str, names: list[str]) -> list[str]:
    return [name for name in names if re.search(_spelled(name), text)]


def _counted(text: str, attacks: list[str]) -> Counter[str]:
    """“two with its claws”, “two claw attacks” and “one to constrict”, in their order."""
    found: dict[int, tuple[str, int]] = {}
    ways = [(name.split()[-1], name) for name in attacks]  # a Tail Stinger is also “its stinger”
    for words, name in ways + [
        (name, name) for name in sorted(attacks, key=len)
    ]:  # Tail Spike wins over Tail
        link = r"(?:(?:melee |ranged )?(?:attacks? )?(?:with|to) (?:its |his |her |their )?)?"
        for each in re.finditer(rf"\b({_NUMBER}) {link}{_spelled(words)}", text):
            found[each.start()] = name, _count(each[1])
    steps = Counter[str]()
    for _, (name, times) in sorted(found.items()):
        steps[name] += times
    return steps


def _choices(sentences: list[str], attacks: list[str]) -> Iterator[Counter[str]]:
    """The ways to take the action. `attacks` has the hardest first."""
    for sentence in sentences:
        total = _TOTAL.search(sentence)
        ways = [_counted(part, attacks) for part in re.split(r"\bor\b", sentence)]
        yield from (way for way in ways if way and (not total or way.total() >= _count(total[1])))
        if not total:
            continue
        times = _count(total[1])
        if (limited := _LIMITED.search(sentence)) and (once := _named_in(limited[1], attacks)[:1]):
            others = [name for name in attacks if name not in once]
            yield Counter(once + others[:1] * (times - 1))
        elif "different" in sentence:
            yield Counter(attacks[:times])
        elif any(ways):
            yield max(ways, key=Counter.total)
        else:
            yield Counter((_named_in(sentence, attacks) or attacks)[:1] * times)


def read_multiattack(
    prose: str, actions: Mapping[str, Action], ranged: set[str], heads: str | None
) -> Action:
    """The first way to take it, as steps. Where the attacks are not named, they are the hardest in melee."""
    text = prose.lower().replace("as many", heads or "as many")
    attacks = [name for name, each in actions.items() if each.hit and not (each.uses or each.cost)]
    attacks = [name for name in attacks if "(" not in name]  # those are other ways to make the same attack
    attacks.sort(key=lambda name: (name in ranged, -mean_damage(actions[name])))
    sentences = [each for each in text.split(". ") if re.search(r"\bmakes?\b", each)]
    steps = next((way for way in _choices(sentences, attacks) if 0 < way.total() <= limits.STEPS), None)
    if not steps:
        return Action(note=terms.ALL_OF_IT)
    total = _TOTAL.search(text)
    besides = _named_in(text, [name for name in actions if name not in attacks])
    return with_note(
        Action(steps=tuple(Repeat(name=name, times=times) for name, times in steps.items())),
        *(f"using {name}" for name in besides),
        "other choices of attack" if _OTHER_CHOICES.search(text) or not _named_in(text, attacks) else None,
        "the number of attacks"
        if "as many" in prose or (total and _count(total[1]) > steps.total())
        else None,
    )


def read_repeat(prose: str, actions: Mapping[str, Action]) -> Action | None:
    """“The dragon makes a tail attack”, or “uses its Fling”. None for anything else."""
    text, found = prose.lower(), {}
    lead = r"(?:makes (?:an?|one) (?:attack with its )?|uses (?:its )?)"
    for name in sorted(actions, key=len):
        if not actions[name].steps and (each := re.search(lead + _spelled(name), text)):
            found[each.start()] = name
    if not found:
        return None
    is_all = len(terms.sentences_of(prose)) == 1 and not re.search(r"\b(?:or|and)\b", text)
    return Action(
        steps=(Repeat(name=found[min(found)]),), note=None if is_all else "the rest of what it does"
    )
