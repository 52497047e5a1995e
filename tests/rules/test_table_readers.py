"""Tables as books print them, and as spreadsheets and Foundry save them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.readers.tables import files
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder import table_dice
from bot.rules.binder.tables import RandomTable, Row

D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


def brief(table):
    return " ".join([table.die, *(f"{files.faces_of(row)}={row.text}" for row in table.rows)])


def in_file(name, text):
    return {title: brief(table) for title, table in files.read_file(name, text.encode()).tables.items()}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Wolves; Rain; A pedlar", "d3 1=Wolves 2=Rain 3=A pedlar"),
        ("Wolves\r\n\r\nRain\r\n", "d2 1=Wolves 2=Rain"),
        ("Only this", "d1 1=Only this"),
        ("1. Wolves\n2) Rain; sleet\n3: Fog\n4\tSun", "d4 1=Wolves 2=Rain; sleet 3=Fog 4=Sun"),
        ("1. Wolves\n1. Rain\n1. Fog", "d3 1=Wolves 2=Rain 3=Fog"),
        ("- 1 wolf\n- 9 rats\n- Fog", "d3 1=1 wolf 2=9 rats 3=Fog"),
        ("01–05 Wolves\n06 - 95 Rain\n96-00 Gold", "d100 1–5=Wolves 6–95=Rain 96–100=Gold"),
        ("01-99 Rain\n00 Gold", "d100 1–99=Rain 100=Gold"),
        ("00-49 Rain\n50-99 Gold", "d100-1 0–49=Rain 50–99=Gold"),
        ("d%\n00 Gold\n01-99 Rain", "d100-1 0=Gold 1–99=Rain"),
        ("1-8 Rain\n9-0 Gold", "d10 1–8=Rain 9–10=Gold"),
        ("1, 2 Rain\n3 to 6 Sun", "d6 1–2=Rain 3–6=Sun"),
        ("１～３ 狼\n４～６ 雨", "d6 1–3=狼 4–6=雨"),
        ("2-6 Miss\n7-9 Cost\n10-12 Hit", "2d6 2–6=Miss 7–9=Cost 10–12=Hit"),
        ("2d6 Outcome\n6- Miss\n7-9 Cost\n10+ Hit", "2d6 2–6=Miss 7–9=Cost 10–12=Hit"),
        ("Weather (1W6)\n3 or less Rain\n4 or more Sun", "d6 1–3=Rain 4–6=Sun"),
        ("d12 + d8 Encounter\n2-10 Rain\n11-20 Sun", "d12+d8 2–10=Rain 11–20=Sun"),
        ("d4\n0 Worse\n1-4 Same\n5-6 Better", "d4 0=Worse 1–4=Same 5–6=Better"),
        ("11-36 Rain\n41-66 Sun", "d66 11–36=Rain 41–66=Sun"),
        ("d66\nRain\nSun", "d66 11–36=Rain 41–66=Sun"),
        ("1-33 Rain\n34-66 Sun", "1d66 1–33=Rain 34–66=Sun"),
        ("d6\nRain\nSun\nFog", "d6 1–2=Rain 3–4=Sun 5–6=Fog"),
        ("d2 Weather\nRain\nSun", "d2 1=Rain 2=Sun"),
        ("2d4 wolves; 1d6 bandits", "d2 1=2d4 wolves 2=1d6 bandits"),
        ("1d2 wolves; Rain; Sun", "d3 1=1d2 wolves 2=Rain 3=Sun"),
        ("3 wolves; 2 bandits; 10 gold", "d3 1=3 wolves 2=2 bandits 3=10 gold"),
        ("1 2d4 wolves\n2 3 bandits", "d2 1=2d4 wolves 2=3 bandits"),
        ("1 - 2d4 wolves\n2 - Rain", "d2 1=2d4 wolves 2=Rain"),
        ("1 A pit\n10 feet deep\n2 Rain\n3 Sun\n4 Fog", "d4 1=A pit 10 feet deep 2=Rain 3=Sun 4=Fog"),
        ("1\n3 Wolves\n2\nRain", "d2 1=3 Wolves 2=Rain"),
        ("1 A deep\n217\npit\n2 Rain", "d2 1=A deep pit 2=Rain"),
        ("1. -5 HP\n2. =x", "d2 1=-5 HP 2==x"),
        ("d4 Find\n1-2 Rope\nd4 Find\n3-4 Oil", "d4 1–2=Rope 3–4=Oil"),
        ("Roll when they camp.\n1 Rain\n2 Sun\n\nRoll again at dawn.", "d2 1=Rain 2=Sun"),
        ("| d4 | Find |\n|--:|:--|\n| 1-3 | **A** \\| b |\n| 4 | [Gem](g.md) |", "d4 1–3=A | b 4=Gem"),
        ("d4 | Find | d4 | Find\n-|-|-|-\n1 | A | 3 | C\n2 | B | 4 | D", "d4 1=A 2=B 3=C 4=D"),
        ("d2\tName\tPrice\n1\tRope\t5\n2\tOil\t9", "d2 1=Name: Rope · Price: 5 2=Name: Oil · Price: 9"),
    ],
)  # fmt: skip
def test_a_table_as_it_is_pasted(typed, read):
    assert brief(files.read_typed(typed)) == read


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("1-3 Rain\n5-6 Sun", "line 2: there is a gap: no entry has 4 on the d6"),
        ("1-3 Rain; 3-6 Sun", "entry 2: there is an overlap: entry 1 has 3 too"),
        ("1 Rain\n2 Sun\n2 Fog\n3 Hail", "line 3: there is an overlap: line 2 has 2 too"),
        ("d8\n1-3 Rain\n4-6 Sun", "line 3: there is a gap: no entry has 7–8 on the d8"),
        ("5-6 Rain\n7-9 Sun", "line 1: there is a gap: no entry has 1–4"),
        ("d66\n11-37 Rain\n41-66 Sun", "line 2: a d66 can't show 37"),
        ("1-3 Rain\n6-4 Sun", "line 2: 6–4 runs backwards"),
        ("1. Rain\n2.\n3. Sun", "line 2: this has no text"),
        ("6- Miss\n7-9 Cost\n10+ Hit", "I can't tell the die"),
        ("1-2 Rain\n3-5000 Sun", "from 1 to 1,000 faces"),
        ("d0\n1 Rain\n2 Sun", "from 1 to 1,000 faces"),
        ("Rain; " + "x" * 1001, "entry 2: the limit is 1,000 characters"),
        ("d2 A\n1 x\n2 y\n\nd2 B\n1 x\n2 y", "Another table seems to begin at line 6"),
        (" ; ", "at least one entry"),
    ],
)
def test_a_fault_is_refused_with_its_place(typed, fault):
    with pytest.raises(Refusal) as refusal:
        files.read_typed(typed)
    assert fault in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "d6,Encounter\n1-4,Rain\n5-6,Sun\n",
        "\ufeffd6;Encounter\r\n1-4;Rain\r\n;\r\n5-6;Sun\r\n;\r\n",
        "1-4\tRain\n5-6\tSun",
        "Encounter,d6\nRain,1-4\nSun,5-6",
        "from,to,result\n1.0,4.0,Rain\n5.0,6.0,Sun",
        "result,to,from\nRain,4,1\nSun,6,5",
        "name,weight\nRain,4\nSun,2",
    ],
)
def test_a_spreadsheet_with_no_title_has_its_files_name(text):
    assert in_file("on_the-road.csv", text) == {"on the road": "d6 1–4=Rain 5–6=Sun"}


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        (
            "a.csv",
            b"d6,Find\n3-Jan,Rain\n4,Fog\n6-May,Sun",
            "row 2: “3-Jan” looks like a range that a spreadsheet",
        ),
        ("a.csv", b'1,"Rain\n2,Fog\n3,Sun\n', "quotation mark is never closed"),
        ("a.txt", "1 Café".encode("cp1252"), "not UTF-8"),
        ("a.txt", b"", "no table"),
        ("a.json", b'{"name": "Mira"}', "no RollTable"),
        ("a.json", b'{"name": "Mi', "damaged or cut short"),
        ("a.json", b"[" * 100_000, "damaged or cut short"),
        ("a.txt", b"x" * (limits.TABLES_BYTES + 1), "the limit is 2 MiB"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(name, data, fault):
    with pytest.raises(Refusal) as refusal:
        files.read_file(name, data)
    assert fault in str(refusal.value)


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
@pytest.mark.parametrize("rest", ["", "\n3,Orc", "\n3,Orc\n4,Troll", '\n3,"Orc"\n4,Troll'])
def test_an_open_quotation_is_refused_however_the_file_ends(rest, end):
    with pytest.raises(Refusal, match="quotation mark is never closed"):
        in_file("t.csv", f'1,Rat\n2,"Goblin{rest}{end}')


def test_a_closed_quotation_may_span_lines():
    assert in_file("t.csv", '1;Rat\n2;"Goblin,\nwith\na bow\n"') == {"t": "d2 1=Rat 2=Goblin, with a bow"}


def test_several_tables_in_a_file():
    book = "---\ntitle: Road\n---\n# Road\nProse.\n## Weather (d2)\n1. Rain\n2. Sun\n## Kit\n- Rope\n- Oil\n"
    book += "## Finds\n| d4 | Find |\n|--|--|\n| 1-4 | Gem |\n## Broken\n1-2 A\n4-6 B\n"
    read = files.read_file("road.md", book.encode())
    assert in_file("road.md", book) == {"Weather": "d2 1=Rain 2=Sun", "Finds": "d4 1–4=Gem"}
    assert ([place for place, _ in read.faults], read.passed_over) == (["Broken, line 18"], ["Kit"])
    both = {"Weather": "d2 1=Rain 2=Sun", "Finds": "d2 1=Gem 2=Oil"}
    for name, text in [
        ("a.txt", "Weather\n1 Rain\n2 Sun\n\nFinds\n1 Gem\n2 Oil"),
        ("a.txt", "d2 Weather\n1 Rain\n2 Sun\nd2 Finds\n1 Gem\n2 Oil"),
        ("a.txt", "Weather:\nRain\nSun\n\nFinds:\nGem\nOil"),
        ("a.md", "# Weather\nRain\nSun\n# Finds\n* Gem\n* Oil"),
        ("a.csv", "Weather,\n1,Rain\n2,Sun\n,\nFinds,\n1,Gem\n2,Oil"),
    ]:
        assert in_file(name, text) == both, text


def test_a_d66_as_headings_or_as_two_columns():
    expected = " ".join(["d66", *(f"{face}=Job {face}: Rope, Oil" for face in D66)])
    headings = "# Jobs\n" + "".join(f"## {face}. Job {face}\n- Rope\n- Oil\n" for face in D66)
    columns = "# Jobs\n|HP|Pips|Job|\n|-|-|-|\n" + "".join(
        f"|{face // 10}|{face % 10}|Job {face}: Rope, Oil|\n" for face in D66
    )
    assert in_file("a.md", headings) == in_file("a.md", columns) == {"Jobs": expected}


def test_foundrys_tables_old_and_new():
    results = [
        {"range": [1, 2], "text": "<p>[[/r 2d4]] @UUID[Actor.x]{Wolves} &amp; rain</p>"},
        {"range": [3, 3], "name": "Treasure", "description": "", "documentUuid": "RollTable.abc"},
        {"range": [4, 4], "name": "Fog", "description": "Thick."},
        {"range": [4, 4], "text": "@UUID[RollTable.y]{Omens}"},
    ]
    table = json.dumps({"name": "Road", "formula": "1d4", "replacement": False, "results": results})
    assert in_file("x.json", table) == {
        "Road": "d4 1–2=2d4 Wolves & rain 3=[[Treasure]] 4=Fog: Thick., [[Omens]]"
    }
    assert files.read_file("x.json", table.encode()).tables["Road"].deck
    assert (
        [*in_file("x.db", f"{table}\n{table}\n")]
        == [*in_file("x.json", f"[{table}, {table}]")]
        == ["Road", "Road 2"]
    )


TEXTS = st.sampled_from(
    ["Rain", "=1+1", "-5 HP", "3 wolves", "12", 'a "b", c; d', "[[X]]", "'tis", "d6", "a | b"]
)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(1, 4), TEXTS), min_size=1, max_size=6), st.booleans())
def test_what_is_exported_or_edited_comes_back_the_same(entries, deck):
    rows, last = [], 0
    for width, text in entries:
        rows.append(Row(low=last + 1, high=(last := last + width), text=text))
    table = RandomTable(die=f"d{last}", rows=tuple(rows), deck=deck)
    exported = files.write_file("=Road", table)
    assert b",=" not in exported
    assert files.read_file("x.csv", exported).tables == {"=Road": table}
    assert files.read_typed(files.write_typed(table)).rows == table.rows


PIECES = [
    "\n",
    "\n\n",
    "1",
    "2",
    "00",
    "-",
    "–",
    "+",
    " ",
    "|",
    ",",
    '"',
    "d6",
    "d66",
    "#",
    "x",
    "\t",
    "---",
    ".",
    ":",
    "weight",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(["a.txt", "a.csv"]))
def test_any_text_is_refused_or_has_an_entry_for_every_face(text, name):
    try:
        tables = files.read_file(name, text.encode()).tables
    except Refusal:
        return
    for table in tables.values():
        assert all(sum(row.low <= face <= row.high for row in table.rows) == 1 for face in table.faces)
        assert set(table_dice.faces(table.die)) <= set(table.faces)
