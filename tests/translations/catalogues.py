"""One language's file: bringing it into line with the source, finding its faults, and compiling it."""

import io
import re

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot._application import CONTEXT, LONGEST_DESCRIPTION
from bot.language._text import blanks_of
from tests.translations.messages import ROOT

FOLDER = ROOT / "data" / "languages"
_HEADER = {
    "project": "Fatekeeper",
    "header_comment": "# Fatekeeper's messages. docs/languages.md says how to translate them.",
    **dict.fromkeys(("version", "msgid_bugs_address", "last_translator", "language_team"), "-"),
}
_COMMAND = re.compile(r"(?<![\w/}>)*])/[a-z][-a-z]+")


def read(file):
    """A catalogue, or an empty one for a language that has no file yet."""
    if not file.exists():
        return Catalog(file.stem.replace("-", "_"), fuzzy=False, charset="utf-8", **_HEADER)
    with file.open("rb") as content:
        return read_po(content, abort_invalid=True)


def update(file, template):
    """Adds the new messages to a file, drops those that are gone, and compiles it."""
    catalogue = read(file)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # a % in a message is only ever a percent sign
    with file.open("wb") as content:
        write_po(content, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    file.with_suffix(".mo").write_bytes(compiled(read(file)))


def compiled(catalogue):
    content = io.BytesIO()
    write_mo(content, catalogue)
    return content.getvalue()


def _forms(value):
    return list(value) if isinstance(value, list | tuple) else [value]


def _is_translated(message):
    return bool(message) and all(_forms(message.string)) and not message.fuzzy


def untranslated(catalogue, template):
    """The source's messages for which a player would get English."""
    return [each for each in template if each.id and not _is_translated(catalogue.get(each.id, each.context))]


def faults(catalogue, template):
    """A line for each translation that does not fit its message."""
    for message in catalogue:
        source = message.id and template.get(message.id, message.context)
        if not (source and any(_forms(message.string))):
            continue
        english, forms = _forms(source.id), _forms(message.string)
        plurals = catalogue.num_plurals if source.pluralizable else 1
        if _forms(message.id) != english or len(forms) != plurals or not all(forms):
            yield f"its plural forms differ from the source's, or are not all {plurals} there: {english[0]}"
        elif any(blanks_of(form) not in map(blanks_of, english) for form in forms):
            yield f"its blanks differ from the source's: {english[0]}"
        elif any(set(_COMMAND.findall(form)) != set(_COMMAND.findall(english[-1])) for form in forms[-1:]):
            yield f"the names of commands must stay as they are: {english[0]}"
        elif message.context == CONTEXT and len(forms[0]) > LONGEST_DESCRIPTION:
            yield f"it is over {LONGEST_DESCRIPTION} characters: {english[0]}"
