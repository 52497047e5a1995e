"""Where live Discord is stricter or stranger than the simulator."""

import asyncio
import json

import pytest

from tests.discord_limits import check_request, media_in
from tests.process.conftest import ADA, BEN, sheets
from tests.standin import CHANNEL, GM, GUILD, PATIENCE, TOKEN, StandIn, user

AUTOMOD = 400, {"message": "Message was blocked by automatic moderation", "code": 200000}
NO_PERMISSION = 403, {"message": "Missing Permissions", "code": 50013}
GONE = 404, {"message": "Unknown Message", "code": 10008}
INVITE = "[invite me](<https://discord.com/oauth2/authorize?client_id=900&scope=bot+applications.commands"


async def one(discord, interaction):
    return (await discord.all_of([interaction]))[0]


def mentioning(interaction):
    interaction["data"]["resolved"] = {
        "users": {"3": user(BEN), "4": user(4) | {"global_name": "d4rk-x2"}},
        "members": {"3": {"nick": "Ben", "roles": [], "flags": 0, "joined_at": None}},
        "roles": {"5": {"id": "5", "name": "Heroes"}},
        "channels": {"6": {"id": "6", "name": "tavern", "type": 0, "permissions": "0"}},
    }
    return interaction


async def test_mentions_and_emoji_are_shown_as_they_were_typed(discord, bot, tmp_path):
    for sent, shown in {
        "<@3>": r"\@Ben",
        "at <@!4> and <@&5>": r"at \@d4rk-x2 and \@Heroes",
        "<:100:77> <a:fire:78> in <#6>": ":100: :fire: in #tavern",
        "<@99>": r"\<\@99>",
    }.items():
        answer = await one(discord, mentioning(discord.command(ADA, "roll", dice=f"d20 {sent}")))
        assert not answer.refused
        assert shown in answer.text
        assert answer.body["allowed_mentions"] == {"parse": []}
    await one(discord, mentioning(discord.command(ADA, "item add", name="<:gem:9> from <@3>")))
    assert sheets(tmp_path)["Mira"].items == {":gem: from @Ben": 1}


@pytest.fixture
async def hidden_crypt(discord, tmp_path):
    """The bot may view #tavern, but neither #crypt, where the commands are typed, nor its category."""
    discord.channels = [
        {"id": "5", "name": "Club", "type": 4, "position": 0},
        {"id": "6", "name": "tavern", "type": 0, "position": 1},
        {"id": str(CHANNEL), "name": "crypt", "type": 0, "position": 2, "parent_id": "5"},
    ]
    discord.hidden = {5, CHANNEL}
    async with discord.running(tmp_path):
        yield discord


async def test_a_hidden_channel_is_never_shown_under_its_false_name(hidden_crypt, tmp_path):
    await hidden_crypt.ask(ADA, "roll-stats", name="Mira")
    naming = hidden_crypt.command(ADA, "item add", name=f"Key to <#{CHANNEL}>")
    naming["data"]["resolved"]["channels"] = {str(CHANNEL): hidden_crypt.channels[2] | {"permissions": "0"}}
    await one(hidden_crypt, naming)
    await hidden_crypt.ask(ADA, "item add", name=f"Map of <#6> and <#{CHANNEL}>")  # with nothing resolved
    assert set(sheets(tmp_path)["Mira"].items) == {"Key to #crypt", f"Map of #tavern and <#{CHANNEL}>"}


async def test_a_hidden_channel_belongs_to_the_campaign_of_its_category(hidden_crypt):
    new = hidden_crypt.command(GM, "campaign new", name="Thursday", channel=6)
    new["data"]["options"][0]["options"].append({"name": "place", "type": 7, "value": "5"})
    new["data"]["resolved"]["channels"] = {"5": hidden_crypt.channels[0] | {"permissions": "0"}}
    await one(hidden_crypt, new)
    assert "## Thursday" in (await hidden_crypt.ask(ADA, "campaign show")).text
    assert "## Main" in (await hidden_crypt.ask(ADA, "campaign show", channel=6)).text
    assert hidden_crypt.forbidden == []


@pytest.fixture
async def uninvited(tmp_path):
    """A server that has the commands, and not the bot."""
    async with StandIn(guilds=()) as discord, discord.running(tmp_path):
        await discord.ask(ADA, "roll-stats", name="Mira")
        yield discord
    assert len(discord.forbidden) == 1
    assert " ERROR " not in (tmp_path / "bot.log").read_text()


