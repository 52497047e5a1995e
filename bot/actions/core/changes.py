"""The one path by which sheets change: check, save, and write the ledger."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from bot.actions.core import targets
from bot.actions.core.characters import Character, Who, find_controlled, has_appeared, require_control
from bot.actions.core.news import CameOrWent, HealthTurned, NowPlays, Recorded, Renamed
from bot.actions.core.table import Table
from bot.language import sentences, tr
from bot.names import look_alike
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.group import recap
from bot.rules.sheets.sheet import Sheet, require_in_play
from bot.rules.sheets.validity import check_sheet, count_faults, describe_fault, number_faults, pool_faults
from bot.rules.undo.ledger import Asked, Difference, Kind, apply_difference, difference, sections
from bot.rules.value import Fault
from bot.store import characters, ledger, sessions
from bot.store.characters import NPC, Named
from bot.store.ledger import Entry

Rule = Callable[[Game, Sheet], Sheet]

# Why only a GM may undo an entry, as it is stored. `actions/undo` has a sentence for each.
ROLLED_DICE = "rolled dice"
USED_FATE = "used Fate"
KILLED = "killed a character"
DONE_AS_GM = "was done as a GM"
# A change to these alone can spoil nothing else on a sheet.
_COUNTS = {"fate", "bonuses_waiting", "waiting_for", "expoints"}
# These can be checked without the long sections.
_NUMBERS = {*_COUNTS, "pools", "effects", "used", "marks", "rest_dice_spent"}
# A retired character can still be given an epitaph, and pass on what they have.
_OPEN_IN_RETIREMENT = {"name", "portrait", "story", "items", "succeeded"}


class EntryNote(NamedTuple):
    """What the ledger says of an action. `what` holds nobody's words, so that erasing `reason` is enough."""

    what: str  # from `storable`
    reason: str | None = None
    gm_only: str | None = None  # such as `ROLLED_DICE`
    building: bool = False
    undoes: int | None = None
    kind: Kind = "set"
    asked: Asked | None = None
    amends: int | None = None


class Prepared(NamedTuple):
    """An edit that is known to be legal, as the store will write it."""

    fields: Difference
    fields_json: bytes
    sheet: characters.Serialised


class Edit(NamedTuple):
    """With no id, a new character. With no sheet after, a deletion."""

    id: int | None
    owner_id: int
    before: Sheet | None
    after: Sheet | None
    asked: Asked | None = None  # where it differs from one character to the next
    campaign_id: int | None = None  # if it is another's sheet, which follows a game file that both play
    prepared: Prepared | None = None  # see `prepare_edit`


class Change(NamedTuple):
    """What an action did to one character, for its reply."""

    character: Character  # as it is now
    before: Sheet
    reason: str = ""


Changed = Change | list[Change]  # a list only for more than one


Consequence = Callable[[Table, EntryNote, list[Edit]], tuple[EntryNote, list[Edit]]]
_consequences: list[Consequence] = []


def consequence(rule: Consequence) -> Consequence:
    """Registers a rule that holds whichever action changes a sheet, such as that a wound counts against the
    dying. It gives the entry's edits back as they are to be saved, with any more at the end."""
    _consequences.append(rule)
    return rule


