"""Play by post, speaking as a character, and game nights."""

IMPERSONAL = {
    "the bot's own words": "absences.way cards.kind timers.holder timers.kind",
    "a zone from the list of zones": "game.Settings.timezone nights.Night.zone",
    "counts, flags and references": """
        answers.misses
        answers.plan_id answers.times cards cards.message_id cards.subject hints
        hints.permissions nights.event_id posts.message_id timers timers.subject
    """,
}


async def scene_of_a_slow_table(play, kept):
    await play.gm.types("rules set", pace="slow", timezone="UTC")
    await play.gm.rolls_up("Scout")
    await play.gm.types("say", text="Hello.")
    await play.gm.types("initiative start", character="Scout")
    await play.gm.presses(
        await play.gm.presses(await play.gm.types("initiative next"), "Away…"), "The GM plays them"
    )
    title = kept("The next game night, with its title")
    await play.gm.presses(await play.gm.types("session plan", when="in 3 hours", title=title), "I'm coming")
