"""Picking an ability from a menu, and asking for the figures that the game file lacks."""

from bot.actions.core.characters import Character
from bot.rules import typed
from bot.rules.game import Kind, PriceRange
from bot.rules.sheets import abilities
from bot.rules.sheets.abilities import AbilityRequest
from bot.ui.frame.controls import form_values
from bot.ui.frame.reply import Form, Input, Option
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import dotted

# The first character of a menu's value. A form has to be the first answer, so this is settled in advance.
_ASK, _READY = "?", "!"


def _inputs(character: Character, kind: Kind, name: str) -> list[Input]:
    game, held = character.game, character.sheet
    entry = abilities.entry_of(game, name)
    inputs = [] if name else [Input("name", "Name")]
    if abilities.next_price(game, held, name) is None:
        price = entry.price
        prompt = f"From {price.least} to {price.most}" if isinstance(price, PriceRange) else "From your book"
        inputs.append(
            Input("cost", "Expoints it gives" if kind == "fault" else "Price in Expoints", prompt, longest=9)
        )
    if abilities.asks_amount(game, name):
        inputs.append(
            Input("amount", f"How much it changes {', '.join(entry.adds)}", "From your book", longest=9)
        )
    if abilities.asks_attribute(game, held, name):
        inputs.append(Input("attribute", "Casting Attribute", options=game.attributes.names))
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
        else "what your book says"
    )
    effects = [
        target if amount == "asked" else f"{amount:+} {target}" for target, amount in entry.adds.items()
    ]
    cost = f"{'gives' if kind == 'fault' else 'costs'} {asked if price is None else price}"
    return dotted(cost, ", ".join(effects), "makes a caster" if entry.caster else None)


def option(character: Character, kind: Kind, name: str) -> Option:
    """An ability as a menu's choice, whose value says whether a form must follow."""
    return Option(
        name, (_ASK if _inputs(character, kind, name) else _READY) + name, summary(character, kind, name)
    )


def read_pick(value: str) -> tuple[str, bool]:
    """The ability's name, and whether it needs a form."""
    return value[1:], value.startswith(_ASK)


def form(character: Character, kind: Kind, name: str, form_id: str) -> Form:
    """Asks for whatever the game file does not say of an ability."""
    # The list may be older than the sheet, and a form can't be empty.
    inputs = _inputs(character, kind, name) or [Input("name", "Name", value=name)]
    return Form(name or f"An unlisted {kind}", form_id, inputs)


def read_request(interaction: Interaction, kind: Kind, name: str) -> AbilityRequest:
    """The ability that a submitted `form` asks for."""
    given = form_values(interaction)
    cost, amount = (
        typed.number(given[key], f"The {key}") if key in given else None for key in ("cost", "amount")
    )
    return AbilityRequest(kind, given.get("name", name), cost, amount, given.get("attribute"))
