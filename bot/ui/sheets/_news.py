"""What the table is told of characters, after whichever command."""

from bot.actions.core.news import HealthTurned, NowPlays, Renamed
from bot.actions.core.still_fighting import StillFighting
from bot.language import tr
from bot.ui.frame.aftermath import announce, tells_of
from bot.ui.frame.reply import Reply
from bot.ui.frame.text import bold, lines, mention, small
from bot.ui.wording.changes import announce_condition


@tells_of(NowPlays)
def _tell_who_plays(reply: Reply, news: list[NowPlays]) -> Reply:
    return announce(
        reply,
        [
            tr("{player} now plays {name}.", player=mention(each.owner_id), name=bold(each.name))
            for each in news
        ],
    )


@tells_of(StillFighting)
def _tell_who_still_fights(reply: Reply, news: list[StillFighting]) -> Reply:
    return announce(
        reply,
        [
            tr(
                "Rolls and {HP} here still go to {name}, who is in this channel's fight.",
                name=bold(each.name),
            )
            for each in news
        ],
    )


@tells_of(Renamed)
def _tell_new_names(reply: Reply, news: list[Renamed]) -> Reply:
    if not reply.private:  # one that the table sees tells of a new name by itself
        return reply

    def sentences(*, of_foes: bool) -> list[str]:
        return [
            tr("{old} is now called {new}.", old=bold(old), new=bold(new))
            for old, new, is_foe in news
            if is_foe == of_foes
        ]

    reply = reply.but(text=lines(reply.text, *map(small, sentences(of_foes=True))))
    return announce(reply, sentences(of_foes=False))


@tells_of(HealthTurned)
def _tell_who_fell(reply: Reply, news: list[HealthTurned]) -> Reply:
    return announce(reply, [announce_condition(*each) for each in news]) if reply.private else reply
