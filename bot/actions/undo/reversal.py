"""What undoing or redoing an entry does to each sheet, and what may be in its way."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from bot.actions.core.changes import DONE_AS_GM, KILLED, ROLLED_DICE, USED_FATE
from bot.actions.core.table import Table
from bot.actions.undo import replays
from bot.actions.undo.replays import Replay
from bot.language import game_term, joined, retell, sentences, tr
from bot.refusal import Refusal
from bot.rules.game import Game, Words
from bot.rules.sheets import abilities, creation
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.validity import describe_fault, number_faults, sheet_faults
from bot.rules.undo import replay
from bot.rules.undo.ledger import HP_NOW, Difference, fields_changed_since, makes, sections
from bot.rules.undo.replay import Step
from bot.store import ledger
from bot.store.ledger import Entry

_SPENT = "expoints.spent"
_SPENDABLE = {"fate", "bonuses_waiting", "pools", "items"}


def label(entry: Entry) -> str:
    """An entry as a refusal names it, in quotes. Its number is for a GM's `/undo entry` alone."""
    return joined("", ["“", retell(entry.what), "”"])


def describe_obstacle(entry: Entry) -> str:
    """A sentence on a later entry that has to be undone first."""
    return tr(
        "In the way is {entry}: a GM can undo that first with /undo entry:{number}.",
        entry=label(entry),
        number=entry.number,
    )


@contextmanager
def explaining(entry: Entry, redoing: bool) -> Iterator[None]:
    """Says which entry a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        named = label(entry)
        lead = (
            tr("I can't redo {entry}.", entry=named) if redoing else tr("I can't undo {entry}.", entry=named)
        )
        raise Refusal(sentences(lead, refusal.sentence)) from None


def steps_if(
    table: Table, character_id: int, entry: Entry, stands: bool, linked: Collection[int] = ()
) -> list[Step]:
    """A character's steps from `entry` on, as they would be if it stood, or did not, with those `linked`."""
    steps = replays.steps_since(table, character_id, entry.number)
    return [
        step._replace(stands=stands) if step.number in (entry.number, *linked) else step for step in steps
    ]


def work_out_differences(
    table: Table, entry: Entry, redoing: bool, touched: list[int], linked: Collection[int] = ()
) -> dict[int, Difference]:
    """By character. `linked` are later entries that go with it. Refuses if any result would be illegal."""

    def for_one(table: Table, character_id: int) -> Difference:
        return _difference(table, character_id, entry, redoing, linked)

    return replays.work_out_each(table, ("undo", entry.number, *linked), touched, for_one)


def _difference(
    table: Table, character_id: int, entry: Entry, redoing: bool, linked: Collection[int]
) -> Difference:
    steps, numbers = steps_if(table, character_id, entry, redoing, linked), {entry.number, *linked}
    step, *others = (each for each in steps if each.number in numbers)
    for other in others:
        step = step._replace(fields=other.fields | step.fields, asked={**other.asked, **step.asked})
    later = [each for each in steps if each.number > entry.number and each.stands and each.kind != "undo"]
    later = [each for each in later if each.number not in numbers]
    result = replays.replay_steps(table, character_id, steps, replay.sections_affected(step))
    before, after = result.before, result.after
    if makes(step.fields) and step.kind != "restore" and not redoing:
        _require_unused(table, result, step, later)
    if not (before or after or makes(step.fields)) and replays.game_of(steps) in table.game_ids():
        restored = replays.replay_as_restored(table, character_id, steps)  # which must stay possible
        assert restored.after
        _require_enough(table, restored.after, restored.change, later)
    if before and after and not makes(step.fields):
        game = table.game(after.game)
        if step.building and before.creation.finished:  # finishing settled the points that the step drew on
            finishing = [each for each in later if "creation.finished" in each.fields]
            _refuse(table, tr("{name} is no longer in creation.", name=before.name), finishing)
        if leaning := [each for each in later if replay.depends_on(game, before, step, each)]:
            _refuse(table, tr("{name} has been built on since.", name=before.name), leaning)
        if after.succeeded and not after.retired:
            raise Refusal(
                tr("{name} is back in play, and so has no successor. Use /sheet retire.", name=after.name)
            )
        _require_enough(table, after, result.change, later)
        _require_legal(table, game, before, after, later)
    return result.change


def _refuse(table: Table, problem: str, obstacles: Iterable[Step]) -> NoReturn:
    obstacle = ledger.get(table.scope, max((step.number for step in obstacles), default=0))
    raise Refusal(sentences(problem, obstacle and describe_obstacle(obstacle)))


def _require_unused(table: Table, result: Replay, making: Step, later: list[Step]) -> None:
    """Later changes need a character to be made to."""
    changing = [step for step in later if step.fields]
    if changing and fields_changed_since(result.before, making.fields):
        _refuse(table, tr("{name} has changed since.", name=making.fields["name"][1]), changing)


def _amount(value: Any) -> Any:
    return value.get("current", 0) if isinstance(value, dict) else value or 0


def _require_enough(table: Table, after: Sheet, change: Difference, later: list[Step]) -> None:
    """The usual obstacle: what the entry gave has been spent."""
    spendable = [path for path in change if sections([path]) <= _SPENDABLE and path != HP_NOW]
    short = {path: -_amount(change[path][1]) for path in spendable}
    for path, lack in (short | {_SPENT: -after.expoints.available}).items():
        if lack > 0:
            moves = [(step, *map(_amount, step.fields[path])) for step in later if path in step.fields]
            spending = [step for step, old, new in moves if (new > old) == (path == _SPENT)]
            what = _what_is_spent(table.game(after.game).words, path)
            problem = tr(
                "That would leave {name} {lack:,} {what} short.", name=after.name, lack=lack, what=what
            )
            _refuse(table, problem, spending)


def _what_is_spent(words: Words, path: str) -> str:
    section, _, name = path.partition(".")
    if section == "pools":
        return words.pool(name)
    nouns = {
        _SPENT: game_term(words.expoints),
        "fate": game_term(words.fate),
        "bonuses_waiting": tr("waiting bonus"),
    }
    return nouns.get(path, name)


def _require_legal(table: Table, game: Game, before: Sheet, after: Sheet, later: list[Step]) -> None:
    for fault in (number_faults if after.left_out else sheet_faults)(game, after):
        section = sections([fault[0]])
        _refuse(
            table, describe_fault(after, fault), (step for step in later if section & sections(step.fields))
        )
    if after.left_out:
        return
    chosen = [step for step in later if sections(step.fields) & {"attributes", "skills", "abilities"}]
    for problem in sorted(abilities.unsupported(game, after) - abilities.unsupported(game, before)):
        _refuse(table, problem, chosen)
    if not (before.creation.finished or after.creation.finished):
        try:
            creation.require_legal(game, before, after)
        except Refusal as refusal:
            _refuse(table, refusal.sentence, chosen)


def why_gm_only(entry: Entry) -> str:
    """A sentence for each cause that any release has stored. Empty for any other, such as a topic's own."""
    named = label(entry)
    causes = {
        ROLLED_DICE: tr("Dice were rolled in {entry}.", entry=named),
        USED_FATE: tr("{Fate} was used in {entry}.", entry=named),
        KILLED: tr("A character died in {entry}.", entry=named),
        DONE_AS_GM: tr("{entry} was done as a GM.", entry=named),
        "retired a character": tr("A character retired in {entry}.", entry=named),
        "began a new round": tr("A new round began with {entry}.", entry=named),
    }
    return causes.get(entry.gm_only or "", "")
