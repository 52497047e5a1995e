"""Two made-up languages, one for the table and one for each reader, in which any test of commands can run.

Each writes a message in another alphabet and makes it a third longer. What the bot sends is checked in that
form, and then turned back into English, so the test reads it as usual."""

import io
import re
import string
from collections import UserDict
from functools import cache
from gettext import NullTranslations

from simcord.http import router

from bot.language import _text
from bot.rules.game.game_file import bundled, read_game
from bot.ui.frame import _voices, layout, live
from bot.ui.frame.reply import Button
from tests.discord_limits import AUTOCOMPLETE, MODAL, check_request
from tests.translations import messages

TABLE, READER = "circled", "glagolitic"
ALPHABETS = {
    TABLE: "".join(map(chr, [*range(0x24D0, 0x24EA), *range(0x24B6, 0x24D0)])),
    READER: "".join(map(chr, [*range(0x2C30, 0x2C4A), *range(0x2C00, 0x2C1A)])),
}
COPIED = "".join(map(chr, [*range(0xFF41, 0xFF5B), *range(0xFF21, 0xFF3B)]))  # for a label that is sent again
PADDING = "∘"
SENT_BEFORE = "sent before"  # marks a card that the bot has only copied from one of its messages
EPHEMERAL, UPDATE = 64, 7
# What is typed in English in every language, and so is shown in it.
KEYWORDS = "party foes me dF KiB MiB Main Fatekeeper adv dis vs True False GM DM Game Master Dungeon"

_TO_ENGLISH = str.maketrans("".join([*ALPHABETS.values(), COPIED]), string.ascii_letters * 3, PADDING)
_READ_KEYS = ("content", "label", "placeholder", "description", "title", "name")
_WORD = re.compile(r"[A-Za-z]{2,}")
_NO_WORDS = re.compile(
    r"<t:\d+:\w>|https?://\S+|[-\w]+\.(?:toml|json|csv|md|txt|zip|png|pdf)\b|[a-z][-a-z]*:(?=\S)"
    r"|(?<![A-Za-z])[A-Za-z]{0,3}[0-9][0-9A-Za-z]*"  # dice
)


def disguised(text, language):
    """Its blanks stay as they are."""
    letters = str.maketrans(string.ascii_letters, ALPHABETS[language])
    pieces = re.split(r"(\{[^{}]*\}|\$\w+)", text)
    written = "".join(piece if place % 2 else piece.translate(letters) for place, piece in enumerate(pieces))
    return written + PADDING * (len("".join(pieces[::2])) // 3)


@cache
def _template():
    return messages.gather()


class _Catalogue(NullTranslations):
    """Has just those messages that a translator would be given."""

    def __init__(self, language):
        super().__init__()
        self.language = language

    def pgettext(self, context, message):
        return disguised(message, self.language) if _template().get(message, context) else message

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, one, many, count):
        return disguised(one if count == 1 else many, self.language)


class _GameNames(UserDict):
    def __init__(self, language):
        super().__init__({language: language})
        self.language = language

    def get(self, name, _default=None):
        return disguised(name, self.language)


class _CopiedButton(Button):
    """One read back from a message, which the simulator holds in English."""

    def __new__(cls, label, *rest, **options):
        return Button(label.translate(str.maketrans(string.ascii_letters, COPIED)), *rest, **options)


