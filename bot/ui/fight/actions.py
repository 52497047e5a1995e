"""Replies about a character's actions, and picking one on the tracker."""

from math import inf

from bot.actions.core.changes import Changed
from bot.actions.core.characters import Character, Who
from bot.actions.core.pages import page_of
from bot.actions.fight import choices, kit
from bot.actions.fight.choices import ALL_FOES, ALL_HEROES, ChooseAction, ChooseTargets, Pick
from bot.actions.fight.orders import Outcome
from bot.actions.maps import areas
from bot.actions.maps.scenes import Scene
from bot.language import tr, tr_context, tr_plural
from bot.names import a_few, exact
from bot.rules.fight import deeds
from bot.rules.maps import cells
from bot.rules.play import checks
from bot.ui.fight import _area_text, exchange_text, exchanges
from bot.ui.frame import live
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import OPTIONS_A_MENU, PAGE_ROOM, Menu, Option, Reply, Row, pager
from bot.ui.frame.respond import Interaction, on_private_card, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, paged, shorten, small
from bot.ui.maps.pictures import describe_distance
from bot.ui.wording import action_text, kit_text
from bot.ui.wording.action_text import User
from bot.ui.wording.changes import describe_wounds

_LINE_ROOM = 400
_BY_HAND = "?"  # before a cell, among a menu's values
_EVERY_LEVEL_TO = 15  # and after that, every tenth
_MOST_OFFERED = 4 * OPTIONS_A_MENU


def describe_in_full(user: Character, name: str) -> str:
    """An action said back in words, with its sums and its text."""
    action = user.sheet.actions[name]
    told = [*action_text.phrases(action, User(user.game, user.sheet, in_full=True))]
    told += filter(None, [action_text.describe_left(user.sheet, name)])
    return lines(
        *(f"• {escape(shorten(each, _LINE_ROOM))}" for each in told),
        small(escape(action_text.describe_note(action))),
        exchange_text.quote(action.text),
    )


def show_added(result: Changed, typed: str) -> Reply:
    """The reply to /action add. Any foes among them make it private."""
    users = [each.character for each in (result if isinstance(result, list) else [result])]
    name = exact(typed, users[0].sheet.actions)
    assert name
    text = lines(
        dotted(bold(a_few([each.name for each in users])), bold(name)),
        describe_in_full(users[0], name),
        small(tr("The sheet's menu of checks rolls it, and so does `/check`."))
        if name in checks.own_moves(users[0].game, users[0].sheet)
        else small(tr("`/use` plays it, and so does the tracker in a fight.")),
    )
    return Reply(text, private=any(each.has_secret_numbers for each in users))


def show_list(user: Character, page: int = 0) -> Reply:
    """A page of a character's actions, with what is left of each."""
    rows = kit_text.action_rows(user.game, user.sheet)
    pages = paged((lines(bold(name), small(escape(figures))) for name, figures in rows), PAGE_ROOM, most=15)
    page, count = page_of(page, len(pages), 1)
    title = tr("{name}'s actions", name=escape(user.name))
    text = lines(f"## {title}", pages[page] or tr("None yet. `/action add` adds one."))
    return Reply(
        text, [pager(page, count, lambda other: turn_page(user.id, other))], private=user.has_secret_numbers
    )


def action_menu(fight_id: int, revision: int, prompt: str, held: dict[str, Character]) -> Menu:
    """The menu of what those who are up could do."""
    options = [
        Option(name, str(choices.key_of(name)), action_text.describe_left(user.sheet, name) or "")
        for name, user in list(held.items())[:_MOST_OFFERED]
    ]
    return Menu(prompt, pick_action(fight_id, revision), options)


