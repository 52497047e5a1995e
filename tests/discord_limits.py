"""Discord's limits on what a bot sends, those that simcord does not check included."""

import re

from bot.ui.frame.text import length

MODAL, AUTOCOMPLETE = 9, 8
ON_A_MESSAGE = 3
LONGEST_ALT_TEXT = 1_024
OWN_FILE = "attachment://"
_LENGTHS = {"custom_id": 100, "placeholder": 150, "description": 100, "content": 4000}


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


def media_in(components):
    """The files and pictures that they show."""
    for part in walk(components):
        for holder in (part, *part.get("items", [])):
            yield from (holder[key] for key in ("file", "media") if key in holder)


def faults_in(components, files):
    """What Discord would refuse in the menus and files of a message that has files of these names."""
    for part in walk(components):
        chosen = part.get("default_values")
        if chosen is not None and not part.get("min_values", 1) <= len(chosen) <= part.get("max_values", 1):
            yield f"a menu can't have {len(chosen)} default values"
        if "file" in part and not part["file"]["url"].startswith(OWN_FILE):
            yield f"a file can't be sent as {part['file']['url']}"
    for media in media_in(components):
        if media["url"].startswith(OWN_FILE) and media["url"].removeprefix(OWN_FILE) not in files:
            yield f"{media['url']} is not attached"


def unheard_in(components):
    """What a screen reader could not convey: a picture with no alt text, or a bar with no figure after it."""
    for part in walk(components):
        for picture in (each for each in (part, *part.get("items", [])) if "media" in each):
            if not 0 < len(picture.get("description") or "") <= LONGEST_ALT_TEXT:
                yield picture
        yield from re.findall(r"[▰▱◆◇]+(?![^\n·]*[0-9]).*", part.get("content", ""))


def check_components(components, files=()):
    assert list(faults_in(components, files)) == []
    assert list(unheard_in(components)) == []
    parts = list(walk(components))
    assert len(parts) <= 40
    assert sum(length(part.get("content", "")) for part in parts) <= 4000
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(ids) == len(set(ids))
    for part in parts:
        lengths = _LENGTHS | {"description": LONGEST_ALT_TEXT} if "media" in part else _LENGTHS
        assert all(0 < len(part[key]) <= most for key, most in lengths.items() if part.get(key) is not None)
        assert part["type"] != 1 or 1 <= len(part["components"]) <= 5
        assert len(part.get("label") or "") <= (80 if part["type"] == 2 else 45)
        if "options" in part:
            values = [option["value"] for option in part["options"]]
            assert part["max_values"] <= len(values) == len(set(values)) <= 25
            assert all(
                0 < len(o[key]) <= 100
                for o in part["options"]
                for key in ("label", "value", "description")
                if key in o
            )


def check_request(body):
    """Gives the ids of the users that the message may ping."""
    data = body.get("data", body) or {}
    if body.get("type") == AUTOCOMPLETE:
        assert len(data["choices"]) <= 25
        assert all(
            0 < length(c["name"]) <= 100 and 0 < length(str(c["value"])) <= 100 for c in data["choices"]
        )
    elif body.get("type") == MODAL:
        assert (
            len(data["title"]) <= 45,
            len(data["custom_id"]) <= 100,
            1 <= len(data["components"]) <= 5,
        ) == (True,) * 3
        check_components(data["components"])
    elif data.get("content") or data.get("components"):
        assert length(data.get("content") or "") <= 2000
        assert len(data.get("attachments", [])) <= 10
        check_components(
            data.get("components", []), [file["filename"] for file in data.get("attachments", [])]
        )
        assert data["allowed_mentions"]["parse"] == []
        return [int(user) for user in data["allowed_mentions"].get("users", [])]
    return []


def check_command(command, depth=0):
    """Gives the number of characters that count toward the command's 8,000."""
    options = command.get("options", [])
    if not depth and command["type"] == ON_A_MESSAGE:
        assert max(map(len, [command["name"], *command.get("name_localizations", {}).values()])) <= 32
        return len(command["name"])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    assert 1 < len(command["description"]) <= 100, command["name"]
    assert len(options) <= 25
    assert len({option["name"] for option in options}) == len(options)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    assert depth <= 3
    assert set(command.get("channel_types", ())) <= {0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}
    choices = command.get("choices", [])
    assert len(choices) <= 25
    assert not (choices and command.get("autocomplete"))
    own = (
        len(command["name"])
        + len(command["description"])
        + sum(len(c["name"]) + len(str(c["value"])) for c in choices)
    )
    return own + sum(check_command(option, depth + 1) for option in options)