def _each_text(value, change, key=None):
    """A copy of a request's body, with `change` made of each string and its key."""
    if isinstance(value, dict):
        return {name: _each_text(each, change, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_each_text(each, change, key) for each in value]
    return change(key, value) if isinstance(value, str) else value


def _strings(value, keys):
    found = []
    _each_text(value, lambda key, text: found.append(text) if key in keys else None)
    return found


class MadeUp:
    """Speaks them until the test ends, and gathers the `faults` in all that is sent."""

    def __init__(self, monkeypatch):
        _template()  # now, as it runs a loop of its own
        self.faults, self._typed, self._commands = {}, set(KEYWORDS.split()), re.compile("(?!)")
        self.allow(*bundled(), *(read_game(text).name for text in bundled().values()))
        self._pressed_in_private = False
        self._dispatch, self._redraw = router.dispatch, layout.redraw_arguments
        real, away = (
            _text.catalogue,
            _voices.Voices(*(_text.Voice(each, names=_GameNames(each)) for each in ALPHABETS)),
        )
        made_up = {language: _Catalogue(language) for language in ALPHABETS}
        monkeypatch.setattr(
            _text, "catalogue", lambda language, **how: made_up.get(language) or real(language, **how)
        )
        monkeypatch.setattr(_voices, "ENGLISH", TABLE)
        monkeypatch.setattr(_voices, "readers_language", self._hear)
        monkeypatch.setattr(_voices, "away_from_a_table", lambda each: self._hear(each) and away)
        monkeypatch.setattr(_voices, "_names_in", lambda _games, language: _GameNames(language))
        monkeypatch.setattr(layout, "redraw_arguments", self._redraw_marked)
        monkeypatch.setattr(live, "Button", _CopiedButton)
        monkeypatch.setattr(router, "dispatch", self._send)

    def allow(self, *texts):
        """Words that are players' own, though they came in no command."""
        for text in texts:
            words = _WORD.findall(text)
            self._typed.update(words, map(str.capitalize, words))

    def _hear(self, interaction):
        self._pressed_in_private = bool(interaction.message and interaction.message.flags.ephemeral)
        self.allow(
            interaction.user.display_name, *_strings(interaction.data, ("value", "username", "filename"))
        )
        return READER

    def _redraw_marked(self, *arguments, **options):
        redrawn = self._redraw(*arguments, **options)
        if redrawn:
            redrawn["view"]._container[SENT_BEFORE] = True
        return redrawn

    def _send(self, backend, method, path, *, json=None, files=(), **rest):
        if isinstance(json, list):
            self._learn(json)
        if not isinstance(json, dict):
            return self._dispatch(backend, method, path, json=json, files=files, **rest)
        check_request(json)
        card = (json.get("data", json) or {}).get("components") or [{}]
        texts = [] if card[0].pop(SENT_BEFORE, False) else _strings(json, _READ_KEYS)
        for file in files:
            if file.filename.endswith((".txt", ".md")):
                texts.append(file.fp.read().decode())
                file.fp = io.BytesIO(texts[-1].translate(_TO_ENGLISH).encode())
        english = _each_text(json, lambda _key, text: text.translate(_TO_ENGLISH))
        answer = self._dispatch(backend, method, path, json=english, files=files, **rest)
        message = (answer or {}).get("resource", {}).get("message", answer) or {}
        is_private = json.get("type") in (AUTOCOMPLETE, MODAL) or message.get("flags", 0) & EPHEMERAL
        # A walk presses a private card's buttons on a public message, and tells the bot that it is private.
        is_private |= self._pressed_in_private and (json.get("type") == UPDATE or path.endswith("@original"))
        for text in texts:
            self._check(text, ALPHABETS[TABLE if is_private else READER])
        return answer

    def _learn(self, commands):
        def paths(command, above):
            path = f"{above}{command['name']}"
            yield path
            for option in command.get("options", ()):
                yield from paths(option, f"{path} ") if option["type"] <= 2 else ()

        known = sorted((path for command in commands for path in paths(command, "/")), reverse=True)
        self._commands = re.compile("|".join(known))

    def _check(self, text, wrong_alphabet):
        for line in text.splitlines():
            rest = _NO_WORDS.sub(" ", self._commands.sub(" ", line))
            if words := [word for word in _WORD.findall(rest) if word not in self._typed]:
                self.faults.setdefault(f"not translated: {' '.join(words)[:80]}", line.translate(_TO_ENGLISH))
            if not set(line).isdisjoint(wrong_alphabet):
                self.faults.setdefault(
                    f"in another reader's language: {line.translate(_TO_ENGLISH)[:80]}", ""
                )

    def report(self):
        return "\n".join(f"{fault}    ← {line[:200]}" for fault, line in self.faults.items())
