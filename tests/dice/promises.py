"""What must hold for any text at all. Hypothesis and the fuzzer both ask this."""

import re

from bot.dice import MAX_LENGTH, Mistake, parse
from bot.refusal import Refusal
from bot.rules.play.rolls import typed_roll
from bot.ui.frame import errors
from bot.ui.frame.layout import PLAIN_LIMIT
from bot.ui.frame.reply import TEXT_LIMIT
from bot.ui.frame.text import length
from bot.ui.play import rolls
from tests.loaded_dice import LoadedDice

NAMES = {"Brawn": 2, "Self-Control": 6, "Dodge": -1}


def hints_can_be_followed(hint, spellings):
    """Whatever is offered, and whatever is given as an example, is a roll."""
    for spelling in (*spellings, *re.findall(r"as in (.+?)\.(?: |$)", hint.partition("“")[0])):
        assert parse(spelling, lambda: NAMES).terms, (hint, spelling)


def keeps_its_promises(typed):
    try:
        roll = typed_roll(typed, lambda: NAMES).thrown(LoadedDice())
    except Refusal as refusal:
        assert length(errors.show_refusal(refusal).text) <= PLAIN_LIMIT
        assert not isinstance(refusal, Mistake) or 0 <= refusal.at <= len(refusal.text)
        hints_can_be_followed(str(refusal), getattr(refusal, "meant", ()))
        return
    for hint in (*roll.notes, *roll.expression.hints):
        hints_can_be_followed(hint, re.findall("“(.*?)”", hint))
    text = rolls.show_unsaved(roll, "*" * 64).text
    assert length(text) <= TEXT_LIMIT
    assert all(f"**{total}**" in text for total in roll.totals)
    assert type(roll).model_validate_json(roll.model_dump_json()).totals == roll.totals

    first = roll.expression
    if len(first.text) <= MAX_LENGTH:  # the echo is spaced out, which can take it past the limit
        again = parse(first.text, lambda: NAMES)
        assert meaning(again) == meaning(first)


def meaning(expression):
    return [(each.text, each.tree, each.terms, each.repeats, each.target) for each in expression.each]
