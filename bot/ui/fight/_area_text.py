"""An area on the map: the question before it falls, its picture afterwards, and remarks on range."""

from bot.actions.fight.orders import AskIfTooFar, AskWhere
from bot.actions.maps.areas import OutOfRange, Sweep
from bot.language import number, tr, tr_plural, voice
from bot.names import a_few
from bot.ui.fight.exchange_text import name_group
from bot.ui.frame.aftermath import announce, tells_of
from bot.ui.frame.controls import cancel, id_of
from bot.ui.frame.reply import BAD, NEUTRAL, Button, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, mark, small
from bot.ui.maps.pads import arrows
from bot.ui.maps.pictures import describe_length, drawing_of

_REMARKS_TOLD = 3


def count_caught(sweep: Sweep, *, by_gm: bool) -> str:
    """How many an area would take, for a menu."""
    friends = len(sweep.friends(by_gm=by_gm))
    others = len(sweep.seen(by_gm=by_gm)) - friends
    return dotted(
        tr_plural("{count} target", "{count} targets", others),
        mark("⚠️") + tr_plural("{count} friend", "{count} friends", friends) if friends else None,
    )


def ask_where(question: AskWhere) -> Reply:
    """The shape and who is in it, with arrows to shift it."""
    sweep, is_gm, offer_id = question.sweep, question.is_gm, question.offer_id
    friends = sweep.friends(by_gm=is_gm)
    others = [each.character for each in sweep.seen(by_gm=is_gm) if each not in friends]
    names = bold(a_few([each.character.name for each in friends]))
    text = lines(
        dotted(bold(question.name), sweep.cell.name),
        tr("It takes {names}.", names=escape(name_group(others))) if others else None,
        None if others or friends else tr("Nobody can be seen in it."),
        mark("⚠️") + tr_plural("{names} is in it.", "{names} are in it.", len(friends), names=names)
        if friends
        else None,
    )
    go = Button(
        tr("Go ahead anyway") if friends else tr("Go ahead"),
        id_of("aim-go", offer_id),
        "danger" if friends else "primary",
    )
    only = (
        [Button(tr("Only {name}", name=question.named), id_of("aim-only", offer_id))]
        if question.named
        else []
    )
    middle = Button(sweep.cell.name if voice().plain else "🎯", id_of("aim-go", offer_id), disabled=True)
    pad = arrows(lambda way: id_of("aim-nudge", offer_id, way), middle) if question.can_shift else []
    return Reply(
        text,
        [*pad, [go, *only, Button(tr("Cancel"), cancel())]],
        BAD if friends else NEUTRAL,
        private=True,
        replaces=True,
        drawing=drawing_of(
            sweep.on_the_map(for_gm=is_gm),
            for_gm=is_gm,
            focus=[sweep.user] * (is_gm or not sweep.user.is_secret),
        ),
    )


@tells_of(Sweep)
def _show_shape(reply: Reply, sweeps: list[Sweep]) -> Reply:
    return reply.but(drawing=drawing_of(sweeps[-1].on_the_map()))


def _remark(news: OutOfRange) -> str:
    user, target = escape(news.user), escape(news.target)
    length, most = describe_length(news.length, news.unit), number(float(news.most), "g")
    if news.is_melee:
        return tr(
            "{target} is {length} from {name}, with a reach of {most}.",
            target=target,
            length=length,
            name=user,
            most=most,
        )
    return tr(
        "{target} is {length} from {name}, with a range of {most}.",
        target=target,
        length=length,
        name=user,
        most=most,
    )


def ask_if_too_far(question: AskIfTooFar) -> Reply:
    """Who can't reach their target, before any dice fall."""
    text = lines(
        *(mark("📏") + _remark(each) for each in question.too_far[:_REMARKS_TOLD]),
        small(tr("Nothing has been rolled. Move closer, or attack from here.")),
    )
    near = Button(tr("Only those in reach"), id_of("attack-far", *question.pick, False), "primary")
    anyway = Button(tr("Attack anyway"), id_of("attack-far", *question.pick, True), "danger")
    return Reply(
        text, [[*[near] * question.do_others_reach, anyway, Button(tr("Cancel"), cancel())]], private=True
    )


@tells_of(OutOfRange)
def _remark_on_range(reply: Reply, news: list[OutOfRange]) -> Reply:
    return announce(reply, [mark("📏") + _remark(each) for each in list(dict.fromkeys(news))[:_REMARKS_TOLD]])
