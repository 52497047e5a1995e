"""What hangs on a check besides the story, settled again when Fate or a push has changed the check."""

from bot.actions.core.changes import Edit
from bot.actions.core.characters import Character, load_character
from bot.actions.core.table import Table
from bot.actions.play import hp_rolls
from bot.rules.play import dying, learning
from bot.rules.play.rolls import CONCENTRATION, DEATH, Roll, Stake, ends_effects
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import HP_DEATH_SAVE, HP_NOW, Asked
from bot.store import ledger
from bot.store.rolls import StoredRoll


def standing_stake(table: Table, roll: Roll) -> Stake | None:
    """A roll's stake, unless the entry that settled it has been undone."""
    entry = roll.stake and ledger.get(table.scope, roll.stake.entry)
    return roll.stake if entry and not entry.undone_by else None


def is_killed_by(table: Table, roll: Roll, character: Character) -> bool:
    """Whether a character is dead, and would not be but for this roll against dying."""
    stake = standing_stake(table, roll)
    if not (stake and stake.kind == DEATH and character.sheet.condition == "dead"):
        return False
    asked: Asked = {HP_NOW: 0, HP_DEATH_SAVE: dying.SUCCESS}
    return hp_rolls.replay_with_amounts(table, stake.entry, character, asked).condition != "dead"


class Settlement:
    """The edits of the one entry that changes a roll: its price, and all that follows from it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.edits: dict[int, Edit] = {}
        self.amends: int | None = None

    def sheet_of(self, character: Character) -> Sheet:
        """A character's sheet, as the edits so far leave it."""
        edit = self.edits.get(character.id)
        return (edit and edit.after) or character.sheet

    def put(self, character: Character, sheet: Sheet, asked: Asked | None = None) -> None:
        """Changes a character, on top of any edit so far."""
        if asked or sheet is not self.sheet_of(character):
            asked = asked or (self.edits[character.id].asked if character.id in self.edits else None)
            self.edits[character.id] = Edit(character.id, character.owner_id, character.sheet, sheet, asked)

    def settle(self, record: StoredRoll, roller: Character | None, roll: Roll) -> Roll:
        """Adds what follows if `roll` takes the place of a stored one, and gives it as it is to be stored."""
        if not roller:
            return roll
        if not (roller.is_npc or record.secret or record.roll.revealed):
            roll, sheet = learning.learn_again(roller.game, self.sheet_of(roller), record.roll, roll)
            self.put(roller, sheet)
        stake = standing_stake(self._table, roll)
        if stake and stake.kind == DEATH and roller.game.dying:
            asked: Asked = {HP_NOW: 0, HP_DEATH_SAVE: dying.outcome_of(roller.game.dying, roll)}
            replayed = hp_rolls.replay_with_amounts(self._table, stake.entry, roller, asked)
            self.put(roller, self.sheet_of(roller).but(pools=replayed.pools), asked)
            self.amends = stake.entry
        elif stake and ends_effects(roll) != ends_effects(record.roll):
            self._end_or_restore(stake, ending=ends_effects(roll))
        return roll

    def _end_or_restore(self, stake: Stake, *, ending: bool) -> None:
        for bearer_id, name, effect in stake.effects:
            if bearer := load_character(self._table, bearer_id):
                sheet = self.sheet_of(bearer)
                held = sheet.effects.get(name)
                if ending and held and (stake.kind != CONCENTRATION or held.hold == effect.hold):
                    self.put(bearer, sheet.but(effects={n: e for n, e in sheet.effects.items() if n != name}))
                elif not (ending or held):
                    self.put(bearer, sheet.but(effects={**sheet.effects, name: effect}))
