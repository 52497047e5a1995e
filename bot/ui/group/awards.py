"""Awards, and the picker that asks who gets one."""

from collections.abc import Iterator

import discord

from bot.actions.core.changes import Change
from bot.actions.core.characters import Who
from bot.actions.group import awards
from bot.actions.group.awards import AskWhom, Award, Awarded
from bot.language import tr
from bot.names import listed
from bot.refusal import Refusal
from bot.rules.levels import classes
from bot.ui import shortcuts
from bot.ui.frame import invite
from bot.ui.frame.controls import control, id_of, picked_values
from bot.ui.frame.reply import FATE, GOOD, Button, PlayerMenu, Reply
from bot.ui.frame.respond import Interaction, commit, look, once, respond, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, mention, small
from bot.ui.wording.changes import fate_line, quote_reason
from bot.ui.wording.sheet_text import next_level

_IDS_A_QUERY = 100
(LEVEL_UP,) = shortcuts.register(
    shortcuts.Shortcut("my-level", tr("Go up a level"), "sheet level", suits=lambda game: game.classes)
)


def _amount_in_words(award: Award) -> str:
    words = award.words
    return (words.so_many_expoints if award.currency == "Expoints" else words.so_much_fate)(award.amount)


def _describe_reason(award: Award) -> str:
    if award.session:
        return small(tr("For session {number}", number=award.session))
    return quote_reason(award.reason)


def _describe_total(award: Award, change: Change) -> str:
    character = change.character
    held, game, name = character.sheet, character.game, bold(character.name)
    points = held.expoints
    if character.has_secret_numbers:
        return name
    if award.currency == "Fate":
        return dotted(f"{name} {fate_line(character)}", _describe_cap(award, held.fate - change.before.fate))
    if not game.expoints.levels:
        return tr(
            "{name} has **{available:,}** to spend ({earned:,} earned)",
            name=name,
            available=points.available,
            earned=points.earned,
        )
    was, level = game.level(change.before.expoints.earned), game.level(points.earned)
    risen = mark("🎉") + tr("reaches **level {level}**", level=level) if level > was else None
    return dotted(
        tr("{name} has **{earned:,}**", name=name, earned=points.earned), risen, next_level(game, held)
    )


def _describe_cap(award: Award, gained: int) -> str:
    if gained == award.amount:
        return ""
    return tr("reached the cap, gaining {gained}", gained=gained) if gained else tr("already at the cap")


def _describe_left_out(result: Awarded) -> Iterator[str]:
    if result.dead:
        yield tr("Skipped as dead: {names}.", names=escape(listed(each.name for each in result.dead)))
    if result.kept_for:
        names = escape(listed(each.name for each in result.kept_for))
        # Translators: “it” is the award.
        yield tr("It is kept for whoever succeeds {names}.", names=names)
    if result.without_character:
        yield tr(
            "Skipped with no character: {players}.", players=listed(map(mention, result.without_character))
        )


def show_awarded(result: Awarded) -> Reply:
    """Each recipient's new total, and who was left out. An award to foes alone is private."""
    award = result.award
    text = lines(
        f"## +{_amount_in_words(award)}",
        _describe_reason(award),
        *(_describe_total(award, change) for change in result.changes),
        *map(small, _describe_left_out(result)),
    )
    heroes = [change.character for change in result.changes if not change.character.has_secret_numbers]
    if award.currency == "Fate":
        return Reply(text, colour=FATE, private=not heroes, closes=True)
    buys = any(hero.game.sells_anything for hero in heroes)
    buttons = [spend_button(result.entry_number)] if buys else []
    if due := [hero.id for hero in heroes if classes.levels_due(hero.game, hero.sheet)]:
        buttons.append(shortcuts.button(LEVEL_UP, *due) if len(heroes) == 1 else shortcuts.button(LEVEL_UP))
    return Reply(text, [buttons], GOOD, private=not heroes, closes=True)


def _ask_whom(ask: AskWhom) -> Reply:
    groups = [
        Button(tr("Whole party"), to_party(ask.offer_id), "primary"),
        Button(tr("My voice channel"), to_voice(ask.offer_id)),
    ]
    text = lines(
        tr("Who gets **{award}**?", award=_amount_in_words(ask.award)), quote_reason(ask.award.reason)
    )
    return Reply(
        text, [groups, PlayerMenu(tr("Or pick players"), to_players(ask.offer_id))], GOOD, private=True
    )


async def award(interaction: Interaction, what: Award, who: Who, role: discord.Role | None) -> None:
    """Answers an award command: pays those whom it names, or else asks who gets it."""
    if who == Who() and not role:
        await write(interaction, lambda table: awards.ask(table, what), _ask_whom, private=True)
        return

    async def work() -> Reply:
        user_ids = await _players_in(interaction, role) if role else []
        return show_awarded(await commit(interaction, lambda table: awards.give(table, what, user_ids, who)))

    await respond(interaction, work)


async def _players_in(interaction: Interaction, role: discord.Role) -> list[int] | None:
    """`role.members` needs a privileged intent, but Discord tells the roles of anyone asked for by id."""
    if role.is_default():
        return None
    players = await look(interaction, awards.players)
    invite.require_member(
        interaction, tr("I can't see who has that role. Leave it out, and pick the players.")
    )
    return await once(interaction, lambda: _those_with(role, players))


async def _those_with(role: discord.Role, players: list[int]) -> list[int]:
    found = []
    for start in range(0, len(players), _IDS_A_QUERY):
        try:
            asked = players[start : start + _IDS_A_QUERY]
            members = await role.guild.query_members(user_ids=asked, limit=_IDS_A_QUERY, cache=False)
        except TimeoutError:
            raise Refusal(
                tr("Discord did not say who has that role. Try again, or pick the players.")
            ) from None
        found += [member.id for member in members if role.id in member._roles]
    return found


@control("award-party")
async def to_party(interaction: Interaction, offer_id: int) -> None:
    """The picker's Whole party button."""
    await write(interaction, lambda table: awards.give_offered(table, offer_id, None), show_awarded)


@control("award-players")
async def to_players(interaction: Interaction, offer_id: int) -> None:
    """Pays the players who were chosen in the picker's menu."""
    await write(
        interaction,
        lambda t: awards.give_offered(t, offer_id, map(int, picked_values(interaction))),
        show_awarded,
    )


@control("award-voice")
async def to_voice(interaction: Interaction, offer_id: int) -> None:
    """Pays the players who are in the GM's voice channel."""

    async def work() -> Reply:
        await look(
            interaction, awards.require_may_award
        )  # first, so that a refusal knows the table's language
        present = await once(interaction, lambda: _those_in_voice(interaction))
        return show_awarded(
            await commit(interaction, lambda table: awards.give_offered(table, offer_id, present))
        )

    await respond(interaction, work)


async def _those_in_voice(interaction: Interaction) -> list[int]:
    invite.require_member(interaction, tr("I can't see who is in a voice channel. Pick the players."))
    voice = interaction.user.voice if isinstance(interaction.user, discord.Member) else None
    if not (voice and voice.channel):
        raise Refusal(tr("You are not in a voice channel. Join one, or pick the players."))
    bots = {member.id for member in voice.channel.members if member.bot}
    return [user_id for user_id in voice.channel.voice_states if user_id not in bots]


def spend_button(entry_number: int = 0) -> Button:
    """Opens the Expoints of the presser's character under this entry, or else of their own in play."""
    return Button(tr("Spend mine"), id_of("expoints", entry_number))
