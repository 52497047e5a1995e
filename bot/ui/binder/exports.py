"""The journal as a zip of Markdown files and pictures."""

import io
import re
import zipfile
from collections.abc import Mapping
from typing import NamedTuple

from bot.actions.binder import reading
from bot.actions.binder.reading import Bundle
from bot.language import tr, tr_plural
from bot.names import fold, tidy
from bot.rules.binder import links
from bot.store.binder.pages import Titled
from bot.ui.frame.controls import control
from bot.ui.frame.files import numbered_stem
from bot.ui.frame.reply import Button, Reply
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import lines, small

# All that Markdown or HTML could take for more than text. Each is made plain by a backslash.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$!]|^[-+=]|(?<=[0-9])[.)](?= |$)", re.MULTILINE)


class _Zipped(NamedTuple):
    data: bytes
    pages: int
    part: int
    parts: int


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _folder(page: Titled) -> str:
    """So that whoever passes the files on can tell the secrets from the rest."""
    if page.is_open:
        return "table"
    return "mine" if page.audience == "me" else "whispers" if page.reader_id else "gms"


def _markdown(text: str, paths: Mapping[str, str]) -> str:
    def link(title: str) -> str:
        path = paths.get(fold(title))
        return f"[{_escape(tidy(title))}](../{path}.md)" if path else _escape(title)

    pieces = (link(piece) if at % 2 else _escape(piece) for at, piece in enumerate(links.LINK.split(text)))
    return re.sub(r"(?<=.)\n(?=.)", "  \n", "".join(pieces))


def _zip(bundle: Bundle) -> _Zipped:
    paths = {
        each.id: f"{_folder(each)}/{numbered_stem(at, each.title)}"
        for at, each in enumerate(bundle.titles, 1)
    }
    by_title = {
        fold(each.title): paths[each.id] for each in sorted(bundle.titles, key=lambda each: each.is_open)
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for page, picture in bundle.pages:
            path, title = paths[page.id], _escape(page.title)
            blocks = [f"# {title}", _markdown(page.text, by_title)]
            if picture:
                archive.writestr(f"{path}.{picture.extension}", picture.data, zipfile.ZIP_STORED)
                blocks.append(f"![{title}]({path.partition('/')[2]}.{picture.extension})")
            archive.writestr(f"{path}.md", "\n\n".join(filter(None, blocks)) + "\n")
    return _Zipped(file.getvalue(), len(bundle.pages), bundle.part, bundle.parts)


def _show(zipped: _Zipped) -> Reply:
    data, pages, part, parts = zipped
    told = tr_plural("{count:,} page, as Markdown", "{count:,} pages, as Markdown", pages)
    if parts == 1:
        return Reply(told, private=True, files={"journal.zip": data})
    which = tr("This is part {part} of {parts}. Unpack them all into one folder.", part=part + 1, parts=parts)
    more = [Button(tr("The next part"), next_part(part + 1), "primary")] if part + 1 < parts else []
    return Reply(lines(told, small(which)), [more], private=True, files={f"journal-{part + 1}.zip": data})


async def export(interaction: Interaction, part: int = 0) -> None:
    """Answers with the pages that the caller may see."""
    await read(interaction, lambda table: reading.export(table, part, _zip), _show, private=True)


@control("journal-export")
async def next_part(interaction: Interaction, part: int) -> None:
    """More of a journal whose pictures are too many for one file."""
    await export(interaction, part)
