"""Logging that keeps tokens and players' words out."""

import logging
import re
import traceback
from collections.abc import Iterator
from typing import Any

_TOKEN_IN_PATH = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/]+")


def _faulty_fields(errors: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Discord nests its complaints as the request was nested. Their wording may quote it, so only their
    codes are given."""
    for key, inner in errors.items() if isinstance(errors, dict) else ():
        if key == "_errors":
            yield f"{'.'.join(path) or 'the body'} ({', '.join(str(each.get('code')) for each in inner)})"
        else:
            yield from _faulty_fields(inner, (*path, key))


def summary(error: BaseException) -> str:
    """An error's type and codes, and if it is Discord's answer, the request and the fields at fault."""
    name = type(error).__name__
    response = getattr(error, "response", None)
    if not hasattr(error, "code") or response is None:
        return f"{name} {getattr(error, 'sqlite_errorname', '')}".rstrip()
    told = f"{name} {response.status}, code {error.code}"
    if url := getattr(response, "url", None):
        path = _TOKEN_IN_PATH.sub(r"\1…", url.path)
        told += f", for {response.method} {path}"
    fields = ", ".join(_faulty_fields(getattr(error, "_errors", None)))
    return f"{told}, in {fields}" if fields else told


class _WithoutMessages(logging.Formatter):
    """An exception's message may quote what a player typed, or an address with a token in it. Its summary
    and its place are enough to find the fault."""

    def formatException(self, ei: Any) -> str:
        error = ei[1]
        told: list[str] = []
        while error is not None and len(told) < 10:
            told.append("".join(traceback.format_tb(error.__traceback__)) + summary(error))
            error = error.__cause__ or error.__context__
        return "\nwhich led to:\n".join(reversed(told))


def start_logging(level: str) -> None:
    """Sends the log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutMessages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # The libraries' own debugging prints whole payloads and queries, so only ours may go that low.
    logging.basicConfig(handlers=[handler], level=max(logging.INFO, logging.getLevelNamesMapping()[level]))
    logging.getLogger("bot").setLevel(level)