def record(
    table: Table, why: EntryNote, edits: Iterable[Edit], to_table: Difference | None = None
) -> list[Edit]:
    """Saves the edits as one ledger entry, and gives them back as saved. An edit that changes nothing is
    written down too: it may come to matter when an earlier one is undone. Any edits that are a `consequence`
    of these come last."""
    edits = list(edits)
    for rule in _consequences:
        why, edits = rule(table, why, edits)
    comings_and_goings = {edit.owner_id for edit in edits if _comes_or_goes(edit)} - {NPC}
    playing = {owner_id: characters.active_name(table.scope, owner_id) for owner_id in comings_and_goings}
    saved, changes, asked = [], dict[int, Difference | bytes](), dict[int, Asked]()
    counts_attendance = table.setup.session_id and why.kind == "amount"
    others = {each: table.at(each) for each in {edit.campaign_id for edit in edits} if each is not None}
    for edit in edits:
        home = table if edit.campaign_id is None else others[edit.campaign_id]
        edit, fields = _check_edit(home, why, edit)
        _respect_retirement(why, edit, fields)
        if edit.id and counts_attendance and recap.spends(fields):
            note_attendance(table, edit.id, edit.owner_id)
        if fields:
            edit = edit._replace(id=_save(home, edit, fields))
            _gather_news(home, edit)
        if edit.id:
            changes[edit.id] = edit.prepared.fields_json if edit.prepared else fields
            asked[edit.id] = asked_by(why, edit)
        saved.append(edit)
    _announce_new_actives(table, playing)
    entry = _make_entry(table, why, saved)
    ledger.add(table.scope, entry, changes, asked, to_table)
    if entry.actor_id:
        table.entry = entry
        table.news.append(
            Recorded(entry, table.is_gm, [each.id for each in saved if each.id and _is_in_creation(each)])
        )
    return saved


def as_saved(table: Table, edits: Iterable[Edit]) -> list[Character]:
    """The characters as these edits have left them."""
    return [
        Character(edit.id, edit.owner_id, edit.after, table.game(edit.after.game))
        for edit in edits
        if edit.id and edit.after
    ]


def asked_by(why: EntryNote, edit: Edit) -> Asked:
    """What an entry asks of one of its characters."""
    return why.asked or {} if edit.asked is None else edit.asked


def note_attendance(table: Table, character_id: int, owner_id: int) -> None:
    """Counts a character as having come to the open game session, if this is their own player's act.
    What a GM or another player does for them says nothing of who is at the table."""
    if table.setup.session_id and owner_id == table.caller.user_id and not table.acted_as_gm:
        sessions.attend(table.scope, table.setup.session_id, character_id)


def _is_in_creation(edit: Edit) -> bool:
    return any(sheet and not sheet.creation.finished for sheet in (edit.before, edit.after))


def _comes_or_goes(edit: Edit) -> bool:
    return not (edit.before and edit.after) or edit.before.retired != edit.after.retired


def _respect_retirement(why: EntryNote, edit: Edit, fields: Difference) -> None:
    """Undoing, and following a game file, are no part of play."""
    if not (edit.before and edit.after and edit.before.retired) or why.undoes or why.kind == "rules":
        return
    if sections([*fields, *asked_by(why, edit)]) - _OPEN_IN_RETIREMENT:
        require_in_play(edit.before)


def prepare_edit(table: Table, why: EntryNote, edit: Edit, checked: Difference | None = None) -> Edit:
    """Does the slow part of `record` for a changed sheet. It only reads, and so can be set aside. `checked`
    is the edit's difference, if that has been found legal already."""
    edit, fields = _check_edit(table, why, edit) if checked is None else (edit, checked)
    if not (edit.before and edit.after):
        return edit
    return edit._replace(
        prepared=Prepared(fields, ledger.serialise(fields), characters.serialise(edit.after))
    )


def _check_edit(table: Table, why: EntryNote, edit: Edit) -> tuple[Edit, Difference]:
    if edit.prepared:
        return edit, edit.prepared.fields
    fields = difference(edit.before, edit.after)
    if not edit.after:
        return edit, fields
    before, after, game = edit.before, edit.after, table.game(edit.after.game)
    if before and game.level(before.expoints.earned) != game.level(after.expoints.earned):
        edit = _with_long_sections(table, edit, fields)  # its maximums have to follow
    elif quick_check := _quick_check(why, after, fields):
        for fault in quick_check(game, after):
            raise Refusal(describe_fault(after, fault))
        return edit, fields
    assert edit.after
    after = check_sheet(game, edit.after)
    return edit._replace(after=after), fields if after is edit.after else difference(edit.before, after)


