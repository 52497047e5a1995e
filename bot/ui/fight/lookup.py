"""The reply to /lookup."""

from collections.abc import Iterator

from bot.actions.play.lookup import Found
from bot.language import game_term, say, tr
from bot.names import listed
from bot.rules.fight import deeds, effects
from bot.rules.game import ONE_OF_KIND, Game, Term
from bot.rules.library.entries import Spell
from bot.rules.sheets.kit import Effect
from bot.ui.fight import _library_text, actions
from bot.ui.fight.exchange_text import quote
from bot.ui.frame.reply import PAGE_ROOM, Reply
from bot.ui.frame.text import escape, lines, paged, shorten, signed, small
from bot.ui.wording import effect_text, kit_text

_OF_LIBRARY = {"spell": tr("a spell"), "creature": tr("a monster"), "gear": tr("an item")}
_MOST_PAGES = 4


def name_entry(found: Found) -> str:
    """What an entry is shown and typed as."""
    return found.name if found.kind in ("deed", *_OF_LIBRARY) else game_term(found.name)


def label_entry(found: Found) -> str:
    """What sort of thing an entry is, or whose."""
    if found.user:
        return found.user.name
    if found.kind in _OF_LIBRARY:
        return say(_OF_LIBRARY[found.kind])
    if kind := found.kind == "ability" and found.game.kind_of(found.name):
        return say(ONE_OF_KIND[kind])
    return tr("a condition") if found.kind == "condition" else tr("a roll")


def _condition(game: Game, name: str) -> Iterator[str]:
    rule = game.conditions[name]
    yield quote(rule.text and game_term(rule.text))
    yield escape(effect_text.describe_doing(effects.as_condition(game, name, Effect()), game.words))
    if rule.includes:
        yield small(tr("It includes {conditions}.", conditions=escape(listed(map(game_term, rule.includes)))))


def _term(term: Term) -> str:
    return game_term(term.stat) if term.stat else str(term.factor)


def _move(game: Game, name: str) -> Iterator[str]:
    rule = game.rolls[name]
    yield quote(rule.text and game_term(rule.text))
    yield tr("It goes by {terms}.", terms=escape(listed(map(_term, rule.sum)))) if rule.sum else ""
    lowest = sorted(rule.bands)
    for least, following in zip(lowest, [*lowest[1:], None], strict=False):
        if following is None:
            span = f"{least}+"
        else:
            span = (
                tr("{most} or less", most=following - 1) if least == lowest[0] else f"{least}–{following - 1}"
            )
        yield f"**{span}:** {escape(game_term(rule.bands[least]))}"


def _ability(game: Game, name: str) -> Iterator[str]:
    entry = game.catalogue[name]
    yield quote(entry.text and game_term(entry.text))
    adds = [
        f"{game_term(what)} {signed(by)}"
        if isinstance(by, int)
        else tr("{stat} rises by the amount that is given with it", stat=game_term(what))
        for what, by in entry.adds.items()
    ]
    yield escape(", ".join(adds))
    if entry.requires:
        yield small(tr("It needs {abilities}.", abilities=escape(listed(map(game_term, entry.requires)))))
    if not (entry.text or adds):
        yield tr("The game's file has no text for it, so look in the book.")


def _in_pages(told: list[str], *, private: bool) -> Reply:
    pages = paged((shorten(line, PAGE_ROOM) for line in told if line), PAGE_ROOM, most=len(told))
    if pages[_MOST_PAGES:]:
        pages[_MOST_PAGES - 1 :] = [f"{pages[_MOST_PAGES - 1]}\n…"]
    reply = Reply(pages.pop(), private=private)
    for page in reversed(pages):
        reply = Reply(page, private=private, then=reply)
    return reply


def show(found: Found) -> Reply:
    """An entry, for the whole table. A foe's is for the GM alone."""
    user, name = found.user, found.name
    heading = lines(f"## {escape(name_entry(found))}", small(escape(label_entry(found))))
    if found.entry and not user:
        told = [heading, *_library_text.describe_entry(found.game, found.entry)]
        return _in_pages(told, private=found.kind == "creature")
    if user and name in user.sheet.actions:
        body = actions.describe_in_full(user, name)
        if isinstance(found.entry, Spell):
            body = lines(_library_text.describe_facts(found.entry), body, quote(found.entry.text))
    elif user:
        body = escape(kit_text.deed_line(user.game, user.sheet, name, deeds.of_sheet(user.sheet)[name]))
    else:
        body = lines(
            *{"condition": _condition, "move": _move, "ability": _ability}[found.kind](found.game, name)
        )
    return Reply(lines(heading, shorten(body, PAGE_ROOM)), private=bool(user and user.has_secret_numbers))
