"""/help. Each topic is a page under data/help/, made true for the table that asks.

A line that ends in `<!-- fate !approval -->` is shown only where the first of those facts holds and the
second does not. `$name` stands for a word of the table's."""

import re
from functools import cache
from importlib import resources
from typing import Literal, NamedTuple, get_args

from bot.actions.core.table import Table
from bot.language import game_term, tr, tr_unmarked
from bot.names import listed
from bot.rules.game import HP, INITIATIVE, METHOD_NAMES, Game, game_file
from bot.rules.game.house import House, Settings, game_under_house_rules
from bot.rules.play import checks
from bot.rules.sheets import creation
from bot.store.scope import MAIN
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import Menu, Option, Reply
from bot.ui.frame.respond import Interaction, at_a_table, look, respond
from bot.ui.frame.text import escape, lines, mention, small
from bot.ui.group.gm_menu import gm_menu

Topic = Literal["start", "dice", "characters", "play", "fate", "fights", "maps", "binder", "later", "gm"]

_CONDITIONS = re.compile(r"\s*<!-- ([\w !-]+) -->$")
_DRESS = re.compile(r"^(?:-#|#+) ")
# Away from any table the pages are those of the default game, with these parts of the others.
_PARTS_OF_OTHER_GAMES = frozenset({"spells", "skills", "abilities", "races", "edge"})


class Asker(NamedTuple):
    """Who asks for help, and how their table is run."""

    is_gm: bool = False
    approval: bool = False
    gm_role: str = ""  # a mention of the role that makes a GM, if one has been named
    named_gms: tuple[int, ...] | None = None  # in a campaign that names its GMs, their ids
    in_session: bool = False


_ANYONE = Asker()


def _rolled_pool(game: Game) -> str:
    """A pool other than HP that /check rolls by its name, if the game has one."""
    return next((name for name in checks.other_names(game) if name in game.pools and name != HP), "")


def _facts_of_game(game: Game) -> dict[str, object]:
    fate, judged = game.fate, game.checks
    before, after = (bonus and fate.bonuses_per_roll for bonus in (fate.before, fate.after))
    return {
        "fate": fate.most,
        "before": before and fate.bonuses_waiting,
        "after": after,
        "bonus": before or after,
        "one-bonus": fate.bonuses_per_roll == 1,
        "bonus-stays": fate.bonus_survives_reroll,
        "one-reroll": fate.rerolls == "one",
        "new-stands": fate.new_result_stands,
        "score-rerolls": fate.reroll_scores,
        "expoints": game.has_expoints,
        "buying": game.sells_anything,
        "attacks": game.attack,
        "spells": game.spells,
        "rests": game.rests,
        "classes": game.classes,
        "library": game.library,
        "checks": judged,
        "under": judged and judged.under,
        "harder": judged and judged.under and judged.under.better,
        "bands": judged and judged.bands,
        "count": judged and judged.count,
        "edge": judged and judged.edge,
        "d100": judged and judged.under and judged.thrown == (1, "100"),
        "push": judged and judged.push,
        "rolled-pool": _rolled_pool(game),
        "misses-teach": game.learning and game.learning.miss,
        "own-skills": any(kind.alone for kind in game.skill_kinds.values()),
        "rolled": creation.methods(game, rolled=True),
        "built": creation.methods(game, rolled=False),
        **dict.fromkeys(game.creation.methods, True),
        "scores": game.attributes.names,
        "equalizing": game.creation.equalize,
        "skills": game.skills,
        "abilities": game.abilities,
        "races": game.races or game.sizes,
    }


def _facts_of_table(asker: Asker, *, has_campaigns: bool) -> dict[str, object]:
    return {
        "gm": asker.is_gm,
        "approval": asker.approval,
        "gm-role": asker.gm_role,
        "named-gms": asker.named_gms is not None,
        "has-gms": asker.named_gms,
        "campaigns": has_campaigns,
    }