def _with_long_sections(table: Table, edit: Edit, fields: Difference) -> Edit:
    assert edit.id
    assert edit.after
    stored = characters.get(table.scope, edit.id) if edit.after.left_out else None
    return (
        edit._replace(before=stored.sheet, after=apply_difference(stored.sheet, fields)) if stored else edit
    )


def _quick_check(
    why: EntryNote, after: Sheet, fields: Difference
) -> Callable[[Game, Sheet], Iterable[Fault]] | None:
    """A check that is enough for this change, unless the whole sheet has to be settled and gone over."""
    touched = sections(fields)
    if touched <= _COUNTS:
        return count_faults
    if touched <= {"pools", "effects"} and all(
        _only_level_moves(*pair) for path, pair in fields.items() if path.startswith("pools.")
    ):
        return number_faults if "effects" in touched else pool_faults
    was_checked_aside = why.undoes or why.kind == "rules"
    return number_faults if after.left_out and (was_checked_aside or touched <= _NUMBERS) else None


def _only_level_moves(old: Any, new: Any) -> bool:
    return bool(old and new and {**old, "current": new["current"]} == new)


def _make_entry(table: Table, why: EntryNote, edits: list[Edit]) -> Entry:
    gm_only = why.gm_only
    if not gm_only and any(map(kills, edits)):
        gm_only = KILLED
    if not gm_only and table.acted_as_gm:
        gm_only = DONE_AS_GM
    return Entry(
        number=ledger.next_number(table.scope),
        actor_id=None if why.kind == "round" else table.caller.user_id,
        at=table.caller.at,
        what=why.what,
        reason=limits.reason(why.reason),
        gm_only=gm_only,
        building=why.building,
        undoes=why.undoes,
        kind="undo" if why.undoes else why.kind,
        amends=why.amends,
        channel_id=table.caller.channel_id,
    )


def kills(edit: Edit) -> bool:
    """Whether a character who was alive before the edit is dead after it."""
    return bool(edit.before and edit.after and edit.after.condition == "dead" != edit.before.condition)


def _gather_news(table: Table, edit: Edit) -> None:
    before, after = edit.before, edit.after
    assert edit.id
    if not (before and after) or _comes_or_goes(edit):
        table.news.append(CameOrWent(edit.id))
    elif before.name != after.name:
        table.news.append(Renamed(before.name, after.name, edit.owner_id == NPC))
    elif edit.owner_id == NPC and before.condition != after.condition and has_appeared(table, edit.id):
        table.news.append(HealthTurned(before, after))


def _announce_new_actives(table: Table, playing: Mapping[int, Named | None]) -> None:
    for owner_id, before in playing.items():
        now = characters.active_name(table.scope, owner_id)
        if now and now != before:
            table.news.append(NowPlays(owner_id, now.name))


def _save(table: Table, edit: Edit, fields: Difference) -> int:
    if edit.after is None:
        assert edit.id is not None
        characters.delete(table.scope, edit.id)
        return edit.id
    renamed = edit.before is None or edit.before.name != edit.after.name
    if renamed:
        require_room(table, edit.owner_id, edit.after.name, edit.id)
    if edit.id is None:
        return characters.insert(table.scope, edit.owner_id, edit.after)
    if renamed:
        characters.set_name(table.scope, edit.id, edit.after.name)
    characters.save(table.scope, edit.id, edit.after, sections(fields), edit.prepared and edit.prepared.sheet)
    return edit.id


