"""A character's new file, with what has happened to them here."""

from bot.names import exact
from bot.readers.heroes.record import Remark
from bot.rules.game import HP, Game
from bot.rules.levels import grants
from bot.rules.sheets.kit import Action
from bot.rules.sheets.sheet import Pool, Sheet


def update(game: Game, old: Sheet, new: Sheet) -> tuple[Sheet, tuple[Remark, ...]]:
    """The new sheet with the old one's wounds, spent counters and effects, and what it no longer has."""
    pools = {name: _as_spent(name, pool, old.pools.get(name)) for name, pool in new.pools.items()}
    # A counter that the old level gave goes with it, but one that the player made stays.
    given = grants.counters_of(game, old)
    pools |= {name: pool for name, pool in old.pools.items() if not exact(name, pools) and name not in given}
    # A spell from another book does only what its player has typed in, which no file brings back.
    typed = {
        name: old.actions[name]
        for name, each in new.actions.items()
        if name in old.actions and _only_pays(each)
    }
    actions = new.actions | typed
    earned = max(old.expoints.earned, new.expoints.earned)
    sheet = new.but(
        name=old.name,
        pools=pools,
        actions=actions,
        used={
            n: min(gone, uses.times)
            for n, gone in old.used.items()
            if n in actions and (uses := actions[n].uses)
        },
        effects=new.effects | {name: each for name, each in old.effects.items() if not each.innate},
        expoints=old.expoints.but(earned=earned),
        story=new.story | old.story,
        **{
            field: getattr(old, field)
            for field in ("fate", "bonuses_waiting", "waiting_for", "rest_dice_spent", "portrait")
        },
    )
    gone = [
        name
        for section in ("weapons", "armours", "actions", "features", "effects", "items", "pools")
        for name in getattr(old, section)
        if not exact(name, getattr(sheet, section))
    ]
    gone += [
        f"{name} ({count:,})" for name, count in old.items.items() if sheet.items.get(name, count) != count
    ]
    return sheet, tuple(Remark(kind="replaced", about=name) for name in dict.fromkeys(gone))


def _only_pays(action: Action) -> bool:
    return action.but(cost=None, spell_level=None) == Action()


def _as_spent(name: str, new: Pool, old: Pool | None) -> Pool:
    if old is None:
        return new
    current = new.max - (old.max - old.current)
    if name != HP:
        return new.but(current=max(0, current))
    return new.but(
        current=max(1, current) if old.current > 0 else old.current, temp=old.temp, tally=old.tally
    )
