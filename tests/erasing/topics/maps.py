"""Maps, and the tokens on them."""

from tests.pictures import picture

IMPERSONAL = {
    "the bot's own signs": "maps.Board.ground maps.Board.fog",
    "cells": "tokens tokens.spot fight.Order.cell maps.Stroke.boxes store.Spot.came_from store.Spot.cell",
    "counts, flags and references": "maps.picture_id channel_maps channel_maps.map_id tokens.map_id",
}


async def scene_of_a_map(play, kept):
    words = kept("Maps, with their names, their labels and their history")
    await play.gm.types("map new", name=words, file=("a_6x4.png", picture()))
    await play.gm.types("map draw", cells="A1", what="zone", label=words[:24])
    await play.gm.rolls_up("Scout")
    await play.gm.types("move", to="B2", character="Scout")
    await play.ada.rolls_up("Guide")
    await play.ada.types("move", to="C2", character="Guide")