def require_room(table: Table, owner_id: int, name: str, character_id: int | None = None) -> None:
    """Refuses a name that looks like another of the owner's, and one character too many."""
    others = [c.name for c in characters.names_of(table.scope, owner_id) if c.id != character_id]
    is_own, here = owner_id == table.caller.user_id, table.here
    if taken := look_alike(name, others):
        if owner_id == NPC:
            has_one = tr("There is an NPC called {name} {here} already.", name=taken, here=here)
        elif is_own:
            has_one = tr("You have a character called {name} {here} already.", name=taken, here=here)
        else:
            has_one = tr("That player has a character called {name} {here} already.", name=taken, here=here)
        raise Refusal(sentences(has_one, tr("Use another name, or rename that one with /sheet edit.")))
    most, command = (limits.NPCS, "/npc remove") if owner_id == NPC else (limits.CHARACTERS, "/sheet delete")
    if len(others) >= most:
        if owner_id == NPC:
            is_full = tr("There are {most} NPCs {here}, which is the limit.", most=most, here=here)
        elif is_own:
            is_full = tr("You have {most} characters {here}, which is the limit.", most=most, here=here)
        else:
            is_full = tr(
                "That player has {most} characters {here}, which is the limit.", most=most, here=here
            )
        raise Refusal(sentences(is_full, tr("Make room with {command}.", command=command)))


def save_edits(
    table: Table,
    why: EntryNote,
    found: list[Character],
    edits: list[Edit],
    to_table: Difference | None = None,
) -> list[Change]:
    """Saves an edit for each of these characters, as one entry."""
    saved = record(table, why, edits, to_table)
    return [
        Change(
            character._replace(sheet=edit.after or character.sheet),
            character.sheet,
            limits.reason(why.reason),
        )
        for character, edit in zip(found, saved[: len(found)], strict=True)
    ]


def save_all(table: Table, why: EntryNote, sheets: list[tuple[Character, Sheet]]) -> list[Change]:
    """Saves a new sheet for each of these characters, as one entry."""
    edits = [Edit(c.id, c.owner_id, c.sheet, after) for c, after in sheets]
    return save_edits(table, why, [character for character, _ in sheets], edits)


def save(table: Table, why: EntryNote, character: Character, after: Sheet) -> Change:
    """Saves one character's new sheet, as an entry of its own."""
    return save_all(table, why, [(character, after)])[0]


def change(table: Table, who: Who, why: EntryNote, rule: Rule) -> Change:
    """Authorises, loads, applies a rule and saves."""
    character = find_controlled(table, who)
    return save(table, why, character, rule(character.game, character.sheet))


def save_each(
    table: Table,
    why: EntryNote,
    found: list[Character],
    rule: Rule,
    asked: Callable[[Game, Sheet], Asked] | None = None,
) -> Changed:
    """Applies a rule to each of several characters, as one entry: all of them, or none."""
    edits = [
        Edit(c.id, c.owner_id, c.sheet, rule(c.game, c.sheet), asked(c.game, c.sheet) if asked else None)
        for c in found
    ]
    changes = save_edits(table, why, found, edits)
    return changes if len(changes) > 1 else changes[0]


def change_each(
    table: Table, who: Who, why: EntryNote, rule: Rule, asked: Callable[[Game, Sheet], Asked] | None = None
) -> Changed:
    """As `change`, for a list of targets. A group's dead are left out."""
    found = [require_control(table, each) for each in targets.resolve(table, who).living()]
    return save_each(table, why, found, rule, asked)


def create(table: Table, why: EntryNote, sheet: Sheet, *, npc: bool = False) -> Character:
    """A new character of the caller's, which becomes their active one; or a new NPC."""
    owner_id = NPC if npc else table.caller.user_id
    sheet = sheet.but(approved=npc or not table.settings.approval)
    return as_saved(table, record(table, why, [Edit(None, owner_id, None, sheet)]))[0]


def free_name(table: Table, wanted: str, owner_id: int | None = None) -> str:
    """`wanted`, numbered if its owner, by default the caller, has a character of that name."""
    owner_id = table.caller.user_id if owner_id is None else owner_id
    taken = [c.name for c in characters.names_of(table.scope, owner_id)]
    name, number = wanted, 1
    stem, _, last_word = wanted.rpartition(" ")
    if stem and last_word.isdecimal() and len(last_word) < 4:  # another Wolf 1 is Wolf 2, not Wolf 1 2
        wanted = stem
    while look_alike(name, taken):
        number += 1
        name = f"{wanted[: limits.NAME - len(f' {number}')]} {number}"
    return name
