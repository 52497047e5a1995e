"""Matching names the way people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.language import (
    Text,
    as_sentence,
    game_term,
    in_every_language,
    joined,
    say,
    sentences,
    tr,
    tr_context,
    tr_plural,
)
from bot.refusal import Refusal

_PUNCTUATION = str.maketrans("‘’ʼ`“”‐‑‒–—−", "''''\"\"------")
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_JOINING_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
# Controls, zero-width spaces and direction overrides. Joiners stay: emoji and some scripts need them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# All else that takes no room or looks blank, and so can't tell one character's name from another's.
_UNSEEN = re.compile(
    "[\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c-\u200f\u2061-\u206f\u2800\ufe00-\ufe0f"
    "\ufff9-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Cyrillic, Greek, Armenian and rare Latin letters that pass for a plain one, in either case. Keys made with
# this are stored, so a change to it needs a migration.
_PASSES_FOR = str.maketrans(
    "авеѕзіјкмнорстухһԁԛԝѵӏ" "αβεζηικμνορτυχϳ" "օսոհ" "ıȷɑɡɩǀᴄᴏᴜᴠᴡᴢ",
    "abes3ijkmhopctyxhdqwvl" "abezhikmnoptyxj" "ounh" "ijagilcouvwz",
)  # fmt: skip
# These pass for another in one case only: a capital I for an l, but not the i of Mila.
_PASSES_AS_TYPED = str.maketrans("IІΙӀ1|0νυγ", "llllllovuy")
_LONGEST_NAME = 100  # longer text can be no name, so it is worth neither caching nor a search for the nearest
_LETTERS_TO_BE_SURE = 3
_LETTERS_A_SLIP = 4  # each slip past the first needs this many more letters
_CANDIDATES = 10
_FILLERS = frozenset({"a", "an", "the", "my", "of", "check", "roll", "save", "test", "skill", "score"})


# By each of a game's names, what it is called in other languages, folded.
OtherNames = Mapping[str, Collection[str]]
_NO_OTHER_NAMES: OtherNames = {}


def tidy(text: str) -> str:
    """One line, without stray spaces or invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def tidy_lines(text: str) -> str:
    """As `tidy`, for text that keeps its line breaks."""
    return "\n".join(tidy(line) for line in text.splitlines()).strip()


def fold(name: str) -> str:
    """What is left of a name without its case, accents, curly quotes, hyphens and stray spaces."""
    return _fold_remembered(name) if len(name) <= _LONGEST_NAME else _fold(name)


def _fold(name: str) -> str:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.translate(_PUNCTUATION)))
    return _JOINING_HYPHEN.sub(" ", tidy(plain)).casefold()


# Short names alone, which bounds it in bytes: about 300 kB as a rule, and under 5 MB whatever is typed.
_fold_remembered = lru_cache(maxsize=1024)(_fold)


def name_key(name: str) -> str:
    """A character's name as it is looked up: folded, and blind to invisible and look-alike letters."""
    key = fold(name)
    if key.isascii():
        return key
    return " ".join(_UNSEEN.sub("", key).translate(_PASSES_FOR).split()) or key


def look_alike(name: str, others: Iterable[str]) -> str | None:
    """The one of `others` that a reader could take for `name`."""

    def as_read(text: str) -> str:
        return name_key(text.translate(_PASSES_AS_TYPED))

    key, read = name_key(name), as_read(name)
    return next((other for other in others if name_key(other) == key or as_read(other) == read), None)


def listed(words: Iterable[object], last: str = "and") -> str:
    """Words as a list in a sentence: “a, b and c”, or with `last` “or”. “none” if there are none."""
    *most, final = list(words) or [tr_context("an empty list", "none")]
    if not most:
        return say(final) if isinstance(final, str) else str(final)
    if last == "and":
        return tr("{most} and {last}", most=joined(", ", most), last=final)
    if last == "or":
        return tr("{most} or {last}", most=joined(", ", most), last=final)
    return joined(f" {last} ", [joined(", ", most), final])


def a_few(names: Sequence[str], most: int = 5) -> str:
    """As `listed`, with a long list cut short: “a, b, c, d and 3 more”."""
    if len(names) <= most:
        return listed(names)
    return listed([*names[: most - 1], tr_plural("{count} more", "{count} more", len(names) - most + 1)])


def quoted(typed: str) -> str:
    """Typed text, short enough to repeat in a refusal."""
    text = tidy(typed)
    return in_quotes(text if len(text) <= 70 else f"{text[:69]}…")


def in_quotes(text: str) -> str:
    """Between the quotation marks of the reader's language."""
    return tr("“{text}”", text=text)


def capitalized(text: str) -> str:
    """With a capital first letter. `str.capitalize` would lower the others, such as a German noun's."""
    return text[:1].upper() + text[1:]


def shortened(typed: str) -> str:
    """Typed text, cut at a length that no name reaches, so that a search for it stays cheap."""
    return tidy(typed)[: 2 * _LONGEST_NAME]


def exact(typed: str, names: Iterable[str], also: OtherNames = _NO_OTHER_NAMES) -> str | None:
    """The name that was typed in full, whatever its case, accents and spacing; or None.

    For a game's names, give `game.other_names` as `also`, and each can be typed in any of its languages."""
    key = fold(typed)
    if not also:
        return next((name for name in names if fold(name) == key), None)
    names = list(names)
    return exact(typed, names) or next((name for name in names if key in also.get(name, ())), None)


