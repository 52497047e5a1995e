"""The private pad that moves a token by taps."""

from collections.abc import Callable

from bot.actions.core.table import Table
from bot.actions.maps import pads
from bot.actions.maps.pads import USUAL, Pad
from bot.actions.maps.scenes import Scene, Token
from bot.language import number, say, tr, voice
from bot.names import a_few
from bot.rules.maps import cells, measures
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import GRAVE, OPTIONS_A_MENU, Button, Menu, Option, Reply, Row
from bot.ui.frame.respond import Interaction, read, respond, write
from bot.ui.frame.text import bold, dotted, escape, mark, small
from bot.ui.maps.pictures import describe_distance, describe_secrecy, drawing_of
from bot.ui.undo.history import undo_button

# In the order of `paths.DIRECTIONS`. The variation selector has every client draw all eight alike.
_ARROWS = [f"{arrow}\ufe0f" for arrow in "⬆↗➡↘⬇↙⬅↖"]
_DIRECTIONS = (
    tr("North"), tr("North-east"), tr("East"), tr("South-east"),
    tr("South"), tr("South-west"), tr("West"), tr("North-west"),
)  # fmt: skip
_KEYPAD = ((7, 0, 1), (6, None, 2), (5, 4, 3))


def arrows(id_of: Callable[[int], str], middle: Button) -> list[Row]:
    """Eight directions round a button. `id_of` gives a direction's control."""
    labels = [*map(say, _DIRECTIONS)] if voice().plain else _ARROWS
    return [[middle if way is None else Button(labels[way], id_of(way)) for way in row] for row in _KEYPAD]


def describe_walk(scene: Scene, token: Token) -> str | None:
    """How far a token has moved in this round, against its speed if the game has one."""
    if not (walked := scene.walked(token.spot)):
        return None
    length, speed = (
        describe_distance(scene, walked),
        measures.speed_of(token.character.game, token.character.sheet),
    )
    if speed is not None:
        warning = mark("⚠️") if walked * scene.scale.cell_length > speed else ""
        length = warning + tr("{length}, of {speed}", length=length, speed=number(speed))
    return dotted(length, mark("⚠️") + tr("through a wall") if token.spot.crossed_a_wall else None)


def _describe_movers(pad: Pad) -> str:
    if not pad.movers:
        return tr("They are off the map.")
    first, *others = pad.movers
    if others:
        return dotted(
            bold(a_few([each.character.name for each in pad.movers])),
            escape(a_few([each.box.name for each in pad.movers])),
        )
    return dotted(
        bold(first.character.name),
        first.box.name,
        describe_walk(pad.scene, first),
        describe_secrecy(first),
    )


def _towards_menu(pad: Pad, key: int) -> Menu:
    """The other side first, and of those the nearest."""
    scene, first = pad.scene, pad.movers[0]
    others = [each for each in scene.known(to_gm=pad.is_gm) if each not in pad.movers]
    away = {each.id: cells.distance(first.box, each.box) for each in others}
    others = [each for each in others if each.stands or not each.character.is_npc]
    others.sort(key=lambda each: (each.character.is_npc == first.character.is_npc, away[each.id]))
    options = [
        Option(
            each.character.name, str(each.id), dotted(each.box.name, describe_distance(scene, away[each.id]))
        )
        for each in others[:OPTIONS_A_MENU]
    ]
    return Menu(tr("Towards…"), go_towards(key), options)


def _movers_menu(pad: Pad) -> Menu:
    others = sorted(
        pad.movable, key=lambda each: (not each.is_up, not each.stands, not each.character.is_npc)
    )
    options = [
        Option(each.character.name, str(each.id), each.box.name) for each in others if [each] != pad.movers
    ]
    if pad.key != USUAL and sum(each.is_up and each.stands for each in others) > 1:
        options.insert(0, Option(tr("All who are up"), str(USUAL)))
    return Menu(tr("Move another…"), pick_mover(), options[: 2 * OPTIONS_A_MENU])


def show(pad: Pad) -> Reply:
    """Where the movers stand, with the buttons that move them on."""
    rows: list[Row] = []
    if (key := pad.key) is not None:
        rows = [
            *arrows(
                lambda way: step(key, way),
                Button(tr("Done") if voice().plain else "✓", close(), "primary"),
            )
        ]
        rows += [_towards_menu(pad, key), _movers_menu(pad)]
    return Reply(
        _describe_movers(pad),
        [*rows, [undo_button(pad.entry)] if pad.entry else []],
        private=True,
        offers_undo=False,
        drawing=drawing_of(pad.scene, for_gm=pad.is_gm, focus=pad.movers),
    )


async def _move_in_place(interaction: Interaction, action: Callable[[Table], Pad]) -> None:
    await write(interaction, action, lambda pad: show(pad).but(replaces=True), private=True)


@control("pad")
async def open_pad(interaction: Interaction) -> None:
    """The Move button."""
    await read(interaction, pads.open_pad, show, private=True)


@control("pad-mover")
async def pick_mover(interaction: Interaction) -> None:
    """Has the pad move someone else."""
    await _move_in_place(interaction, lambda table: pads.open_pad(table, int(picked_values(interaction)[0])))


@control("pad-step")
async def step(interaction: Interaction, key: int, direction: int) -> None:
    """One of the eight arrows."""
    await _move_in_place(interaction, lambda table: pads.step(table, key, direction))


@control("pad-towards")
async def go_towards(interaction: Interaction, key: int) -> None:
    """Goes towards the fighter that was picked."""
    await _move_in_place(
        interaction, lambda table: pads.go_towards(table, key, int(picked_values(interaction)[0]))
    )


@control("pad-done")
async def close(interaction: Interaction) -> None:
    """Shrinks the pad, so that the tracker is in sight again."""
    await respond(interaction, lambda: Reply(small(tr("Done.")), colour=GRAVE, replaces=True), private=True)
