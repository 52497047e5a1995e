"""The initiative tracker."""

from bot.actions.core.characters import Character, Who
from bot.actions.core.pages import cut_page
from bot.actions.core.table import Table
from bot.actions.fight import initiative, orders
from bot.actions.fight.initiative import FightGone, Joined, Tracker
from bot.actions.undo.kinds import Undone
from bot.language import game_term, tr, tr_plural
from bot.names import a_few
from bot.rules.fight import attacks, costs, deeds, gear, plans
from bot.rules.fight.initiative import Place
from bot.rules.fight.plans import Circumstances
from bot.rules.sheets.kit import Weapon
from bot.store.characters import NPC
from bot.ui.fight import actions, exchanges
from bot.ui.fight._tracker_text import (
    PAGE,
    describe_hardness,
    describe_outcome,
    describe_page,
    name_expired,
    name_who_is_up,
    seen_up,
)
from bot.ui.frame import live
from bot.ui.frame.aftermath import follow_with, tells_of
from bot.ui.frame.controls import control, id_of, picked_values
from bot.ui.frame.reply import (
    BAD,
    GRAVE,
    OPTIONS_A_MENU,
    Button,
    Menu,
    Option,
    Reply,
    Row,
    pager,
)
from bot.ui.frame.respond import Interaction, in_voice, on_private_card, read, write
from bot.ui.frame.text import (
    escape,
    lines,
    shorten,
    small,
)
from bot.ui.group.awards import show_awarded
from bot.ui.group.gm_menu import gm_menu
from bot.ui.maps.cards import buttons_under
from bot.ui.maps.pictures import drawing_of
from bot.ui.play import rolls
from bot.ui.undo import history
from bot.ui.wording.changes import show_change

__all__ = ["name_who_is_up"]
_TARGETS_OFFERED = 75


def _in_order(tracker: Tracker) -> list[tuple[Place, Character]]:
    """Whoever has put off their turn stands behind the one who is up."""
    fight, order = tracker.fight, tracker.order
    waiting = [each for each in order if each[0].delayed == fight.round > each[0].acted]
    others = [each for each in order if each not in waiting] if waiting else order
    after = max((index + 1 for index, (place, _) in enumerate(others) if place.seat == fight.turn), default=0)
    return [*others[:after], *waiting, *others[after:]]


def _attacks_left(fighter: Character) -> int | None:
    """How many of their usual attack a fighter could make now; None if there is no limit."""
    game, sheet = fighter.game, fighter.sheet
    if not game.attack or attacks.is_helpless(game, sheet):
        return 0
    name, deed = gear.in_hand(game, sheet) if sheet.left_out else deeds.usual_attack(game, sheet)
    if isinstance(deed, Weapon):
        return attacks.affordable_attacks(game, sheet, deed)
    return costs.times_affordable(
        sheet, plans.plan_deed(game, sheet, fighter.id, name, deed, Circumstances(True)).cost
    )


def _attack_prompt(tracker: Tracker, attacker: Character) -> str:
    if (tracker.fight.ordering == "sides" and len(tracker.up) > 1) or attacker.id in tracker.hidden:
        return tr("Attack…")
    name, sheet = name_who_is_up(tracker), attacker.sheet
    if attacker.is_npc:  # whose weapon and AP are hidden
        return tr("{name} attacks…", name=name)
    weapon, times = deeds.usual_attack(attacker.game, sheet)[0], _attacks_left(attacker)
    weapon = shorten(weapon if weapon in sheet.weapons or weapon in sheet.actions else game_term(weapon), 30)
    return tr(
        "{name} attacks: {weapon}…", name=name, weapon=f"{weapon} ×{times}" if times and times > 1 else weapon
    )


def _targets(tracker: Tracker) -> Row:
    """The menu for whoever is up, if they can attack. A player's has the foes, and a foe's the heroes."""
    attacker = next((each for each in seen_up(tracker) or tracker.up if _attacks_left(each) != 0), None)
    if not attacker:
        return []
    others = [
        each
        for place, each in tracker.order
        if each.is_npc != attacker.is_npc and not place.hidden
        if each.sheet.condition == "up" and each.sheet.game == attacker.sheet.game
    ]
    options = actions.target_options(tracker.scene, attacker, others)[:_TARGETS_OFFERED]
    if len(tracker.up) > 1 and len(others) > 1 and attacker.is_npc:
        options = [Option(tr("The whole party"), str(orders.WHOLE_PARTY)), *options[: _TARGETS_OFFERED - 1]]
    return Menu(_attack_prompt(tracker, attacker), attack(tracker.fight.id, tracker.fight.revision), options)


