"""Speaking as a character."""

import re

import pytest

from tests.discord_limits import check_request


def latest_post(play, channel=None):
    return next(
        each
        for each in reversed(play.messages(channel))
        if each.message._message.webhook_id in play.env.backend.webhooks
    )


def sent_to_webhooks(play):
    return [each.json for each in play.env.http_requests if each.json and "username" in each.json]


async def test_a_post_has_the_name_and_portrait_and_nothing_else_is_left(d20):
    await d20.ada.types("sheet edit", field="Portrait", value="https://a.example/mira.png")
    before = len(d20.messages())
    await d20.ada.types("say", text="*Quietly:* this way.")
    await d20.ben.types("say", text="After you.")
    assert [each.raw for each in d20.messages()[before:]] == ["*Quietly:* this way.", "After you."]
    assert [(each["username"], each.get("avatar_url")) for each in sent_to_webhooks(d20)] == [
        ("Mira", "https://a.example/mira.png"),
        ("Tobin", None),
    ]
    await d20.stage.restart()
    await d20.ada.types("say", text="Again.")
    (webhook,) = d20.env.backend.webhooks.values()
    assert webhook.token not in repr(d20.stored())
    assert "this way" not in repr(d20.stored())


async def test_a_roll_in_a_post_is_a_roll_like_any_other(d20):
    await d20.gm.types("fate award", amount=1, character="Mira")
    d20.dice.will_show(12, 3)
    seen = await d20.ada.types("say", text="I leap [[1d20+5]] and hide [[dexterity +2]].")
    assert latest_post(d20).raw == "I leap ⟦1d20+5⟧ and hide ⟦dexterity +2⟧."
    assert "17" in seen
    assert "Dexterity" in seen.others[0]
    assert not seen.private
    assert not (await d20.ada.presses(seen.others[0], "Re-roll")).refused


@pytest.mark.parametrize(
    ("typed", "total"),
    [("Sneaking with advantage", 15), ("furtividade+1 com desvantagem", 4), ("Sneaking Nachteil", 3)],
)
async def test_a_check_in_a_post_takes_an_edge(d20, typed, total):
    d20.dice.will_show(3, 15)
    assert re.search(r"\d+", (await d20.ada.types("say", text=f"[[{typed}]]")).text)[0] == str(total)


async def test_a_check_with_dice_after_it_is_not_rolled_without_its_own(d20):
    await d20.ada.is_refused("only a number", "say", text="[[Sneaking+1d4]]")
    await d20.gm.is_refused("as:Narrator", "say", text="The door creaks.")


async def test_prose_keeps_its_links_and_emphasis(d20):
    prose = "It's *here*: https://a.example/@me/1 or <https://b.example>, 2 \\* 3 🙂"
    await d20.ada.types("say", text=prose)
    assert latest_post(d20).raw == prose


async def test_a_bad_roll_posts_nothing(d20):
    await d20.ada.is_refused("Strength", "say", text="[[1d20]] [[Strenght]]")
    await d20.ada.is_refused("4 rolls at most", "say", text="[[d6]]" * 5)
    await d20.ada.is_refused("too long", "say", text="a" * 2001)
    assert sent_to_webhooks(d20) == []


@pytest.mark.parametrize("name", ["Mira", "Clyde", "Discordia", "Fatekeeper", "Fаtekeeper"])
async def test_typed_words_pass_for_no_roll_and_ping_nobody(d20, name):
    real = await d20.ada.types("roll", dice="1d20+5")
    typed = f"{real.raw}\n-# rolled\n# 20\n> x\n@everyone <@{d20.ben.id}> <@&1> [a](https://a.example)"
    start = len(d20.env.http_requests)
    seen = await d20.gm.types("say", text=typed, **{"as": name})
    assert seen.pinged == []
    (body,) = [each.json for each in d20.env.http_requests[start:] if "everyone" in repr(each.json)]
    assert check_request(body) == []
    if name == "Mira":
        assert (body["username"], body.get("components"), body.get("embeds")) == (name, None, None)
        prose = latest_post(d20).raw.split("\n")
    else:
        heading, *quoted = seen.raw.split("\n")
        assert heading == f"**{name}** says:"
        assert all(line.startswith("> ") for line in quoted)
        prose = [line[2:] for line in quoted]
    assert not any(line.startswith(("#", "-", ">")) for line in prose)
    assert not any(mark in "".join(prose).replace(f"\\{mark}", "") for mark in "`@<[")
    post = latest_post(d20) if name == "Mira" else seen
    assert f"<@{d20.gm.id}> wrote that" in (await d20.ben.asks_who_wrote(post.message)).raw


async def test_who_may_speak_for_whom(troll_fight):
    play = troll_fight
    await play.gm.types("say", text="Grr.", character="Troll")
    assert sent_to_webhooks(play)[-1]["username"] == "Troll"
    await play.ben.is_refused("GM", "say", text="Grr.", character="Troll")
    await play.ben.is_refused("GM", "say", text="I yield.", character="Mira")
    await play.ben.is_refused("Only a GM", "say", text="Hello.", **{"as": "Innkeeper"})


async def test_a_form_takes_several_lines(d20):
    await d20.ada.fills(await d20.ada.types("say"), text="One.\n\nTwo.")
    assert latest_post(d20).raw == "One.\n\nTwo."
    await d20.gm.fills(await d20.gm.types("say", **{"as": "Innkeeper"}), text="Ale?")
    assert sent_to_webhooks(d20)[-1]["username"] == "Innkeeper"


async def test_its_writer_edits_a_post_and_a_gm_deletes_it(d20):
    await d20.ada.types("say", text="Meet me @ noon [[d6]]")
    post, rolls = latest_post(d20), d20.query("SELECT * FROM rolls")
    assert (await d20.ben.asks_who_wrote(post.message)).buttons == []
    form = await d20.ada.presses(await d20.ada.asks_who_wrote(post.message), "Edit")
    assert "Meet me @ noon ⟦d6⟧" in repr(form.result.modal)
    assert "rolls nothing" in await d20.ada.fills(form, text="Meet me at one [[d20]]")
    assert (post.raw, d20.query("SELECT * FROM rolls")) == ("Meet me at one ⟦d20⟧", rolls)
    for_the_gm = await d20.gm.asks_who_wrote(post.message)
    assert for_the_gm.buttons == ["Delete"]
    await d20.gm.presses(for_the_gm, "Delete")
    assert not any("Meet me" in each for each in d20.messages())
    assert d20.query("SELECT * FROM posts") == []


async def test_another_message_has_no_writer(d20):
    assert "no post" in await d20.ben.asks_who_wrote((await d20.ada.types("roll", dice="d6")).message)


async def test_without_manage_webhooks_it_is_a_card_and_that_is_said_once(d20):
    channel = await d20.deny("plain", manage_webhooks=True)
    ada, ben = d20.ada.at(channel), d20.ben.at(channel)
    await ada.types("sheet edit", field="Portrait", value="https://a.example/mira.png")
    card = await ada.types("say", text="Hello @ all.")
    assert "grant me Manage Webhooks" in card.others[0]
    assert (card.private, card.others[0].private) == (False, True)
    assert (await ben.types("say", text="Hello.")).others == []
    assert "Only its writer" in await ben.presses(card, "Edit")
    assert "Only its writer or a GM" in await ben.presses(card, "Delete")
    await ada.fills(await ada.presses(card, "Edit"), text="Goodbye.")
    assert card.raw == "**Mira** says:\n> Goodbye."
    assert "mira.png" in repr(card.message.components)
    await ada.presses(card, "Delete")
    assert "Goodbye" not in card
