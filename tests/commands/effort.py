"""Counting what play takes.

A button is one tap, and a menu one to open it and one for each pick, with one more to close it where several
can be picked."""

import pytest

from tests.commands.playtest import Person


class Effort:
    """The commands, taps and public messages since it was last read."""

    def __init__(self, play):
        self._play, self.commands, self.taps, self._seen = play, 0, 0, set()
        self.read()

    def read(self):
        public = {message.id for message in self._play.stage.channel.history()}
        counts = {"commands": self.commands, "taps": self.taps, "messages": len(public - self._seen)}
        self.commands, self.taps, self._seen = 0, 0, public
        return counts


@pytest.fixture
def count_from_now(monkeypatch):
    def begin(play):
        effort = Effort(play)
        tries, presses, picks = Person.tries, Person.presses, Person.picks

        def typing(person, command, /, **options):
            effort.commands += 1
            return tries(person, command, **options)

        def pressing(person, seen, label):
            effort.taps += 1
            return presses(person, seen, label)

        def picking(person, seen, prompt, *labels):
            menu = next(menu for menu in seen.menus if menu["placeholder"].startswith(prompt))
            effort.taps += 1 + len(labels) + (menu["max_values"] > 1)
            return picks(person, seen, prompt, *labels)

        for name, counted in {"tries": typing, "presses": pressing, "picks": picking}.items():
            monkeypatch.setattr(Person, name, counted)
        return effort

    return begin
