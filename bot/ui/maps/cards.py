"""A map's own card, and the replies to a GM who lays one out or draws on it."""

from functools import partial

import discord

from bot.actions.core.table import Table
from bot.actions.maps import boards, footsteps, scenes
from bot.actions.maps.boards import Wish
from bot.actions.maps.scenes import CARD, Scene
from bot.actions.undo.kinds import Undone
from bot.language import tr
from bot.readers import maps as readers
from bot.store.maps import StoredMap
from bot.ui.frame import files, live
from bot.ui.frame.controls import control
from bot.ui.frame.reply import GRAVE, Button, Drawing, Reply
from bot.ui.frame.respond import Interaction, commit, read, respond
from bot.ui.frame.text import bold, dotted, escape, lines, mark, small
from bot.ui.maps import pads
from bot.ui.maps.pictures import describe_distance, drawing_of, is_cut
from bot.ui.undo import history


def _describe_scale(scene: Scene) -> str:
    board = scene.board
    return small(
        dotted(f"{board.width}×{board.height}", tr("a cell is {length}", length=describe_distance(scene, 1)))
    )


def buttons_under(drawing: Drawing) -> list[Button]:
    """Those that go with a map in the channel."""
    return [Button(tr("Move"), pads.open_pad()), *[Button(tr("Whole map"), show_whole())] * is_cut(drawing)]


def show(scene: Scene) -> Reply:
    """The map as the table sees it. The newest such card follows it. Its name may be a GM's secret."""
    drawing = drawing_of(scene)
    return Reply(
        _describe_scale(scene),
        [buttons_under(drawing)],
        drawing=drawing,
        live=(CARD, scene.channel_id),
        stub=live.stub(tr("The map is further down.")),
    )


def show_in_private(
    scene: Scene, *, for_gm: bool, heading: str | None = None, note: str | None = None
) -> Reply:
    """The whole map. A GM's has all its secrets."""
    name = bold(scene.map.name) if for_gm and scene.map.name else None
    buttons = [Button(tr("Show the table"), show_to_table(), "primary")] if for_gm and not scene.fight else []
    return Reply(
        lines(heading, name, _describe_scale(scene), small(note)),
        [[*buttons, *[Button(tr("Move"), pads.open_pad())] * bool(scene.known(to_gm=for_gm))]],
        private=True,
        drawing=drawing_of(scene, for_gm=for_gm, whole=True),
    )


def draw_for_viewer(table: Table, *, private: bool) -> Reply:
    """/map show."""
    scene = scenes.find(table)
    return show_in_private(scene, for_gm=table.is_gm) if private else show(scene)


def show_changed(scene: Scene) -> Reply:
    """What a GM has just drawn, hidden or revealed."""
    return show_in_private(scene, for_gm=True)


def _show_laid_out(scene: Scene) -> Reply:
    is_dark = scene.board.hides(scene.board.whole)
    warning = (
        mark("⚠️") + tr("Players can't move in fog. `/map reveal` the cells where they begin.")
        if is_dark
        else None
    )
    if scene.fight:  # the tracker follows, with the picture
        return Reply(lines(tr("The map is on the tracker."), warning, _describe_scale(scene)), private=True)
    note = tr("A fight in this channel is played on it. `/map draw` adds walls, and `/map hide` fog.")
    return show_in_private(scene, for_gm=True, heading=warning, note=note)


def show_put_away(stored: StoredMap, *, is_dropped: bool) -> Reply:
    """A map that has left the channel, or the campaign."""
    if is_dropped:
        text = tr("The map {name} is dropped.", name=bold(stored.name or ""))
    elif stored.name:
        text = tr(
            "The map is put away. `/map new` with its name, {name}, brings it back.", name=escape(stored.name)
        )
    else:
        text = tr("The map is put away.")
    return Reply(text, colour=GRAVE, private=True)


async def lay_out(interaction: Interaction, wish: Wish, file: discord.Attachment | None) -> None:
    """Answers /map new."""

    async def take(file: discord.Attachment) -> readers.MapPicture:
        def find_reader(table: Table) -> partial[readers.MapPicture]:
            return partial(readers.read_map, file.filename, boards.plan(table, wish))

        return await files.take_decoded(interaction, file, readers.most_bytes(file.filename), find_reader)

    async def work() -> Reply:
        upload = await take(file) if file else None
        return _show_laid_out(await commit(interaction, lambda table: boards.lay_out(table, wish, upload)))

    await respond(interaction, work, private=True)


@control("map")
async def show_to_table(interaction: Interaction) -> None:
    """Puts the map in the channel."""
    await read(interaction, scenes.find, show)


@control("map-whole")
async def show_whole(interaction: Interaction) -> None:
    """All of a map that has been cut to where the fight is."""
    await read(
        interaction,
        lambda table: (scenes.find(table), table.is_gm),
        lambda found: show_in_private(found[0], for_gm=found[1]),
        private=True,
    )


@live.drawer(CARD, lasting=True)
def _draw(table: Table, channel_id: int) -> Reply:
    scene = scenes.load(table, channel_id)
    return show(scene) if scene else live.stub(tr("The map is put away."))


@history.shows_undo_of(boards.KIND, footsteps.KIND)
def _show_undo(result: Undone, heading: str) -> Reply:
    scene: Scene | None = result.subject
    return Reply(heading, private=True, drawing=drawing_of(scene, for_gm=result.by_gm) if scene else None)
