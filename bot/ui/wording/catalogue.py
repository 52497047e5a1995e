"""Picking an ability from a menu, and asking for the figures that the game file lacks."""

from bot.actions.core.characters import Character
from bot.language import game_term, joined, say, tr
from bot.rules import typed
from bot.rules.game import Kind, PriceRange
from bot.rules.sheets import abilities
from bot.rules.sheets.abilities import AbilityRequest
from bot.ui.frame.controls import form_values
from bot.ui.frame.reply import Form, Input, Option
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import dotted

# The first character of a menu's value. A form has to be the first answer, so this is settled in advance.
UNLISTED: dict[Kind, str] = {
    "trump": tr("Unlisted trump"),
    "fault": tr("Unlisted fault"),
    "power": tr("Unlisted power"),
}
_ASK, _READY = "?", "!"


def _inputs(character: Character, kind: Kind, name: str) -> list[Input]:
    game, held = character.game, character.sheet
    entry = abilities.entry_of(game, name)
    inputs, from_the_book = [] if name else [Input("name", tr("Name"))], tr("From your book")
    last = abilities.last_typed(game, held, name)
    if abilities.next_price(game, held, name) is None:
        price = entry.price
        prompt = (
            tr("From {least} to {most}", least=price.least, most=price.most)
            if isinstance(price, PriceRange)
            else from_the_book
        )
        label = tr("{Expoints} it gives") if kind == "fault" else tr("Price in {Expoints}")
        inputs.append(Input("cost", label, prompt, str(last.cost) if last else "", longest=9))
    if abilities.asks_amount(game, name):
        label = tr("How much it changes {targets}", targets=joined(", ", map(game.words.pool, entry.adds)))
        inputs.append(
            Input("amount", label, from_the_book, str(last.amount or "") if last else "", longest=9)
        )
    if abilities.asks_attribute(game, held, name):
        names = game.attributes.names
        inputs.append(
            Input("attribute", tr("Casting Attribute"), options=names, labels=[*map(game_term, names)])
        )
    return inputs


def asks_only_attribute(character: Character, kind: Kind, name: str) -> bool:
    """Whether the one thing to ask before taking an ability is the attribute to cast with."""
    return [each.id for each in _inputs(character, kind, name)] == ["attribute"]


def summary(character: Character, kind: Kind, name: str) -> str:
    """Price and effect, in plain text."""
    game = character.game
    entry, price = abilities.entry_of(game, name), abilities.next_price(game, character.sheet, name)
    asked = (
        f"{entry.price.least}-{entry.price.most}"
        if isinstance(entry.price, PriceRange)
        else tr("what your book says")
    )
    effects = [
        game.words.pool(target) if amount == "asked" else f"{amount:+} {game.words.pool(target)}"
        for target, amount in entry.adds.items()
    ]
    worth = asked if price is None else price
    cost = tr("gives {price}", price=worth) if kind == "fault" else tr("costs {price}", price=worth)
    return dotted(cost, ", ".join(effects), tr("makes a caster") if entry.caster else None)


def option(character: Character, kind: Kind, name: str) -> Option:
    """An ability as a menu's choice, whose value says whether a form must follow."""
    return Option(
        game_term(name),
        (_ASK if _inputs(character, kind, name) else _READY) + name,
        summary(character, kind, name),
    )


def read_pick(value: str) -> tuple[str, bool]:
    """The ability's name, and whether it needs a form."""
    return value[1:], value.startswith(_ASK)


def form(character: Character, kind: Kind, name: str, form_id: str) -> Form:
    """Asks for whatever the game file does not say of an ability."""
    # The list may be older than the sheet, and a form can't be empty.
    inputs = _inputs(character, kind, name) or [Input("name", tr("Name"), value=game_term(name))]
    return Form(game_term(name) if name else say(UNLISTED[kind]), form_id, inputs)


def read_request(interaction: Interaction, kind: Kind, name: str) -> AbilityRequest:
    """The ability that a submitted `form` asks for."""
    given = form_values(interaction)
    cost, amount = (
        typed.number(given[key], what) if key in given else None
        for key, what in (("cost", tr("The cost")), ("amount", tr("The amount")))
    )
    return AbilityRequest(kind, given.get("name", name), cost, amount, given.get("attribute"))