def _ask_which_action(question: ChooseAction) -> Reply:
    fight, users = question.fight, list({each.id: each for each in question.held.values()}.values())
    text = lines(
        bold(exchange_text.name_group(users)),
        small(tr("Only so many fit here. `/use` has the rest."))
        if len(question.held) > _MOST_OFFERED
        else None,
    )
    return Reply(text, [action_menu(fight.id, fight.revision, tr("Do what?"), question.held)], private=True)


def target_options(scene: Scene | None, user: Character, candidates: list[Character]) -> list[Option]:
    """Each with their health, and on a map their distance. The nearest of a side come first."""
    seen = {each.id: each.box for each in scene.known(to_gm=False)} if scene else {}
    away = {
        each.id: cells.distance(seen[user.id], seen[each.id])
        for each in candidates
        if {user.id, each.id} <= seen.keys()
    }
    sides = list(dict.fromkeys(each.is_npc for each in candidates))
    if away:
        candidates = sorted(candidates, key=lambda each: (sides.index(each.is_npc), away.get(each.id, inf)))
    return [
        Option(
            each.name,
            str(each.id),
            dotted(
                describe_wounds(each.sheet),
                describe_distance(scene, away[each.id]) if scene and away.get(each.id) else None,
            ),
        )
        for each in candidates
    ]


def _aim_menu(question: ChooseTargets) -> Menu:
    fight, is_gm = question.fight, question.is_gm
    options = [
        Option(
            at.character.name,
            sweep.cell.name,
            dotted(sweep.cell.name, _area_text.count_caught(sweep, by_gm=is_gm)),
        )
        for at, sweep in question.aims
    ]
    if options:
        options.append(Option(tr("Let me see it first"), _BY_HAND + options[0].value))
    return Menu(tr("Aim it at…"), pick_cell(fight.id, fight.revision, *question.pick), options)


def _target_menu(question: ChooseTargets) -> Menu:
    """Several can be picked at once, but for a single attack."""
    fight, pick, plan, candidates = question.fight, question.pick, question.plan, question.candidates
    is_single = plan.is_single_attack and (len(question.users) == 1 or pick.user_id != 0)
    user = next(each for each in question.users if pick.user_id in (0, each.id))
    options = target_options(question.scene, user, candidates)[: 2 * OPTIONS_A_MENU - 1]
    are_foes = bool(candidates) and candidates[0].is_npc
    if not is_single and sum(each.is_npc == are_foes for each in candidates) > 1:
        group = (
            Option(tr("All the foes"), str(ALL_FOES))
            if are_foes
            else Option(tr("The whole party"), str(ALL_HEROES))
        )
        has_area = areas.area_of(deeds.of_sheet(user.sheet)[plan.name])
        options.insert(0 if has_area else len(options), group)
    control_id = pick_targets(fight.id, fight.revision, *pick)
    return Menu(tr("On whom?"), control_id, options, several=not is_single)


def _describe_price(caster: Character, name: str, intensity: int) -> str:
    if name in caster.sheet.actions or not (rules := caster.game.spells):
        return ""
    return tr(
        "Costs {cost:,} of {left:,} {pool}",
        cost=intensity * rules.per_level,
        left=caster.sheet.pools[rules.pool].current,
        pool=caster.game.words.pool(rules.pool),
    )


