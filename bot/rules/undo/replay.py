"""What a sheet would be if an entry had never happened, or had asked for another amount.

The sheet is wound back through the ledger's differences, and then each entry that stands is made again."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.names import exact
from bot.rules.game import HP, Game
from bot.rules.play import dying
from bot.rules.sheets.sheet import LONG_SECTIONS, Pool, Sheet
from bot.rules.sheets.stats import derived_max, due_maximum, resize_pool, settle_maximums
from bot.rules.undo.ledger import (
    AMOUNTS,
    EVERY_FIELD,
    HP_DEATH_SAVE,
    HP_MAXIMUM,
    HP_NOW,
    HP_PAID,
    HP_TEMPORARY,
    HP_WOUND,
    Asked,
    Difference,
    Fields,
    Kind,
    flatten,
    loss_path,
    makes,
    rebuild,
    removes,
    sections,
)

# The sections that the pools' maximums are derived from.
_BEHIND_MAXIMUMS = {
    "attributes",
    "size",
    "race",
    "abilities",
    "skills",
    "skill_points",
    "adjustments",
    "classes",
    "first_class",
    "features",
    "creation",
}
_GONE_AT_ZERO = {"skills", "items", "used", "rest_dice_spent", "skill_points", "classes", "increases"}
_COUNTED = {"fate", "bonuses_waiting", "expoints", "attributes", *_GONE_AT_ZERO}
_CARRIED = ".carried."


class Step(NamedTuple):
    """What one entry did to one character."""

    number: int
    kind: Kind
    fields: Difference
    asked: Asked
    stands: bool = True
    amends: int | None = None  # the entry whose amount of HP this one's takes the place of
    building: bool = False

    @property
    def paths(self) -> set[str]:
        """The fields that it changed, or asked to change."""
        return {*self.fields, *self.asked}


def tick_path(path: str) -> str:
    """Where a new round asks for an effect to move the pool at `path`, once that is refilled."""
    return f"{path}.tick"


def carried_path(path: str, entry: int) -> str:
    """Where a round that begins again asks for the pool at `path` to move as one of its entries moved it."""
    return f"{path}{_CARRIED}{entry}"


def pool_movement(fields: Difference, path: str) -> int:
    """How far a difference moves a pool. Following a new maximum is no movement."""
    old, new = fields.get(path, (None, None))
    return 0 if _is_resized(old, new) else int(new["current"] - old["current"])


def _carried_now(step: Step, steps: Mapping[int, Step]) -> Asked:
    """What a step carries over from entries that may have been undone, or redone, since."""
    amounts = {}
    for key in step.asked:
        path, _, number = key.rpartition(_CARRIED)
        if path.startswith("pools.") and number.isdecimal() and (source := steps.get(int(number))):
            amounts[key] = pool_movement(source.fields, path) if source.stands else 0
    return amounts


def sections_affected(step: Step) -> set[str] | None:
    """The sections that may come out differently without `step`; None for all of them."""
    touched = sections(step.paths)
    if touched & {"game", EVERY_FIELD}:
        return None
    if touched & {"pools", *_BEHIND_MAXIMUMS}:
        return touched | {"pools", "expoints", *_BEHIND_MAXIMUMS}  # a maximum may go by level
    return touched


def narrow_steps(steps: Sequence[Step], to: set[str] | None) -> list[Step]:
    """The steps without what they did outside these sections. A coming or a going stays whole."""
    if to is None:
        return list(steps)
    kept = to | {EVERY_FIELD}

    def within(by_path: Any) -> Any:
        return {path: value for path, value in by_path.items() if path.partition(".")[0] in kept}

    return [
        step if "game" in step.fields else step._replace(fields=within(step.fields), asked=within(step.asked))
        for step in steps
    ]


def moves_maximums(step: Step) -> bool:
    """Whether the pools have to be settled after `step`, which takes the whole sheet."""
    if sections(step.paths) & _BEHIND_MAXIMUMS or HP_MAXIMUM in step.asked:
        return True
    changed = (pair for path, pair in step.fields.items() if path.startswith("pools."))
    return any(_is_resized(old, new) and not _is_counter(old, new) for old, new in changed)


def _is_resized(old: Any, new: Any) -> bool:
    return not (old and new) or any(old.get(key) != new.get(key) for key in ("max", "own", "rest_kind"))


def _is_counter(old: Any, new: Any) -> bool:
    return all(pool.get("own") for pool in (old, new) if pool)


def replay_fields(game: Game, now: Fields, steps: Sequence[Step]) -> Fields:
    """The fields after the `steps` that stand, which are all since some entry, oldest first. With no
    fields, the character is not there. The result may be illegal, such as fewer than no arrows."""
    fields, pinned = _wound_back(now, steps)
    present = "game" in fields
    amended = {step.amends: step.asked for step in steps if step.amends and step.stands and step.asked}
    last_import = max((step.number for step in steps if step.kind == "rules" and step.stands), default=0)
    by_number, is_turn_taken_back = {step.number: step for step in steps}, False
    for step in steps:
        counts = step.stands and step.kind != "undo"
        step = step._replace(
            asked={**step.asked, **amended.get(step.number, {}), **_carried_now(step, by_number)}
        )
        if makes(step.fields) or step.kind == "restore":
            # Whoever is gone keeps their fields here, for a later entry may bring them back.
            fields = fields if "game" in fields else _present({p: new for p, (_, new) in step.fields.items()})
            if counts and step.kind == "restore":
                fields |= _present(pinned[step.number])
            present = present or counts
        elif removes(step.fields):
            present = present and not counts
        elif counts and EVERY_FIELD in step.asked:
            fields = dict(pinned[step.number])
        elif counts and moves_maximums(step) and fields.get("game") == game.id:
            _make_again_with_maximums(game, fields, step, pinned[step.number], step.number > last_import)
        elif counts and "game" in fields:
            _make_again(game, fields, step, pinned[step.number])
        if is_turn_taken_back:
            _forgive_overspending(game, fields)
        is_turn_taken_back |= step.kind in ("turn", "round") and not step.stands
    if present and fields["game"] == game.id and any(map(moves_maximums, steps)):
        fields |= flatten(settle_maximums(game, _behind_maximums(game, fields)), {"pools"})
    return fields if present else {}


def _forgive_overspending(game: Game, fields: Fields) -> None:
    """Attacks stand when a turn goes back, even those that its refill paid for."""
    for path in (f"pools.{name}" for name, rule in game.pools.items() if rule.each_round and name != HP):
        if path in fields and fields[path]["current"] < 0:
            fields[path] = fields[path] | {"current": 0}


def _present(fields: Fields) -> Fields:
    return {path: value for path, value in fields.items() if value is not None}


def _wound_back(now: Fields, steps: Sequence[Step]) -> tuple[Fields, dict[int, Fields]]:
    """The fields before the first step, and by step, the values that it asked to have set."""
    fields, pinned = dict(now), {}
    for step in reversed(steps):
        if EVERY_FIELD in step.asked:
            pinned[step.number] = _present(fields)
        else:
            paths = [
                HP_NOW if path == HP_MAXIMUM else path for path, how in step.asked.items() if how == "set"
            ]
            pinned[step.number] = {path: fields.get(path) for path in paths}
        if makes(step.fields):
            fields = {}
        else:
            fields |= {path: old for path, (old, _) in step.fields.items()}
    return _present(fields), pinned


def _make_again(game: Game, fields: Fields, step: Step, pinned: Fields) -> None:
    for path in step.paths:
        section = path.partition(".")[0]
        old, new = step.fields.get(path, (None, None))
        asked = step.asked.get(path)
        value: Any
        if section == "pools":
            _pool_made_again(game, fields, step, path, pinned)
            continue
        if section == "items" and path not in fields:  # it may have been gained again, spelled otherwise
            path = exact(path, (each for each in fields if each.startswith("items."))) or path
        if asked == "set":
            value = pinned[path]
        elif section == "effects" and step.kind in ("turn", "round"):
            value = _effect_again(fields.get(path), old, new)
        elif section == "effects" and step.kind == "exchange" and not new and _is_anothers(fields, path, old):
            continue
        elif section == "abilities":
            value = _ability_again(fields.get(path), old, new)
        elif section in _COUNTED and step.kind in AMOUNTS:
            value = fields.get(path, 0) + (asked or (new or 0) - (old or 0))
            value = min(value, game.fate.most) if section == "fate" else value
            value = max(value, 0) if section == "rest_dice_spent" else value
        else:
            value = new
        if value is None or (value == 0 and section in _GONE_AT_ZERO):
            fields.pop(path, None)
        else:
            fields[path] = value


def _pool_made_again(game: Game, fields: Fields, step: Step, path: str, pinned: Fields) -> None:
    old, new = step.fields.get(path, (None, None))
    if path == HP_TEMPORARY and step.asked[path] and isinstance(step.asked.get(HP_NOW), int):
        return  # an exchange's come after its price and its wounds
    if path == HP_TEMPORARY and not step.amends:
        pool = Pool.model_validate(fields[HP_NOW]).shielded(int(step.asked[path]))
        fields[HP_NOW] = pool.model_dump(exclude_none=True)
    elif path in step.fields and _is_counter(old, new) and _is_resized(old, new):
        if (now := fields.pop(path, None)) and old and new:  # a new maximum moves it from where it is now
            new = new | {"current": min(new["max"], now["current"] + new["current"] - old["current"])}
        fields.update({path: new} if new else {})
    elif path in fields and not step.amends and not moves_maximums(step):
        fields[path] = _pool_again(game, fields[path], step, path, pinned)


def _is_anothers(fields: Fields, path: str, ended: Any) -> bool:
    """Whether the effect that is there only has the name of one whose concentration has ended."""
    holder = (ended or {}).get("hold", {}).get("by")
    return bool(holder) and fields.get(path, {}).get("hold", {}).get("by") != holder


def _effect_again(now: Any, old: Any, new: Any) -> Any:
    """A turn counts an effect down or ends it, and never brings back one that is no longer there."""
    if now == old or not now:
        return now and new
    if now.get("rounds") and new:
        return now | {"rounds": now["rounds"] - 1}
    return now


def _pool_again(game: Game, now: Any, step: Step, path: str, pinned: Fields) -> Any:
    pool, asked = Pool.model_validate(now), step.asked.get(path)
    if asked == "full":
        pool = _refilled(pool, step.asked, path)
    elif asked == "set":
        pool = pool.set_to(pinned[path]["current"])
    elif asked is not None and path == HP_NOW:
        pool = _hp_again(game, pool, asked, step.asked)
    elif asked is not None:
        pool = pool.moved(asked)
        pool = pool.moved(
            -min(int(step.asked.get(loss_path(path.partition(".")[2]), 0)), max(0, pool.current))
        )
    else:
        old, new = (each["current"] for each in step.fields[path])
        pool = pool.set_to(new) if step.kind == "set" else pool.moved(new - old)
    return pool.model_dump(exclude_none=True)


def _hp_again(game: Game, pool: Pool, amount: int, asked: Asked) -> Pool:
    paid = int(asked.get(HP_PAID, 0))
    before = pool.moved(-paid) if paid else pool
    after = before.moved(amount)
    if temporary := int(asked.get(HP_TEMPORARY, 0)):
        after = after.shielded(temporary)
    if game.dying and HP_DEATH_SAVE in asked:
        return dying.after_roll(game.dying, after, int(asked[HP_DEATH_SAVE]))
    if game.dying and amount < 0 and HP_WOUND in asked:
        return dying.after_damage(game.dying, before, after, -amount, int(asked[HP_WOUND]))
    return after


def _refilled(pool: Pool, asked: Asked, path: str) -> Pool:
    """Full, but for what an effect does at once, and what was spent in the round before it was taken back."""
    carried = sum(int(amount) for key, amount in asked.items() if key.startswith(path + _CARRIED))
    pool = pool.set_to(pool.max)
    for amount in (int(asked.get(tick_path(path), 0)), carried):
        pool = pool.moved(amount if path == HP_NOW else max(amount, -pool.current))
    return pool


def _takes(ability: Any) -> list[Any]:
    return list(ability["takes"]) if ability else []


def _ability_again(now: Any, old: Any, new: Any) -> Any:
    """Takings are added and taken back, so that those of other entries stay."""
    held, had, has = map(_takes, (now, old, new))
    if len(has) == len(had):
        return new
    takes = held + has[len(had) :] if len(has) > len(had) else held[: len(has) - len(had)]
    return {**(now or new), "takes": takes} if takes else None


def _behind_maximums(game: Game, fields: Fields) -> Sheet:
    """The sheet, less what can run long and bears on no maximum."""

    def bears(path: str) -> bool:
        section, _, name = path.partition(".")
        if section == "abilities":
            return name in game.catalogue
        return section not in LONG_SECTIONS or (section == "skills" and name in game.skill_attributes)

    sheet = rebuild({path: value for path, value in fields.items() if bears(path)})
    assert sheet
    return sheet


def _make_again_with_maximums(
    game: Game, fields: Fields, step: Step, pinned: Fields, is_todays_game: bool
) -> None:
    """A maximum moves by as much as the step moves it. It is not derived afresh, as the game file may have
    been another at the time."""
    before = _behind_maximums(game, fields)
    _make_again(game, fields, step, pinned)
    sheet = _behind_maximums(game, fields)
    for name in game.pools.keys() & sheet.pools.keys():
        pool = sheet.pools[name]
        if step.kind == "rules":
            old, new = step.fields.get(f"pools.{name}", (None, None))
            maximum = pool.max + (new["max"] - old["max"] if old and new else 0)
        elif name == HP and HP_MAXIMUM in step.asked:
            maximum, adjustment = pinned[HP_NOW]["max"], pinned[HP_NOW]["adjustment"]
            pool = pool.but(
                adjustment=maximum - derived_max(game, sheet, HP) if is_todays_game else adjustment
            )
        else:
            maximum = pool.max + due_maximum(game, sheet, name) - due_maximum(game, before, name)
        fields[f"pools.{name}"] = resize_pool(game, sheet, name, pool, maximum).model_dump(exclude_none=True)
    if step.asked.get(HP_NOW) == "set":
        fields[HP_NOW] = _pool_again(game, fields[HP_NOW], step, HP_NOW, pinned)


def depends_on(game: Game, sheet: Sheet, step: Step, later: Step) -> bool:
    """Whether `later` was chosen in the light of `step`, and makes no sense if that is undone or redone."""
    if "succeeded" in later.fields and {"retired", "expoints.earned"} & step.fields.keys():
        return True
    if "creation.finished" in step.fields or EVERY_FIELD in step.asked:
        return later.building or bool({"creation.finished", "approved", "expoints.spent"} & later.paths)
    shared = (step.fields.keys() & later.fields.keys()) - {"creation.placed"}
    if "creation" in sections(shared):
        return True
    if "attributes" in sections(shared) and sheet.creation.method not in ("point-buy", "manual"):
        # Scores that were dealt are only moved about, so half of a swap would double one.
        return all(each.building or "creation" in sections(each.fields) for each in (step, later))
    priced_by_rank = (name for name, entry in game.catalogue.items() if isinstance(entry.price, tuple))
    return any(f"abilities.{name}" in shared for name in priced_by_rank)
