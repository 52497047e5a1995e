"""Finding the entries of a game's library. None is read until a table that has it asks."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib import resources
from typing import Generic, TypeVar

from bot.names import fold
from bot.rules.game import Game
from bot.rules.library.entries import Creature, Gear, Spell
from bot.rules.value import Value

T = TypeVar("T", bound=Value)


class Shelf(Generic[T]):
    """The entries of one sort. Each stays the text of its line until it is asked for."""

    def __init__(self, model: type[T], texts: Mapping[str, str]) -> None:
        self._model, self._texts = model, texts
        self.names = sorted(texts)
        self._by_key = {fold(name): name for name in texts}

    def find(self, typed: str) -> str | None:
        """The name of the entry that was typed in full."""
        return self._by_key.get(fold(typed))

    def __getitem__(self, name: str) -> T:
        return self._model.model_validate_json(self._texts[name])

    @cached_property
    def entries(self) -> dict[str, T]:
        """All of them, by name."""
        return {name: self[name] for name in self.names}


class Library:
    """Made from lines that each have a sort, a name and an entry's JSON, with tabs between. A later line
    replaces an earlier one of its name."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        texts: dict[str, dict[str, str]] = {"creature": {}, "spell": {}, "gear": {}}
        for line in (each for each in lines if each and not each.startswith("#")):
            sort, name, text = line.split("\t")
            texts[sort][name] = text
        self.creatures = Shelf(Creature, texts["creature"])
        self.spells = Shelf(Spell, texts["spell"])
        self.gear = Shelf(Gear, texts["gear"])


def library_of(game: Game) -> Library:
    """A game's library; an empty one if it has none."""
    return _load(game.library)


@cache
def _load(library_id: str | None) -> Library:
    file = resources.files("data") / "library" / f"{library_id}.tsv"
    return Library(file.read_text("utf-8").split("\n") if library_id and file.is_file() else ())
