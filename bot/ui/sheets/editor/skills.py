"""The step that buys skill ranks: a skill, then its ranks."""

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.sheets import build
from bot.language import game_term, say, tr
from bot.names import capitalized, listed
from bot.rules import limits, typed
from bot.rules.sheets import purses, skills, stats
from bot.rules.sheets.skill_figures import describe_ranks
from bot.ui import shortcuts
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import OPTIONS_A_MENU, PAGE_ROOM, Button, Form, Input, Menu, Option, Row
from bot.ui.frame.respond import Interaction, ask
from bot.ui.frame.text import dotted, escape, lines, paged, small
from bot.ui.sheets.editor.page import MOST_MENUS, TOO_DEAR, Page, apply, focus_on, open_step, step
from bot.ui.wording.sheet_text import skill_lines

# A focus is one of these and a group's name, or one of these and a skill. No name starts with either.
_GROUP, _BESIDE = "/", "="
_BUTTONS = 11
_LONGEST_TITLE = 36
_AS_ON_PAPER = Input("ranks", tr("Skills"), tr("A name and its number on each line"), longest=limits.TEXT)
(_TYPE_THEM,) = shortcuts.register(
    shortcuts.Shortcut("my-skills", tr("Type them"), "build skills", [_AS_ON_PAPER])
)


def _groups(character: Character) -> dict[str, list[str]]:
    game = character.game
    grouped = game.attributes.groups or {name: (name,) for name in game.attributes.names}
    standard = {
        group: [skill for skill, attribute in game.skill_attributes.items() if attribute in attributes]
        for group, attributes in grouped.items()
    }
    standard["General"] = [
        *standard.get("General", ()),
        *(s for s, of in game.skill_attributes.items() if not of),
    ]
    named = {f"{kind}:": skills.of_kind(game, character.sheet, kind) for kind in game.skill_kinds}
    return {group: members for group, members in standard.items() if members} | named


def _title(*groups: str) -> str:
    names = listed(tr("General") if each == "General" else game_term(each.rstrip(":")) for each in groups)
    return (
        capitalized(tr("{kind} skills", kind=names)) if len(names) <= _LONGEST_TITLE else tr("Choose a skill")
    )


def _menus(character: Character, groups: dict[str, list[str]]) -> list[Menu]:
    """One for each kind of skill. The standard groups share menus, as far as they fit."""
    game, held = character.game, character.sheet
    packed: list[tuple[list[str], list[str]]] = []
    for group, members in groups.items():
        if packed and not group.endswith(":") and len(packed[-1][1]) + len(members) <= OPTIONS_A_MENU:
            packed[-1][0].append(group)
            packed[-1][1].extend(members)
        elif members:
            packed.append(([group], list(members)))

    def option(skill: str) -> Option:
        ranks = held.skills.get(skill)
        note = dotted(
            describe_ranks(ranks) if ranks else None, game_term(game.skill_attributes.get(skill, ""))
        )
        return Option(skills.word_name(game, skill), skill, note)

    pick = focus_on(character.id, "skills")
    return [Menu(_title(*names), pick, [*map(option, members)]) for names, members in packed]


@step("skills", tr("Skills"), lambda character: character.game.skills and not character.game.classes)
def _skills(character: Character, focus: str) -> Page:
    groups = _groups(character)
    first, *more = paged(skill_lines(character.sheet, character.game), PAGE_ROOM)
    held = lines(first, small(tr("The rest are on the sheet.")) if more else None)
    if any(focus in members for members in groups.values()):
        game, worth = character.game, skills.rules_of(character.game).worth
        each = worth and small(
            tr("Each adds {worth}.", worth=stats.total(stats.parts_of(game, character.sheet, worth)))
        )
        question = lines(
            held, "### " + tr("Ranks in {skill}?", skill=escape(skills.word_name(game, focus))), each or None
        )
        return Page(question, _ranks(character, focus))
    rows: list[Row] = []
    if sum(-(-len(menu.options) // OPTIONS_A_MENU) for menu in _menus(character, groups)) > MOST_MENUS:
        skill = focus.removeprefix(_BESIDE)
        holding = (name for name, members in groups.items() if skill in members or focus == _GROUP + name)
        group = next(holding, next(iter(groups)))
        titles = [Option(_title(name), _GROUP + name, chosen=name == group) for name in groups]
        rows.append(Menu(tr("Choose a group"), focus_on(character.id, "skills"), titles))
        groups = {group: groups[group]}
    kinds = [group[:-1] for group in groups if group.endswith(":")]
    buttons = [
        Button(tr("Own {kind}", kind=game_term(kind)), name_skill(character.id, kind)) for kind in kinds
    ]
    buttons += [shortcuts.button(_TYPE_THEM, character.id)] if character.sheet.creation.copied else []
    rows += [*_menus(character, groups), buttons]
    return Page(held or tr("Choose a skill, then its ranks."), rows)


def _ranks(character: Character, skill: str) -> list[Row]:
    game, sheet = character.game, character.sheet
    now, every = sheet.skills.get(skill, 0), range(skills.rules_of(game).highest + 1)
    most = now + purses.most_spendable(game, sheet, "ranks")
    leave = Button(tr("Another skill"), open_step(character.id, "skills", _BESIDE + skill))
    if len(every) > _BUTTONS:
        options = [Option(describe_ranks(n), str(n), say(TOO_DEAR) if n > most else "") for n in every]
        return [Menu(tr("Ranks (now {ranks})", ranks=now), set_ranks(character.id, skill), options), [leave]]
    buttons = [
        Button(str(n), set_ranks_to(character.id, n, skill), "primary" if n == now else "secondary", n > most)
        for n in every[1:]
    ]
    return [
        buttons,
        [Button(tr("No ranks"), set_ranks_to(character.id, 0, skill)), leave] if now else [leave],
    ]


async def _set(interaction: Interaction, character_id: int, skill: str, ranks: int) -> None:
    await apply(
        interaction,
        lambda t: build.set_ranks(t, Who(id=character_id), skill, ranks),
        "skills",
        _BESIDE + skill,
    )


@control("ranks")
async def set_ranks(interaction: Interaction, character_id: int, skill: str) -> None:
    """A menu that gives a skill the picked number of ranks."""
    await _set(interaction, character_id, skill, int(picked_values(interaction)[0]))


@control("rank")
async def set_ranks_to(interaction: Interaction, character_id: int, ranks: int, skill: str) -> None:
    """A button that gives a skill this many ranks."""
    await _set(interaction, character_id, skill, ranks)


@control("skill-form")
async def name_skill(interaction: Interaction, character_id: int, kind: str) -> None:
    """Opens the form for a skill of the player's own."""

    def form(_: Character) -> Form:
        inputs = [
            Input("name", capitalized(game_term(kind))),
            Input("ranks", tr("Ranks"), value="1", longest=3),
        ]
        return Form(tr("Your own {kind}", kind=game_term(kind)), typed_skill(character_id, kind), inputs)

    await ask(interaction, lambda table: build.in_creation(table, Who(id=character_id)), form)


@control("skill-typed")
async def typed_skill(interaction: Interaction, character_id: int, kind: str) -> None:
    """Takes the form for a skill of the player's own."""

    def action(table: Table) -> Change:
        given = form_values(interaction)
        return build.set_ranks(
            table, Who(id=character_id), f"{kind}: {given['name']}", typed.number(given["ranks"], tr("Ranks"))
        )

    await apply(interaction, action, "skills", f"{_GROUP}{kind}:")
