"""Using the buttons, menus and forms of old messages, each on the table as it was left."""

import re
from collections import defaultdict, deque
from typing import NamedTuple

from tests.commands.playtest import Person
from tests.commands.test_every_door import Siege, forged, sent_with, stored_sheets_of
from tests.discord_limits import walk

PEOPLE = ("gm", "ada", "ben")
_TRIED_OF_A_KIND, _KEPT_OF_A_KIND = 8, 2
# What the GM types first, for the controls that the fight in progress would turn down.
_FIRST = {
    "join": ["initiative remove", {"character": "Tobin"}],
    "campaign-here": ["initiative end", {}],
}


class Drawn(NamedTuple):
    """A control, who was answered with it, and the name of the channel."""

    component: dict
    person: str
    channel: str


class Witness(Person):
    """One of PEOPLE, who adds every control that they are answered with to `drawn`."""

    def __init__(self, play, name, channel, drawn):
        super().__init__(play, getattr(play, name).actor, channel)
        self.name, self.drawn = name, drawn

    def at(self, channel):
        return Witness(self.play, self.name, channel, self.drawn)

    async def does(self, deed):
        seen = await super().does(deed)
        self.drawn.extend(Drawn(each, self.name, self.channel.name) for each in _controls_of(seen))
        return seen


def _controls_of(seen):
    if seen.result.modal:
        return [seen.result.modal]
    parts = (part for each in (seen, *seen.others) if each.message for part in walk(each.message.components))
    return [part for part in parts if "custom_id" in part and not part.get("disabled")]


async def meet_in_voice(play):
    """Puts everyone in a voice channel, for an award to those who are there."""
    voice = play.guild.create_voice_channel("voice")
    for name in PEOPLE:
        await getattr(play, name).actor.join_voice(voice)


def control_name(data):
    """Such as "party", for the id "party@3:1"."""
    return re.split("[|@:]", data["custom_id"].lstrip("+"))[0]


class Outcome(NamedTuple):
    """`before` and `after` hold the sheets by id, and `wrote` names the tables that changed."""

    seen: object
    before: dict
    after: dict
    wrote: list

    @property
    def refused(self):
        return bool(self.seen.message and self.seen.refused)

    @property
    def form(self):
        """The control of the form that opened, if one did."""
        return self.seen.result.modal and control_name(self.seen.result.modal)

    @property
    def changed(self):
        """The fields that differ, by sheet: all of a new one, and None for a deleted one."""
        return {
            key: sheet and {name: now for name, now in sheet.items() if now != (was or {}).get(name)}
            for key, sheet in self.after.items()
            if sheet != (was := self.before.get(key))
        }


class Presser:
    """Makes presses, and puts the database back after each."""

    def __init__(self, play):
        self.play, self._siege, self._carriers = play, Siege(play, None), {}
        self._start = self._siege.snapshot()

    def _sheets(self):
        sheets = stored_sheets_of(self.play)
        return {str(key): sheet and sheet.model_dump(mode="json") for key, sheet in sheets.items()}

    async def press(self, press):
        """Sends the `type` and `data` of a press, `by` a person, `in` a channel. It may name a command
        that the GM types `first`."""
        play, seat = self.play, (press["by"], press.get("in", "table"))
        person = getattr(play, seat[0]).at(play.guild.channels[seat[1]])
        if seat not in self._carriers:
            self._carriers[seat] = await person.types("rules show")
        if "first" in press:
            command, options = press["first"]
            await play.gm.types(command, **options)
        before, rows = self._sheets(), play.stored()
        play.dice.start_again()
        seen = await forged(person, self._carriers[seat], press["type"], press["data"])
        wrote = sorted(table for table, now in play.stored().items() if now != rows[table])
        outcome = Outcome(seen, before, self._sheets(), wrote)
        self._siege.restore(self._start)
        return outcome


def _kind(component):
    """Each menu of a control counts by itself, as does each page of the editor."""
    name = control_name(component)
    page = component["custom_id"].split(":")[2] if name == "edit" else ""
    return name, component.get("placeholder", "")[:14], page


async def record_presses(play, drawn):
    """Tries what was drawn, newest first, and all that it leads to. Keeps the presses that did most."""
    await meet_in_voice(play)
    presser, waiting = Presser(play), deque(reversed(drawn))
    worked, tried = defaultdict(list), set()
    while waiting:
        component, owner, channel = waiting.popleft()
        alike, identity = worked[_kind(component)], (component["custom_id"], channel)
        if identity in tried or len(alike) >= _TRIED_OF_A_KIND:
            continue
        tried.add(identity)
        for kind, data in sent_with(component, play.ada.id):
            for person in dict.fromkeys((owner, *PEOPLE)):
                press = {"by": person, "in": channel, "type": kind, "data": data}
                if first := _FIRST.get(control_name(data)):
                    press["first"] = first
                outcome = await presser.press(press)
                if not outcome.refused:
                    press |= {"changed": outcome.changed, "wrote": outcome.wrote, "form": outcome.form}
                    alike += [press] * (press not in alike)
                    waiting.extend(Drawn(each, person, channel) for each in _controls_of(outcome.seen))
                    break
    for alike in worked.values():
        alike.sort(key=lambda press: (not press["changed"], not press["wrote"]))
    return [press for _, alike in sorted(worked.items()) for press in alike[:_KEPT_OF_A_KIND]]