def _words(game: Game, asker: Asker) -> dict[str, str]:
    """What each `$name` stands for. A game file's names go in as plain text, so none is put in backticks."""
    names = [*map(game_term, (*game.attributes.names, *game.skill_attributes))]
    harder = game.checks.under.better if game.checks and game.checks.under else {}
    plain = {
        "game": game.name,
        "fate": game_term(game.words.fate),
        "fate_points": game.words.fate_points,
        "one_fate": game.words.so_much_fate(1),
        "hp": game_term(game.words.hp),
        "expoints": game_term(game.words.expoints),
        "rolled_pool": game_term(_rolled_pool(game)),
        "bonuses_per_roll": str(game.fate.bonuses_per_roll),
        "built_methods": listed((METHOD_NAMES[each] for each in creation.methods(game, rolled=False)), "or"),
        "score": f"{names[0]} {game.attributes.average}" if names else "",
        "check": game_term(
            next((name for name in checks.check_names(game) if name != INITIATIVE), INITIATIVE)
        ),
        "harder": listed(
            [tr("{by} for {grade}", by=by, grade=game_term(name)) for name, by in harder.items()]
        ),
    }
    return {name: escape(word) for name, word in plain.items()} | {
        "stat": next((name.lower() for name in names if name.isalpha()), tr("name")),
        "gm_role": asker.gm_role,
        "gms": listed(map(mention, asker.named_gms)) if asker.named_gms else "",
    }


@cache
def _lines(topic: str) -> list[tuple[str, list[str]]]:
    """Each line of a page, with its conditions."""
    text = (resources.files("data") / "help" / f"{topic}.md").read_text("utf-8").strip()
    return [
        (_CONDITIONS.sub("", line), found[1].split() if (found := _CONDITIONS.search(line)) else [])
        for line in text.splitlines()
    ]


def _page(topic: str, facts: set[str], words: dict[str, str]) -> str:
    """Empty if the conditions of its first line are not met."""

    def are_met(conditions: list[str]) -> bool:
        return all((each.removeprefix("!") in facts) != each.startswith("!") for each in conditions)

    shown = [_word_line(line, words) for line, conditions in _lines(topic) if are_met(conditions)]
    return "\n".join(shown) if are_met(_lines(topic)[0][1]) else ""


def _word_line(line: str, words: dict[str, str]) -> str:
    """Each line is a message of its own, less the signs that make it a heading or small print."""
    message = _DRESS.sub("", line)
    return line.removesuffix(message) + tr_unmarked(message, **words)


def show(
    interaction: Interaction,
    topic: str,
    *,
    has_campaigns: bool = False,
    game: Game | None = None,
    asker: Asker = _ANYONE,
) -> Reply:
    """A page, with a menu of the others. A table hears only of what its game has, and a player hears of
    campaigns only on a server that has some."""
    facts = {"table"} if game else set(_PARTS_OF_OTHER_GAMES)
    game = game or game_under_house_rules(game_file.bundled()[Settings().game], House())
    found = _facts_of_game(game) | _facts_of_table(asker, has_campaigns=has_campaigns)
    facts |= {fact for fact, holds in found.items() if holds}
    words = _words(game, asker)
    pages = {each: _page(each, facts, words) for each in (*get_args(Topic), *["campaigns"] * has_campaigns)}
    absent = (
        small(tr("{game} is played without that.", game=escape(game.name)))
        if pages.get(topic) == ""
        else None
    )
    topic = topic if pages.get(topic) else "start"
    options = [
        Option(page.partition("\n")[0].lstrip("# "), each)
        for each, page in pages.items()
        if page and each != topic
    ]
    rows = [Menu(tr("Another topic"), turn_page(), options)] if at_a_table(interaction) else []
    if asker.is_gm and topic in ("start", "gm"):
        rows.append(gm_menu(game, in_session=asker.in_session))
    return Reply(lines(absent, pages[topic]), rows, private=True, replaces=True)


def _asker_at(table: Table) -> Asker:
    role_id = table.settings.gm_role
    role = "@everyone" if role_id == table.caller.guild_id else f"<@&{role_id}>"
    named_gms = None if table.campaign.id == MAIN else table.setup.gm_ids
    return Asker(
        table.is_gm, table.settings.approval, role if role_id else "", named_gms, bool(table.setup.session_id)
    )


async def answer(interaction: Interaction, topic: str) -> None:
    """Shows a page, anywhere."""

    async def work() -> Reply:
        if not at_a_table(interaction):
            return show(interaction, topic)
        has_campaigns, game, asker = await look(
            interaction, lambda table: (table.setup.has_campaigns, table.game(), _asker_at(table))
        )
        return show(interaction, topic, has_campaigns=has_campaigns, game=game, asker=asker)

    await respond(interaction, work, private=True)


@control("help")
async def turn_page(interaction: Interaction) -> None:
    """Shows the topic that was picked in the menu."""
    await answer(interaction, picked_values(interaction)[0])


def help_messages() -> list[tuple[str, str]]:
    """Each page's lines as a translator gets them, after the name of the page."""
    return [
        (topic, _DRESS.sub("", line))
        for topic in (*get_args(Topic), "campaigns")
        for line, _ in _lines(topic)
    ]