def with_a_role(interaction):
    interaction["member"]["roles"] = ["5"]
    return interaction


async def test_without_the_bot_scope_play_goes_on_and_discord_is_asked_only_once(uninvited):
    in_thread = with_a_role(uninvited.command(ADA, "hp damage", amount="5"))
    in_thread["channel"] |= {
        "type": 11,
        "parent_id": "701",
        "owner_id": "1",
        "message_count": 0,
        "member_count": 0,
    }
    in_thread["channel"]["thread_metadata"] = {
        "archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"
    }  # fmt: skip
    assert "**25**/30" in (await one(uninvited, in_thread)).text
    picker = await uninvited.ask(GM, "expoints award", amount=2)
    await one(uninvited, uninvited.press(GM, picker, "Whole party"))
    assert "2 earned" in (await uninvited.ask(ADA, "expoints show")).text
    assert not (await uninvited.ask(GM, "campaign new", name="Thursday", channel=702)).refused
    uninvited.failures.append(404)
    await uninvited.send(uninvited.command(ADA, "hp damage", amount="5"))
    assert "**19**/30" in (await uninvited.ask(ADA, "hp damage", amount="1")).text


async def test_without_the_bot_scope_the_rest_says_how_to_invite_it(uninvited, tmp_path):
    def naming(interaction, option, kind, thing):
        interaction["data"]["options"][0]["options"].append({"name": option, "type": kind, "value": "5"})
        interaction["data"]["resolved"][{7: "channels", 8: "roles"}[kind]] = {"5": {"id": "5"} | thing}
        return interaction

    picker = await uninvited.ask(GM, "expoints award", amount=2)
    category = {"name": "Club", "type": 4, "permissions": "0"}
    for interaction in (
        naming(uninvited.command(GM, "expoints award", amount=1), "role", 8, {"name": "Heroes"}),
        uninvited.press(GM, picker, "My voice channel"),
        naming(uninvited.command(GM, "campaign new", name="Thursday"), "place", 7, category),
        with_a_role(uninvited.command(BEN, "expoints award", amount=1, character="Mira")),
        with_a_role(uninvited.command(BEN, "hp damage", amount="1", character="Mira")),
    ):
        answer = await one(uninvited, interaction)
        assert answer.refused
        assert answer.calls == ["answered"]
        assert INVITE in answer.text
    assert INVITE not in (await uninvited.ask(BEN, "expoints award", amount=1, character="Mira")).text
    assert sheets(tmp_path)["Mira"].expoints.earned == 0


async def test_a_reply_with_files_is_deferred_first(discord, bot):
    discord.upload_seconds = 3.2
    export, chart = await discord.all_of(
        [discord.command(ADA, "sheet export"), discord.command(BEN, "odds", dice="2d6")]
    )
    assert [answer.calls for answer in (export, chart)] == [["deferred", "edited"]] * 2
    assert [answer.private for answer in (export, chart)] == [True, False]


@pytest.mark.parametrize(
    ("refusals", "cause", "result"),
    [
        ([AUTOMOD], "AutoMod", "**25**/30"),
        ([NO_PERMISSION], "permission", "**25**/30"),
        ([GONE], "code 10008", "**25**/30"),
        ([AUTOMOD] * 2, "AutoMod", "**25**/30"),
        ([AUTOMOD] * 3, "AutoMod", "It is entry 3 in the history: Damage."),
    ],
)
async def test_a_refused_reply_tells_the_player_what_was_saved(
    discord, bot, tmp_path, refusals, cause, result
):
    discord.refusals.extend(refusals)
    answer = await discord.ask(ADA, "hp damage", amount="5", reason="a rude word")
    assert answer.private
    assert [words for words in (cause, "is saved", result) if words not in answer.text] == []
    assert ("rude" in answer.text) == (len(refusals) < 3)
    assert sheets(tmp_path)["Mira"].hp.current == 25
    assert discord.channel_messages.empty()


async def test_a_refusal_after_deferring_is_told_in_private_too(discord, bot):
    discord.refusals.append(NO_PERMISSION)
    answer = await discord.ask(ADA, "odds", dice="2d6")
    assert (answer.calls, answer.private) == (["deferred", "edited", "followed up"], True)
    assert "saved" not in answer.text


