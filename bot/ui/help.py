"""/help. Each topic is a page under data/help/."""

from functools import cache
from importlib import resources
from typing import Literal, get_args

from bot.ui.controls import chosen, control
from bot.ui.reply import Menu, Option, Reply
from bot.ui.respond import Interaction, at_a_table, look, respond

Topic = Literal["start", "dice", "characters", "play", "fate", "fights", "gm"]


@cache
def _page(topic: str) -> str:
    return (resources.files("data") / "help" / f"{topic}.md").read_text("utf-8").strip()


def show(interaction: Interaction, topic: str, *, has_campaigns: bool = False) -> Reply:
    """A page, with a menu of the others. Only a server that has campaigns hears of them."""
    topics = [*get_args(Topic), *["campaigns"] * has_campaigns]
    topic = topic if topic in topics else "start"
    options = [Option(_page(each).partition("\n")[0].lstrip("# "), each) for each in topics if each != topic]
    rows = [Menu("Another topic", turn_page(), options)] if at_a_table(interaction) else []
    caveat = (
        "\n-# Roles make GMs in Main alone: see the topic Campaigns."
        if has_campaigns and topic == "gm"
        else ""
    )
    return Reply(_page(topic) + caveat, rows, private=True, replaces=True)


async def answer(interaction: Interaction, topic: str) -> None:
    """Shows a page, anywhere."""

    async def work() -> Reply:
        has_campaigns = at_a_table(interaction) and await look(
            interaction, lambda table: table.setup.has_campaigns
        )
        return show(interaction, topic, has_campaigns=has_campaigns)

    await respond(interaction, work, private=True)


@control("help")
async def turn_page(interaction: Interaction) -> None:
    await answer(interaction, chosen(interaction)[0])
