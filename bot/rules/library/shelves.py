"""Finding the entries of a game's library. None is read until a table that has it asks."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib import resources
from pathlib import Path
from typing import Generic, TypeVar

from bot.names import fold
from bot.rules.game import Game
from bot.rules.library.entries import Creature, Gear, Spell
from bot.rules.value import Value

T = TypeVar("T", bound=Value)
_SORTS = {Creature: "creature", Spell: "spell", Gear: "gear"}
_host_folder: Path | None = None


class Shelf(Generic[T]):
    """The entries of one sort. Each stays the text of its line until it is asked for."""

    def __init__(self, model: type[T], texts: Mapping[str, str]) -> None:
        self._model, self._texts = model, texts
        self.names = sorted(texts)
        self._by_key = {fold(name): name for name in texts}

    def find(self, typed: str) -> str | None:
        """The name of the entry that was typed in full."""
        return self._by_key.get(fold(typed))

    def holding(self, typed: str) -> list[str]:
        """The names that have this text in them."""
        key = fold(typed)
        return [name for folded, name in self._by_key.items() if key in folded]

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
        spellings: dict[tuple[str, str], str] = {}
        for line in (each for each in lines if each and not each.startswith("#")):
            sort, name, text = line.split("\t")
            texts[sort][spellings.setdefault((sort, fold(name)), name)] = text
        self.creatures = Shelf(Creature, texts["creature"])
        self.spells = Shelf(Spell, texts["spell"])
        self.gear = Shelf(Gear, texts["gear"])


def library_of(game: Game) -> Library:
    """A game's library; an empty one if it has none."""
    return _load(game.library)


def line_of(name: str, entry: Creature | Spell | Gear) -> str:
    """An entry as a library's file has it."""
    return "\t".join([_SORTS[type(entry)], name, entry.model_dump_json(exclude_defaults=True)])


def host_file(folder: Path, library_id: str) -> Path:
    """Where a host's own entries are, which lie over the shipped ones."""
    return folder / f"library-{library_id}.tsv"


def use_host_folder(folder: Path | None) -> None:
    """Says where the host's files are, and has each library read afresh when it is next asked for."""
    global _host_folder
    _host_folder = folder
    _load.cache_clear()


@cache
def _load(library_id: str | None) -> Library:
    if not library_id:
        return Library()
    files = [resources.files("data") / "library" / f"{library_id}.tsv"]
    files += [host_file(_host_folder, library_id)] if _host_folder else []
    return Library(line for file in files if file.is_file() for line in file.read_text("utf-8").split("\n"))