async def test_a_follow_up_is_tried_when_someone_has_deleted_the_placeholder(discord, bot):
    discord.refusals.extend([GONE] * 2)
    answer = await discord.ask(ADA, "odds", dice="2d6")
    assert (answer.calls, answer.private) == (["deferred", "followed up"], True)
    assert "Mean **7**" in answer.text


async def test_when_no_answer_can_be_given_a_result_goes_to_the_channel(discord, bot):
    discord.refusals.extend([GONE] * 4)
    await discord.send(discord.command(ADA, "hp damage", amount="5"))
    assert "**25**/30" in (await asyncio.wait_for(discord.channel_messages.get(), PATIENCE)).text


async def test_a_400_is_logged_with_its_code_and_path_and_no_ones_words(discord, bot, tmp_path):
    complaint = {"_errors": [{"code": "URL_TYPE_INVALID_URL", "message": "Private is not a URL"}]}
    errors = {"data": {"components": {"0": {"url": complaint}}}}
    discord.refusals.append((400, {"message": "Invalid Form Body", "code": 50035, "errors": errors}))
    interaction = discord.command(ADA, "hp damage", amount="5", reason="Private")
    assert "**25**/30" in (await one(discord, interaction)).text
    log = (tmp_path / "bot.log").read_text()
    (tmp_path / "bot.log").unlink()  # it holds the error that this test provoked
    assert (
        f"400, code 50035, for POST /api/interactions/{interaction['id']}/…/callback, "
        "in data.components.0.url (URL_TYPE_INVALID_URL)"
    ) in log
    assert [secret for secret in ("Private", TOKEN, "token-") if secret in log] == []


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (
            "cdn.discordapp.com/attachments/1/2/a.png?ex=6&is=5&hm=f&",
            "cdn.discordapp.com/attachments/1/2/a.png",
        ),
        (
            "media.discordapp.net/attachments/1/2/a.png?ex=6&width=9",
            "cdn.discordapp.com/attachments/1/2/a.png",
        ),
        ("example.com/attachments/a.png?size=9", "example.com/attachments/a.png?size=9"),
    ],
)
async def test_a_portrait_from_discord_is_sent_without_its_expiry(discord, bot, typed, sent):
    await discord.ask(ADA, "sheet edit", field="portrait", value=f"https://{typed}")
    assert f'"url": "https://{sent}"' in json.dumps((await discord.ask(ADA, "sheet show")).body)


def old_card(discord, *parts, **fields):
    """A pick from its menu is refused, so the bot can only draw it again from what Discord sends back."""
    menu = {"type": 3, "custom_id": "unknown", "options": [{"label": "Brawn", "value": "Brawn"}]}
    container = {"type": 17, "components": [*parts, {"type": 1, "components": [menu]}]}
    return discord.post({"components": [container], "flags": 1 << 15, **fields})


async def test_a_redrawn_card_keeps_its_files_and_pictures(discord, bot):
    portrait, file, chart = media = [
        {"url": "https://cdn.discordapp.com/attachments/1/2/a.png"},
        {"url": "attachment://in-full.txt"},
        {"url": "attachment://chart.png"},
    ]
    card = old_card(
        discord,
        {
            "type": 9,
            "components": [{"type": 10, "content": "Mira"}],
            "accessory": {"type": 11, "media": portrait, "description": "Mira"},
        },
        {"type": 13, "file": file},
        {"type": 12, "items": [{"media": chart, "description": "A chart"}]},
        attachments=[{"id": 0, "filename": "in-full.txt"}, {"id": 1, "filename": "chart.png"}],
    )
    files = card.files
    for _ in range(2):
        assert (await discord.pick(ADA, card, "Brawn")).edited_its_source
        check_request(card.body)
        assert (list(media_in(card.body["components"])), card.files) == (media, files)


async def test_a_menu_of_players_with_nobody_chosen_is_taken(discord, bot):
    picker = await discord.ask(GM, "expoints award", amount=2)
    assert picker.text == "Who gets **2 Expoints**?"
    assert "Or pick players" in json.dumps(picker.body)


async def test_a_portrait_that_discord_would_not_keep_is_refused(discord, bot):
    for link in (f"discord.com/channels/{GUILD}/1/2", "cdn.discordapp.com/ephemeral-attachments/1/2/a.png"):
        answer = await discord.ask(ADA, "sheet edit", field="portrait", value=f"https://{link}")
        assert answer.refused
        assert "copy its own link" in answer.text
