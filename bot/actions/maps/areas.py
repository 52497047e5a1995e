"""What a map adds to a deed: who is in its area, and whether it reaches."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from bot.actions.core.characters import Character, count_named
from bot.actions.core.table import Table
from bot.actions.maps import scenes
from bot.actions.maps.scenes import Scene, Token
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.fight import deeds
from bot.rules.fight.exchange import Exchange
from bot.rules.fight.plans import Plan
from bot.rules.maps import cells, measures, shapes
from bot.rules.maps.cells import Box, Cell, square
from bot.rules.sheets.kit import Action, Area, Deed, Spell, Weapon


class Sweep(NamedTuple):
    """An area where it has been aimed. As news, it has just fallen there."""

    scene: Scene
    user: Token
    cell: Cell
    takes: Callable[[Cell], bool]
    caught: list[Token]  # secret ones too
    is_harmful: bool

    def seen(self, *, by_gm: bool = False) -> list[Token]:
        """Those in it that a GM knows of, or else that the table does."""
        return [each for each in self.caught if by_gm or not each.is_secret]

    def friends(self, *, by_gm: bool = False) -> list[Token]:
        """Those of its user's side that it would harm."""
        side = self.user.character.is_npc
        return [each for each in self.seen(by_gm=by_gm) if self.is_harmful and each.character.is_npc == side]

    def on_the_map(self, *, for_gm: bool = False) -> Scene:
        """The scene with this area on it. For the table, one from the fog does not show where it began."""
        board, is_masked = self.scene.board, self.user.is_secret and not for_gm
        within = filter(self.takes, board.whole.cells())
        return self.scene._replace(
            area=frozenset(c for c in within if not (is_masked and board.is_fogged(c)))
        )


class OutOfRange(NamedTuple):
    """News that something was done from further off than it reaches. The table rules on it."""

    user: str
    target: str  # a name, or a cell
    length: Fraction
    most: Fraction
    unit: str
    is_melee: bool


def area_of(deed: Deed) -> Area | None:
    """A weapon has none."""
    return None if isinstance(deed, Weapon) else deed.area


def is_round_its_user(deed: Deed) -> bool:
    """Whether its area needs no aiming."""
    area = area_of(deed)
    return bool(area and area.shape == "radius" and deed.range == 0)


def cell_meant(table: Table, user: Character, deed: Deed, plan: Plan, target: str | None) -> Cell | None:
    """Where a command aims an area, if it does. Any other target names characters."""
    if not (table.setup.map_id and area_of(deed)):
        return None
    if target is None:
        is_aimed = is_round_its_user(deed) and plan.needs_target and not plan.can_wait
        return _token_of(scenes.find(table), user).box.corner if is_aimed else None
    box = None if count_named(table, target) else cells.find_box(target)
    return box.corner if box and box == square(box.corner) else None


def _token_of(scene: Scene, user: Character) -> Token:
    if not (token := scene.token_of(user.id)):
        raise Refusal(tr("{name} is not on the map. Use /move to put them there.", name=user.name))
    return token


def acts_on_others(deed: Deed) -> bool:
    """False for one that the table applies, whose area is only shown."""
    if isinstance(deed, Action):
        return bool(deed.is_resisted or deed.heals or deed.effect or deed.modifies or deed.each_turn)
    return isinstance(deed, Spell) and bool(deed.save or deed.heals or deed.effect)


def sweep(scene: Scene, user: Character, deed: Deed, plan: Plan, cell: Cell) -> Sweep:
    """Who is in an area. Help is for the user's side alone, and foes that wait in the fog are spared."""
    token, area, acts = _token_of(scene, user), area_of(deed), acts_on_others(deed)
    assert area
    cells.require_on(scene.board.whole, square(cell))
    takes = shapes.test_for(area, deed.range, scene.scale.cell_length, token.box, cell)

    def is_caught(each: Token) -> bool:
        sheet = each.character.sheet
        if (
            sheet.condition == "dead"
            or sheet.game != user.sheet.game
            or (each.is_secret and not (acts and each.place))
        ):
            return False
        if plan.is_attack and (each.id == user.id or not each.stands):
            return False
        is_meant = each.character.is_npc == user.is_npc or not (acts and plan.only_helps)
        return is_meant and any(map(takes, each.box.cells()))

    return Sweep(
        scene, token, cell, takes, [*filter(is_caught, scene.tokens)], is_harmful=acts and not plan.only_helps
    )


def cell_of_one(table: Table, user: Character, deed: Deed, plan: Plan, target: Character) -> Cell | None:
    """Where a lone target stands, if an area that was aimed there would harm others too."""
    if not (table.setup.map_id and area_of(deed)):
        return None
    scene = scenes.find(table)
    token = next((each for each in scene.known(to_gm=table.is_gm) if each.id == target.id != user.id), None)
    if not (token and scene.token_of(user.id)) or not cells.distance(token.box, _token_of(scene, user).box):
        return None
    found = sweep(scene, user, deed, plan, token.box.middle)
    return (
        found.cell
        if found.is_harmful and any(each != token for each in found.seen(by_gm=table.is_gm))
        else None
    )


def nearness(scene: Scene) -> Callable[[int, int], bool | None]:
    """Tells of two characters whether they are in neighbouring cells; None unless both are on the map."""
    boxes = {each.id: each.box for each in scene.tokens}
    return lambda one, other: (
        cells.distance(boxes[one], boxes[other]) <= 1 if {one, other} <= boxes.keys() else None
    )


def out_of_range(
    scene: Scene, exchange: Exchange, deed: Deed, cell: Cell | None, users: Mapping[int, Character]
) -> Iterator[OutOfRange]:
    """Each target, or the cell, that was too far from its user. Nothing is told of a secret foe."""
    seen, area = {each.id: each for each in scene.known(to_gm=False)}, area_of(deed)

    def check(user: Token, used: Deed, target: str, box: Box) -> Iterator[OutOfRange]:
        character, length = users[user.id], cells.distance(user.box, box) * scene.scale.cell_length
        most = measures.range_of(character.game, character.sheet, used)
        if most and length > max(most, scene.scale.cell_length):
            is_melee = most <= 2 * scene.scale.cell_length
            yield OutOfRange(character.name, target, length, most, scene.scale.unit, is_melee)

    if cell and area and not shapes.starts_at_user(area, deed.range):
        for key in users.keys() & seen.keys():
            yield from check(seen[key], deed, cell.name, square(cell))
    for blow in () if area else exchange.blows:
        if {blow.attacker, blow.target} <= seen.keys():
            used = deeds.of_sheet(users[blow.attacker].sheet).get(blow.weapon, deed)
            yield from check(
                seen[blow.attacker], used, seen[blow.target].character.name, seen[blow.target].box
            )
