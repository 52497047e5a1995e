"""Starting, joining, leaving and ending a fight, as entries that can be undone."""

from collections.abc import Collection, Iterable
from typing import Any

from bot.actions.core.changes import Edit, EntryNote, record
from bot.actions.core.table import Table
from bot.actions.pace import deadlines
from bot.actions.undo.kinds import Reversal, reverses
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.value import Value
from bot.store import characters, initiative, ledger, servers
from bot.store.initiative import Enlistment, Fight
from bot.store.ledger import Entry

KIND = "fight"


class LineUp(Value):
    """The fighters who came or went in one entry."""

    channel_id: int
    fight: Fight
    fighters: tuple[Enlistment, ...]
    is_whole: bool  # whether the fight itself came or went with them


def take_stock(table: Table, fight: Fight, character_ids: Collection[int] | None = None) -> LineUp:
    """Some of this channel's fighters as they are now, or with no ids the whole fight."""
    found = initiative.enlistments(table.scope, fight.id)
    fighters = tuple(
        each for each in found if character_ids is None or each.place.character_id in character_ids
    )
    return LineUp(
        channel_id=table.caller.channel_id, fight=fight, fighters=fighters, is_whole=character_ids is None
    )


def record_coming(table: Table, why: EntryNote, line_up: LineUp) -> None:
    """Writes down that these have joined, or that their fight has begun."""
    record(table, why._replace(kind=KIND), [], {_path(line_up): (None, line_up.model_dump(mode="json"))})


def record_going(table: Table, why: EntryNote, line_up: LineUp, edits: Iterable[Edit]) -> None:
    """Takes these out of their fight, or ends it, with what that does to their sheets."""
    record(table, why._replace(kind=KIND), edits, {_path(line_up): (line_up.model_dump(mode="json"), None)})
    _take_away(table, line_up)


def _path(line_up: LineUp) -> str:
    return f"fight.{line_up.fight.id}"


def _take_away(table: Table, line_up: LineUp) -> None:
    if line_up.is_whole:
        deadlines.stop(table, line_up.fight.id)
        initiative.end(table.scope, line_up.fight.id)
    for each in () if line_up.is_whole else line_up.fighters:
        initiative.leave(table.scope, line_up.fight.id, each.place.character_id)


def of_entry(table: Table, entry: Entry) -> tuple[LineUp, bool]:
    """What an entry of this kind is about, and whether they came in it."""
    pair: Any = next(iter(ledger.to_table(table.scope, entry.number).values()))
    return LineUp.model_validate(pair[0] or pair[1]), pair[0] is None


@reverses(KIND)
class _LineUpReversal(Reversal):
    @property
    def _change(self) -> tuple[LineUp, bool]:
        """With whether they are to come."""
        line_up, came = of_entry(self.table, self.original)
        return line_up, came == self.redoing

    def _find_fight(self, line_up: LineUp) -> Fight | None:
        fight = initiative.in_channel(self.table.scope, line_up.channel_id)
        return fight if fight and fight.id == line_up.fight.id else None

    def why_passed_over(self) -> str | None:
        line_up, is_coming = self._change
        is_over = not (line_up.is_whole and is_coming) and not self._find_fight(line_up)
        return tr("The turns of a fight that is over can't be undone.") if is_over else None

    def require_possible(self) -> None:
        super().require_possible()
        (line_up, is_coming), scope = self._change, self.table.scope
        if line_up.is_whole and is_coming:
            self._require_room(line_up.channel_id)
            return
        if not (fight := self._find_fight(line_up)):
            raise Refusal(tr("That fight is over."))
        present = {each.place.character_id for each in initiative.enlistments(scope, fight.id)}
        listed = {each.place.character_id for each in line_up.fighters}
        was = line_up.fight
        if line_up.is_whole and ((fight.round, fight.turn) != (was.round, was.turn) or not present <= listed):
            raise Refusal(tr("The fight has gone on since. /initiative end ends it."))
        if is_coming and present & listed:
            raise Refusal(tr("Someone in it has joined the fight again since."))

    def _require_room(self, channel_id: int) -> None:
        table = self.table
        if channel_id in initiative.campaigns_by_channel(table.scope):
            raise Refusal(tr("That channel has another fight now. End that one first."))
        is_here = channel_id == table.caller.channel_id
        if (
            not is_here
            or servers.setup_in(table.scope, channel_id, table.caller.above).campaign != table.campaign
        ):
            raise Refusal(tr("A fight comes back only from the channel that it was in."))

    def require_allowed(self) -> None:
        self.table.require_gm(tr("Only a GM can undo a change to who is in a fight."))

    def save(self) -> None:
        (line_up, is_coming), scope = self._change, self.table.scope
        if not is_coming:
            _take_away(self.table, line_up)
            return
        if line_up.is_whole:
            initiative.resume(
                scope, line_up.channel_id, line_up.fight._replace(revision=line_up.fight.revision + 1)
            )
        for place, roll_id in line_up.fighters:
            if characters.is_here(scope, place.character_id):
                initiative.join(scope, line_up.fight.id, place, roll_id)
