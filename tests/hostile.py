"""Files written to cost as much as they can, with a part of the refusal that each should get."""

import json

from bot.rules import limits
from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import write_sheet
from tests.sheets import LEGACY, finished

DEEP_FILE = bundled()["deep-and-dark"]


def sheet_with(**parts):
    content = json.loads(write_sheet(finished(LEGACY))) | parts
    return json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode()


def refused_game_files():
    room = limits.UPLOAD_BYTES - len(DEEP_FILE.encode()) - 100
    strangers = ",".join(f'"x{number}"' for number in range(room // 9))
    texts = {
        "one dotted key": ("a." * 16_000 + "a = 1", "parts at most"),
        "one dotted heading": ("[" + '"a" . ' * 40_000 + "a]", "parts at most"),
        "brackets in brackets": ("a = " + "[" * 100_000, "nested too deeply"),
        "too many values": ("a = [" + "1," * 120_000 + "]", "more than"),
        "unclosed strings": ('"""\\' * 60_000, "not TOML"),
        "the most tables": ("".join(f"[t{n}.a.a.a.a.a.a.a.a]\n" for n in range(5_500)), "no such setting"),
        "the most unknown keys": ("".join(f"k{n}=1\n" for n in range(28_000)), "no such setting"),
        "the most wrong values": (DEEP_FILE.replace("[16, ", "[" + '"",' * 49_000), "creation.array"),
        "the most unknown names": (
            DEEP_FILE.replace("keep = 3", f"keep = 3\norder = [{strangers}]"),
            "not an attribute",
        ),
        "one long name": (f'"{"ﷺ" * 80_000}" = 1\n{DEEP_FILE}', "no such setting"),
    }
    return {name: (text.encode(), cause) for name, (text, cause) in texts.items()}


def refused_sheets():
    return {
        "20,000 skills": (sheet_with(skills={f"s{number}": 1 for number in range(20_000)}), "more than"),
        "9,000 skills": (sheet_with(skills={f"s{number}": 1 for number in range(9_000)}), "no such name"),
        "9,000 wrong values": (sheet_with(items={f"s{number}": "x" for number in range(9_000)}), "items.s0"),
        "too many lists": (b'{"format": 1, "a": [' + b"[]," * 170_000 + b"[]]}", "more than"),
        "long names": (
            sheet_with(skills={f"{number}{'ﷺ' * 400}": 1 for number in range(400)}),
            "no such name",
        ),
    }


def densest_game(game_id="dense"):
    """A legal file of nearly the limit's size, with as much in it as will fit."""
    table = "{" + ",".join(f"{number}=1" for number in range(200)) + "}"
    terms = ",".join([f'{{stat="Brawn",table={table}}}'] * 12)
    rolls = "".join(f"[rolls.R{number}]\nsum=[{terms}]\n" for number in range(18))
    return (DEEP_FILE.replace('id = "deep-and-dark"', f'id = "{game_id}"') + rolls).encode()
