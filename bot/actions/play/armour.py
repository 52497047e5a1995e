"""Taking armour off damage that was dealt by hand."""

from bot.actions.core.changes import Changed, Edit, EntryNote, save_edits
from bot.actions.core.characters import Character, load_page, require_control
from bot.actions.core.table import Table
from bot.actions.play import hp_rolls
from bot.actions.play.pools import DAMAGE
from bot.actions.undo import replays
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.play import pools
from bot.rules.undo.ledger import HP_NOW, Asked
from bot.store import ledger

_LESS_ARMOUR = storable("Damage lessened by armour")


def _lessened(table: Table, entry_number: int, character: Character) -> Edit | None:
    """The character as if armour had counted at the time, unless it has come off this amount already."""
    game, sheet = character.game, character.sheet
    if not (game.attack and (armour := pools.armour_of(game, sheet))):
        return None
    steps = replays.steps_since(table, character.id, entry_number)
    *_, latest = (s for s in steps if s.stands and entry_number in (s.number, s.amends))
    moved, entry = latest.asked.get(HP_NOW), ledger.get(table.scope, latest.number)
    if not (isinstance(moved, int) and moved < 0 and entry) or entry.what == _LESS_ARMOUR:
        return None
    asked: Asked = {HP_NOW: max(moved, min(moved + armour, -game.attack.damage.least))}
    replayed = hp_rolls.replay_with_amounts(table, entry_number, character, asked)
    return Edit(character.id, character.owner_id, sheet, sheet.but(pools=replayed.pools), asked)


def take_off(table: Table, entry_number: int) -> Changed:
    """Lessens an entry's damage: a player's for their own characters, and a GM's for everyone."""
    entry = ledger.get(table.scope, entry_number)
    if not entry or entry.what != DAMAGE or entry.undone_by or ledger.moved_after(table.scope, entry_number):
        raise Refusal(tr("That damage can no longer be changed."))
    struck = load_page(table, ledger.touched_by(table.scope, entry_number, entry_number))
    own = [require_control(table, c) for c in struck if table.is_gm or c.owner_id == table.caller.user_id]
    edits = {each.id: edit for each in own if (edit := _lessened(table, entry_number, each))}
    if not edits:
        raise Refusal(tr("No character of yours has armour that is still to come off that damage."))
    why = EntryNote(_LESS_ARMOUR, kind="amount", amends=entry_number)
    changes = save_edits(table, why, [each for each in own if each.id in edits], list(edits.values()))
    return changes if len(changes) > 1 else changes[0]
