"""What the ledger knows about a succession, and what follows when one is undone."""

from collections.abc import Iterable

from bot.actions.core.characters import Character, load_character
from bot.actions.core.news import NowPlays, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.actions.undo import reversal
from bot.actions.undo.history import Reversed
from bot.actions.undo.kinds import AmountReversal, reverses
from bot.language import sentences, storable, tr
from bot.refusal import Refusal
from bot.rules.undo.ledger import Difference
from bot.store import characters, ledger
from bot.store.ledger import Entry

RETIREMENT, SUCCESSION = storable("Retirement"), storable("Succession")  # what the entries are called
_EARNED = "expoints.earned"
_ALL = -1  # as a limit on rows
# Places in the ledger that are on no sheet.
_ACTIVE = "active character"
_MISSED = "award missed."  # and a character's id


def note_active(table: Table, heir: Character) -> Difference:
    """For a succession's entry: who was active before the successor, so that an undo can go back to them."""
    active = characters.active_name(table.scope, heir.owner_id)
    return {_ACTIVE: (active and active.id, heir.id)}


def note_missed(missing: Iterable[Character], amount: int) -> Difference:
    """For an award's entry: the Expoints that are kept for these characters' successors."""
    return {f"{_MISSED}{character.id}": (None, amount) for character in missing}


def _latest_award(table: Table, character: Character) -> int:
    """The number of the latest entry by which the character was awarded Expoints or inherited them, or 0."""
    latest = ledger.latest_awards(table.scope, character.id, _EARNED, 1)
    for what in (RETIREMENT, SUCCESSION):
        latest += ledger.latest_of_kind(table.scope, character.id, what, _ALL)
    return max((entry.number for entry, fields in latest if _EARNED in fields), default=0)


def awarded_since(table: Table, predecessor: Character, heir: Character) -> int:
    """The Expoints that the heir has been awarded since the predecessor's last award."""
    last = _latest_award(table, predecessor)
    awards = ledger.latest_awards(table.scope, heir.id, _EARNED, _ALL)
    return sum(fields[_EARNED][1] - fields[_EARNED][0] for entry, fields in awards if entry.number > last)


def kept_for_successor(table: Table, predecessor: Character) -> int:
    """The Expoints of the awards that have left the character out since their last one."""
    last, path = _latest_award(table, predecessor), f"{_MISSED}{predecessor.id}"
    missed = ledger.entries_on(table.scope, path, shared=True)
    standing = [entry for entry in missed if entry.number > last and not entry.undone_by]
    return sum(ledger.values_of(table.scope, entry.number, path)[1] for entry in standing)


def _find_succession(table: Table, predecessor_id: int) -> Entry | None:
    for what in (SUCCESSION, RETIREMENT):
        for entry, fields in ledger.latest_of_kind(table.scope, predecessor_id, what, 1):
            if "succeeded" in fields:
                return entry
    return None


def find_successor(table: Table, predecessor: Character) -> Character | None:
    """Whoever has succeeded the character, if they are still here."""
    entry = _find_succession(table, predecessor.id)
    touched = ledger.touched_by(table.scope, entry.number, entry.number) if entry else []
    return load_character(table, next((each for each in touched if each != predecessor.id), None))


@reverses("award")
class _AwardReversal(AmountReversal):
    def require_possible(self) -> None:
        """What a successor has inherited rests on the awards that were kept for them."""
        super().require_possible()
        for path in ledger.to_table(self.table.scope, self.original.number):
            if not path.startswith(_MISSED):
                continue
            succession = _find_succession(self.table, int(path.removeprefix(_MISSED)))
            if succession and succession.number > self.original.number:
                inherited = tr("Someone who missed that award has had a successor since.")
                raise Refusal(sentences(inherited, reversal.describe_obstacle(succession)))


@follower
def _follow_undone_successions(table: Table) -> None:
    """Which character is active is on no sheet, so replaying the sheets does not bring it back."""
    for news in of_type(table.news, Reversed):
        if news.original.what in (RETIREMENT, SUCCESSION) and len(news.touched) == 2:
            _switch_active(table, news)


def _switch_active(table: Table, news: Reversed) -> None:
    changes = ledger.changes_of(table.scope, news.original.number)
    heir_id, predecessor_id = sorted(changes, key=lambda each: "succeeded" in changes[each])
    if not (heir := load_character(table, heir_id)):
        return
    before = characters.active_name(table.scope, heir.owner_id)
    if news.redoing:
        characters.choose(table.scope, heir.owner_id, heir.id)
    elif former := _find_former(table, news.original, predecessor_id, heir):
        _put_ahead(table, former, heir)
    now = characters.active_name(table.scope, heir.owner_id)
    if now and now != before:
        table.news[:] = [item for item in table.news if not isinstance(item, NowPlays)]  # they are outdated
        table.news.append(NowPlays(heir.owner_id, now.name))


def _find_former(table: Table, entry: Entry, predecessor_id: int, heir: Character) -> Character | None:
    """Who was played before the heir. If that was the heir, just made, it is the predecessor, unless dead."""
    was_active, _ = ledger.to_table(table.scope, entry.number).get(_ACTIVE, (heir.id, heir.id))
    if was_active != heir.id:
        return load_character(table, was_active)
    predecessor = load_character(table, predecessor_id)
    return predecessor if predecessor and predecessor.sheet.condition != "dead" else None


def _put_ahead(table: Table, former: Character, heir: Character) -> None:
    """Whoever the player has made or chosen since the heir stays ahead of both."""
    oldest_first = [each.id for each in characters.names_of(table.scope, heir.owner_id)]
    chosen_since = oldest_first[oldest_first.index(heir.id) + 1 :]
    if former.id not in chosen_since:
        for character_id in (former.id, *chosen_since):
            characters.choose(table.scope, heir.owner_id, character_id)