def _with_actions(tracker: Tracker) -> list[Character]:
    """Those who are up, can act, and have more to do than attack with a weapon."""

    def has_more(fighter: Character) -> bool:
        sheet = fighter.sheet
        is_long = {"actions", "spells"} & {*sheet.left_out}
        return bool(is_long or deeds.for_a_fight(fighter.game, sheet).keys() - sheet.weapons.keys())

    return [each for each in tracker.up if has_more(each) and not attacks.is_helpless(each.game, each.sheet)]


def _action_menu(tracker: Tracker) -> Row:
    """One hero's actions are on the tracker itself. Anyone else's are behind a button."""
    users = _with_actions(tracker)
    if not users or len(tracker.up) > 1 or users[0].is_npc:
        return []
    held = {
        name: deed
        for name, deed in deeds.for_a_fight(users[0].game, users[0].sheet).items()
        if name != users[0].sheet.wielded or not isinstance(deed, Weapon)
    }
    if not 0 < len(held) <= OPTIONS_A_MENU:
        return []
    prompt = tr("{name} does something else…", name=users[0].name)
    return actions.action_menu(
        tracker.fight.id, tracker.fight.revision, prompt, dict.fromkeys(held, users[0])
    )


def show(tracker: Tracker, page: int | None = None, *, numbers: bool = False) -> Reply:
    """The order, and whose turn it is. With `numbers`, a private copy that has the foes' too."""
    fight, order = tracker.fight, [each for each in _in_order(tracker) if numbers or not each[0].hidden]
    position = next((index for index, (place, _) in enumerate(order) if place.seat == fight.turn), 0)
    shown, page, pages = cut_page(position // PAGE if page is None else page, order, PAGE)
    text = describe_page(tracker, shown, numbers)
    pages_row = pager(page, pages, lambda other: turn_page(fight.id, other, numbers))
    scene = tracker.scene
    if numbers:
        drawing = drawing_of(scene, for_gm=True) if scene else None
        return Reply(
            lines(text, small(describe_hardness(tracker))), [pages_row], BAD, private=True, drawing=drawing
        )
    players = tracker.awaited if tracker.turn_passed else []
    action_menu, drawing = _action_menu(tracker), drawing_of(scene) if scene else None
    return Reply(
        text,
        [
            pages_row,
            buttons_under(drawing) if drawing else [],
            _targets(tracker),
            action_menu,
            _buttons(tracker, has_action_menu=bool(action_menu)),
            [*_occasional_buttons(tracker), *(_buttons_when_slow(fight.id) if tracker.slow else [])],
        ],
        BAD,
        drawing=drawing,
        ping=next(iter(players), None),
        also_pings=players[1:PAGE],
        live=("fight", fight.id),
        stub=_stub(tracker) if tracker.turn_passed or tracker.is_shown_again else None,
    )


def _occasional_buttons(tracker: Tracker) -> list[Button]:
    fight, buttons = tracker.fight, []
    if posture := next((name for each in seen_up(tracker) for name in initiative.seen_postures(each)), None):
        # Translators: a button by which a fighter stands up, as in “End Prone”.
        label = tr("End {condition}", condition=game_term(posture))
        buttons.append(Button(label, get_up(fight.id, fight.revision)))
    if tracker.missing:
        buttons.append(Button(tr("GM: roll for the rest"), join_the_rest(fight.id)))
    return buttons


def _buttons_when_slow(fight_id: int) -> list[Button]:
    return [Button(tr("Since my last turn"), id_of("catch-up", fight_id)), Button(tr("Away…"), id_of("away"))]


def _buttons(tracker: Tracker, *, has_action_menu: bool) -> list[Button]:
    fight, is_decided = tracker.fight, bool(describe_outcome(tracker))
    are_all_dead = is_decided and all(each.sheet.condition == "dead" for _, each in tracker.order)
    dying = next((each.game.dying for each in tracker.up if each.id in tracker.must_roll), None)
    buttons = (
        [Button(game_term(dying.roll), roll_against_dying(fight.id, fight.revision), "danger")]
        if dying
        else []
    )
    if not has_action_menu and _with_actions(tracker):
        buttons.append(Button(tr("Actions…"), actions.list_actions(fight.id, fight.revision)))
    if tracker.is_partys_turn:
        buttons.append(Button(tr("Done"), finish(fight.id, fight.revision), "primary"))
        buttons.append(Button(tr("GM: next"), end_turn(fight.id, fight.revision)))
    elif not are_all_dead:
        buttons.append(Button(tr("Next"), end_turn(fight.id, fight.revision), "primary"))
    buttons.append(Button(tr("Join"), join(fight.id)))
    if not fight.round and any(each.sheet.worth for place, each in tracker.order if not place.hidden):
        buttons.append(Button(tr("GM: how hard?"), tell_hardness(fight.id)))
    return [*buttons, *([Button(tr("End the fight"), end_fight(fight.id), "danger")] if is_decided else [])]


def _stub(tracker: Tracker) -> Reply:
    """What the trackers before this one shrink to."""
    return Reply(
        small(
            tr(
                "On to {name}, round {round}.",
                name=escape(name_who_is_up(tracker)),
                round=tracker.fight.round,
            )
            if tracker.up
            else tr("The turn has passed.")
        ),
        colour=GRAVE,
    )


@live.drawer("fight", lasting=True)
def _draw(table: Table, fight_id: int) -> Reply:
    return show(initiative.show(table, fight_id))


@tells_of(Tracker)
def _follow_with_tracker(reply: Reply, trackers: list[Tracker]) -> Reply:
    return follow_with(reply, show(trackers[-1]))


@tells_of(FightGone)
def _shrink_trackers(reply: Reply, news: list[FightGone]) -> Reply:
    return reply.but(live=("fight", news[-1].fight_id), stub=_over())


@history.shows_undo_of("fight")
def _show_undo_of_line_up(_result: Undone, heading: str) -> Reply:
    """The tracker follows, if there is a fight."""
    return Reply(heading)


def _over() -> Reply:
    return Reply(small(tr("This fight is over.")), colour=GRAVE)


@history.shows_undo_of("turn", "round")
def _show_undo(result: Undone, heading: str) -> Reply:
    if result.tracker:
        reply = show(result.tracker)
        return reply.but(text=lines(small(heading), reply.text))
    heroes = [edit for edit in result.edits if edit.owner_id != NPC]  # the fight is in another channel
    return history.show_reverted_sheets(result._replace(edits=heroes), heading)


def draw_for_viewer(table: Table, fight_id: int | None, page: int | None, *, private: bool) -> Reply:
    """/initiative show. In private, a GM gets the foes' numbers."""
    return show(initiative.show(table, fight_id), page, numbers=private and table.is_gm)


def show_joined(result: Joined) -> Reply:
    """One character's roll carries its Fate buttons; a pack's total is on the tracker."""
    if result.hidden:
        reply = show(result.tracker, numbers=True)
        note = tr("The table will see a hidden foe once it acts, or is joined again without `hidden`.")
        return reply.but(text=lines(reply.text, small(note)))
    return rolls.show_roll(result.rolls[0]) if result.is_one and result.rolls else show(result.tracker)


def show_ended(tracker: Tracker) -> Reply:
    """The last word on a fight, which also shrinks its trackers."""
    effects = name_expired(tracker, str)
    text = lines(
        tr_plural(
            "The fight is over, after {count:,} round.",
            "The fight is over, after {count:,} rounds.",
            tracker.fight.round,
        ),
        small(tr("Ended with it: {effects}", effects=escape(a_few(effects)))) if effects else None,
    )
    buttons = []
    if tracker.spoils:
        offer_id, amount = tracker.spoils
        earned = tracker.order[0][1].game.words.so_many_expoints(amount)
        buttons.append(
            Button(tr("GM: award {amount} each", amount=earned), award_spoils(offer_id), "primary")
        )
    rows: list[Row] = [buttons]
    if tracker.afterwards:
        game, in_session = tracker.afterwards
        rows.append(gm_menu(game, in_session=in_session))
    return Reply(text, rows, GRAVE, live=("fight", tracker.fight.id), stub=_over())


@control("hardness")
async def tell_hardness(interaction: Interaction, fight_id: int) -> None:
    """The button that a tracker has until its fight begins."""

    def find(table: Table) -> Tracker:
        table.require_gm(tr("Only a GM can see how hard the fight is."))
        return initiative.show(table, fight_id)

    await read(interaction, find, lambda tracker: show(tracker, numbers=True), private=True)


@control("spoils")
async def award_spoils(interaction: Interaction, offer_id: int) -> None:
    """The button under the end of a fight with foes that are worth something."""
    await write(interaction, lambda table: initiative.award_spoils(table, offer_id), show_awarded)


@control("join")
async def join(interaction: Interaction, fight_id: int) -> None:
    """Rolls initiative for whoever pressed Join."""

    def render(result: Joined) -> Reply:
        return show(result.tracker).but(replaces=True, then=show_joined(result), offers_undo=False)

    await write(interaction, lambda table: initiative.join(table, Who(), fight_id=fight_id), render)


@control("join-rest")
async def join_the_rest(interaction: Interaction, fight_id: int) -> None:
    """A GM rolls initiative for whoever has not."""
    await write(
        interaction,
        lambda table: initiative.join_the_rest(table, fight_id),
        lambda result: show(result.tracker).but(replaces=True, offers_undo=False),
    )


@control("get-up")
async def get_up(interaction: Interaction, fight_id: int, revision: int) -> None:
    """Whoever is up stands up, or the like."""
    await write(interaction, lambda table: initiative.get_up(table, fight_id, revision), show_change)


@control("next")
async def end_turn(interaction: Interaction, fight_id: int, revision: int) -> None:
    """The Next button, which works only in the turn that it was drawn for."""
    await write(
        interaction,
        lambda table: initiative.end_turn(table, fight_id, revision),
        _in_place_of_tracker,
    )


def _in_place_of_tracker(tracker: Tracker) -> Reply:
    return show(tracker).but(shrinks_source=True) if tracker.turn_passed else show(tracker).but(replaces=True)


@control("turn-done")
async def finish(interaction: Interaction, fight_id: int, revision: int) -> None:
    """A player is done with their share of the party's turn."""
    await write(interaction, lambda table: initiative.finish(table, fight_id, revision), _in_place_of_tracker)


@control("death-save")
async def roll_against_dying(interaction: Interaction, fight_id: int, revision: int) -> None:
    """The roll of a hero who is up, and dying."""
    await write(
        interaction, lambda t: initiative.roll_against_dying(t, fight_id, revision), rolls.show(interaction)
    )


@control("end-fight")
async def end_fight(interaction: Interaction, fight_id: int) -> None:
    """The button that a tracker has once one side is down."""
    await write(
        interaction,
        lambda table: initiative.end(table, fight_id),
        lambda ended: show_ended(ended).but(shrinks_source=True),
    )


@control("tracker")
async def turn_page(interaction: Interaction, fight_id: int, page: int, private: bool = False) -> None:
    """Another page of the tracker."""
    is_own_copy = on_private_card(interaction)  # a player's may be too
    await read(
        interaction,
        in_voice(lambda table: draw_for_viewer(table, fight_id, page, private=private), private=is_own_copy),
        lambda reply: reply.but(replaces=True),
        private=private,
    )


@control("tracker-attack")
async def attack(interaction: Interaction, fight_id: int, revision: int) -> None:
    """Whoever is up attacks the target that was picked."""
    await write(
        interaction,
        lambda table: orders.attack_from_tracker(
            table, fight_id, revision, int(picked_values(interaction)[0])
        ),
        exchanges.show,
        card=lambda table: _draw(table, fight_id),
    )


@control("attack-far")
async def attack_from_afar(
    interaction: Interaction, fight_id: int, revision: int, target_id: int, everyone: bool
) -> None:
    """The answer to whether those whose weapons do not reach attack too."""
    await write(
        interaction,
        lambda table: orders.attack_from_tracker(table, fight_id, revision, target_id, from_afar=everyone),
        exchanges.show,
    )