def _ask_for_targets(question: ChooseTargets) -> Reply:
    fight, pick, name = question.fight, question.pick, question.plan.name
    acting = [each for each in question.users if pick.user_id in (0, each.id)]
    user, level = acting[0], pick.level or question.levels[0]
    rows: list[Row] = []
    if len(question.users) > 1:
        everyone = Option(
            tr_plural("all {count}", "all {count}", len(question.users)), "0", chosen=not pick.user_id
        )
        others = [Option(each.name, str(each.id), chosen=each.id == pick.user_id) for each in question.users]
        control_id = pick_user(fight.id, fight.revision, pick.key, pick.level)
        rows.append(Menu(tr("Who does it?"), control_id, [everyone, *others][:OPTIONS_A_MENU]))
    if len(question.levels) > 1:
        word = tr_context("of a spell", "Level") if name in user.sheet.actions else tr("Intensity")
        offered = [
            n for n in question.levels if n <= _EVERY_LEVEL_TO or n % 10 == 0 or n == question.levels[-1]
        ]
        levels = [
            Option(f"{word} {each}", str(each), _describe_price(user, name, each), chosen=each == level)
            for each in offered[:OPTIONS_A_MENU]
        ]
        rows.append(Menu(word, pick_level(fight.id, fight.revision, pick.key, pick.user_id), levels))
    figures = kit_text.deed_line(user.game, user.sheet, name, deeds.of_sheet(user.sheet)[name])
    text = lines(
        dotted(bold(exchange_text.name_group(acting)), bold(name)),
        small(escape(shorten(figures, _LINE_ROOM))),
        None if question.candidates else tr("Nobody in this fight can be its target."),
    )
    return Reply(text, [*rows, _aim_menu(question), _target_menu(question)], private=True, replaces=True)


async def _choose(interaction: Interaction, fight_id: int, revision: int, pick: Pick) -> None:
    is_on_tracker = not on_private_card(interaction)

    def render(result: ChooseTargets | Outcome) -> Reply:
        return _ask_for_targets(result) if isinstance(result, ChooseTargets) else exchanges.show(result)

    await write(
        interaction,
        lambda table: choices.choose(table, fight_id, revision, pick),
        render,
        card=live.card("fight", fight_id) if is_on_tracker else None,
    )


@control("tracker-actions")
async def list_actions(interaction: Interaction, fight_id: int, revision: int) -> None:
    """Shows in private what those who are up could do, as a foe's actions are the GM's to know."""
    await read(
        interaction, lambda t: choices.list_actions(t, fight_id, revision), _ask_which_action, private=True
    )


@control("tracker-action")
async def pick_action(interaction: Interaction, fight_id: int, revision: int) -> None:
    """Goes on with the action that was picked."""
    await _choose(interaction, fight_id, revision, Pick(int(picked_values(interaction)[0])))


@control("action-level")
async def pick_level(interaction: Interaction, fight_id: int, revision: int, key: int, user_id: int) -> None:
    """Changes the level that the action will be used at."""
    await _choose(interaction, fight_id, revision, Pick(key, int(picked_values(interaction)[0]), user_id))


@control("action-user")
async def pick_user(interaction: Interaction, fight_id: int, revision: int, key: int, level: int) -> None:
    """Changes which of those who are up will use the action."""
    await _choose(interaction, fight_id, revision, Pick(key, level, int(picked_values(interaction)[0])))


@control("action-targets")
async def pick_targets(
    interaction: Interaction, fight_id: int, revision: int, key: int, level: int, user_id: int
) -> None:
    """Plays the action on those who were picked."""
    pick, target_ids = Pick(key, level, user_id), list(map(int, picked_values(interaction)))
    await write(
        interaction, lambda table: choices.play(table, fight_id, revision, pick, target_ids), exchanges.show
    )


@control("action-cell")
async def pick_cell(
    interaction: Interaction, fight_id: int, revision: int, key: int, level: int, user_id: int
) -> None:
    """Aims the action's area at the fighter who was picked."""
    pick, picked = Pick(key, level, user_id), picked_values(interaction)[0]
    box, by_hand = cells.find_box(picked.removeprefix(_BY_HAND)), picked.startswith(_BY_HAND)
    assert box
    await write(
        interaction,
        lambda table: choices.aim(table, fight_id, revision, pick, box.corner, by_hand=by_hand),
        exchanges.show,
    )


@control("actions")
async def turn_page(interaction: Interaction, character_id: int, page: int) -> None:
    """Another page of /action list."""
    await read(
        interaction,
        lambda table: kit.list_actions(table, Who(id=character_id)),
        lambda user: show_list(user, page).but(replaces=True),
    )
