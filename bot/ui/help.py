"""/help. Each topic is a page under data/help/."""

import re
from functools import cache
from importlib import resources
from typing import Literal, get_args

from bot.rules.game import Game
from bot.rules.sheets import creation
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import Menu, Option, Reply
from bot.ui.frame.respond import Interaction, at_a_table, look, respond
from bot.ui.frame.text import escape

Topic = Literal["start", "dice", "characters", "play", "fate", "fights", "gm"]


_NEEDS = re.compile(r"\s*<!-- (\w+) -->$")  # at the end of a line that is only for games with that part


def _parts(game: Game) -> frozenset[str]:
    has = {
        "fate": game.fate.most,
        "before": game.fate.before,
        "after": game.fate.after,
        "expoints": game.has_expoints,
        "buying": game.expoints.attribute or game.expoints.rank or game.abilities,
        "attacks": game.attack,
        "spells": game.spells,
        "checks": game.checks,
        "rolled": creation.methods(game, rolled=True),
        "built": creation.methods(game, rolled=False),
        "scores": game.attributes.names,
        "equalizing": game.creation.equalize,
        "skills": game.skills,
        "abilities": game.abilities or game.races,
        "edge": game.checks and game.checks.edge,
    }
    return frozenset(part for part, found in has.items() if found)


@cache
def _lines(topic: str) -> list[tuple[str, str | None]]:
    text = (resources.files("data") / "help" / f"{topic}.md").read_text("utf-8").strip()
    return [
        (_NEEDS.sub("", line), need[1] if (need := _NEEDS.search(line)) else None)
        for line in text.splitlines()
    ]


def _page(topic: str, parts: frozenset[str] | None) -> str:
    """Empty if the game lacks what its first line needs."""
    shown = [(line, parts is None or need is None or need in parts) for line, need in _lines(topic)]
    return "\n".join(line for line, is_shown in shown if is_shown) if shown[0][1] else ""


def show(
    interaction: Interaction, topic: str, *, has_campaigns: bool = False, game: Game | None = None
) -> Reply:
    """A page, with a menu of the others. Only a server that has campaigns hears of them, and only of what
    its game has."""
    parts = _parts(game) if game else None
    pages = {each: _page(each, parts) for each in (*get_args(Topic), *["campaigns"] * has_campaigns)}
    absent = f"-# {escape(game.name)} is played without that.\n" if game and pages.get(topic) == "" else ""
    topic = topic if pages.get(topic) else "start"
    options = [
        Option(page.partition("\n")[0].lstrip("# "), each)
        for each, page in pages.items()
        if page and each != topic
    ]
    rows = [Menu("Another topic", turn_page(), options)] if at_a_table(interaction) else []
    caveat = (
        "\n-# Roles make GMs in Main alone: see the topic Campaigns."
        if has_campaigns and topic == "gm"
        else ""
    )
    return Reply(absent + pages[topic] + caveat, rows, private=True, replaces=True)


async def answer(interaction: Interaction, topic: str) -> None:
    """Shows a page, anywhere."""

    async def work() -> Reply:
        if not at_a_table(interaction):
            return show(interaction, topic)
        has_campaigns, game = await look(interaction, lambda table: (table.setup.has_campaigns, table.game()))
        return show(interaction, topic, has_campaigns=has_campaigns, game=game)

    await respond(interaction, work, private=True)


@control("help")
async def turn_page(interaction: Interaction) -> None:
    await answer(interaction, picked_values(interaction)[0])