def suggestion(typed: str, names: Iterable[str]) -> str:
    """`did_you_mean`, with a leading space."""
    offer = did_you_mean(typed, names)
    return offer and joined("", [" ", offer])


def did_you_mean(typed: str, names: Iterable[str], also: OtherNames = _NO_OTHER_NAMES) -> str:
    """A sentence offering the nearest name; empty if none is near."""
    key = fold(typed[:_LONGEST_NAME])
    names = list(names)
    meant = {other: name for name in names for other in also.get(name, ())} | {name: name for name in names}
    similar = process.extract(
        key, list(meant), scorer=fuzz.WRatio, processor=fold, score_cutoff=60, limit=_CANDIDATES
    )
    near = [name for name, _, _ in similar if _could_mean(key, fold(name))]
    nearest = min(near, key=lambda name: not _is_slip_for(key, fold(name)), default=None)
    return tr("Did you mean {name}?", name=_as_shown(meant[nearest], also)) if nearest else ""


def _as_shown(name: str, also: OtherNames) -> str:
    return game_term(name) if name in also and not isinstance(name, Text) else name


def _could_mean(typed: str, name: str) -> bool:
    """Whether the text is the name misspelt, or some of its words. A name with other words is another thing,
    as hit dice are no dice."""
    typed_words, name_words = (re.findall(r"[^\W_]+", each) for each in (typed, name))
    if name_words and _is_slip_for("".join(typed_words), "".join(name_words)):
        return True
    telling = [word for word in typed_words if word not in _FILLERS and not word.isdigit()]
    return bool(telling) and all(any(_stands_for(word, other) for other in name_words) for word in telling)


def _stands_for(word: str, other: str) -> bool:
    """Whether a word is another, or its start, or a slip for it. Some scripts put no spaces between words."""
    is_part = (len(word) > 1 and other.startswith(word)) or (not word.isascii() and word in other)
    return is_part or _is_slip_for(word, other)


def _is_slip_for(typed: str, name: str) -> bool:
    """A long word can bear more slips than a short one. People seldom get the first letter wrong."""
    length, slips = max(len(typed), len(name)), OSA.distance(typed, name)
    if typed[:1] != name[:1] and sorted(typed) != sorted(name):
        return slips == 1 and length > _LETTERS_A_SLIP
    return slips == 0 or (length >= _LETTERS_TO_BE_SURE and slips <= max(1, (length + 1) // _LETTERS_A_SLIP))


def misspelled(typed: str, names: Iterable[str]) -> str | None:
    """The name that is one slip of the finger away, if there is one."""
    key = fold(typed)
    near = (name for name in names if OSA.distance(key, fold(name)) == 1)
    return next((name for name in near if set(key) & set(fold(name))), None)  # “a” is no slip for “b”


@cache
def ways_to_type(words: str) -> tuple[str, ...]:
    """A message's word, or its several with commas between, from every language, folded."""
    return tuple(fold(word) for word in ",".join(in_every_language(words)).split(","))


def pick(
    typed: str,
    names: Iterable[str],
    what: str,
    *,
    prefix: bool = True,
    advice: str = "",
    also: OtherNames = _NO_OTHER_NAMES,
) -> str:
    """The name that `typed` stands for, whole or by an unambiguous prefix.

    `what` is the sentence, from `tr`, that says that there is none. A plain noun gives one in English."""
    names = list(names)
    if found := exact(typed, names, also):
        return found
    key = fold(typed)
    starting = [name for name in names if fold(name).startswith(key)] if prefix and key else []
    if prefix and key and not starting:  # a prefix of the file's own names means what it always has
        starting = [name for name in names if any(other.startswith(key) for other in also.get(name, ()))]
    if len(starting) == 1:
        return starting[0]
    if starting:
        choices = listed((_as_shown(name, also) for name in starting[:8]), "or")
        raise Refusal(
            tr("{typed} could be {choices}. Type a little more of it.", typed=quoted(typed), choices=choices)
        )
    offer = did_you_mean(typed, names, also)
    if not offer and 0 < len(names) <= 12:
        offer = tr("Choose {choices}.", choices=listed((_as_shown(name, also) for name in names), "or"))
    missing = as_sentence(what, f"There is no {{}} called {quoted(typed)}.")
    raise Refusal(sentences(missing, offer, advice))


def pick_to_change(
    typed: str, names: Iterable[str], what: str, *, advice: str = "", also: OtherNames = _NO_OTHER_NAMES
) -> str:
    """As `pick`, for a command that changes a sheet. Two letters may be short for anything, as AC is."""
    name = pick(typed, names, what, advice=advice, also=also)
    if len(fold(typed)) < _LETTERS_TO_BE_SURE and not exact(typed, [name], also):
        raise Refusal(
            tr(
                "{typed} is too short to be sure of. If you mean {name}, type more of it.",
                typed=quoted(typed),
                name=_as_shown(name, also),
            )
        )
    return name


def ranked(typed: str, names: Iterable[str]) -> list[str]:
    """Names for autocomplete: those that start with the text, those that hold it, or else near misses."""
    key = fold(typed)
    names = list(names)
    holding = sorted((name for name in names if key in fold(name)), key=lambda n: not fold(n).startswith(key))
    if holding:
        return holding
    return [hit[0] for hit in process.extract(typed, names, processor=fold, score_cutoff=65, limit=10)]
