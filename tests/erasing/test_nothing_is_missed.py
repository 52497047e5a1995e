"""Each place that could hold a person's id or words is seen to be erased, or is known to hold neither."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest
from pydantic.fields import FieldInfo

from bot.rules.play.rolls import Roll
from bot.rules.sheets.kit import Moment
from bot.rules.value import Value
from bot.store.erasing import authorship, holdings
from bot.store.erasing.holdings import Holding
from tests.erasing import places, topics
from tests.erasing.trial import MARKER, run_trial

POLICY = " ".join((Path(__file__).parents[2] / "docs/privacy.md").read_text("utf-8").split())
TOPICS = [import_module(f"{topics.__name__}.{module.name}") for module in iter_modules(topics.__path__)]
SCENES = {name: scene for topic in TOPICS for name, scene in vars(topic).items() if name.startswith("scene_")}
IMPERSONAL = {
    place
    for topic in TOPICS
    for listed in getattr(topic, "IMPERSONAL", {}).values()
    for place in listed.split()
}
HOW_TO_EXPLAIN = """Erasing is not known to cover {}.
In your topic's file in tests/erasing/topics, have a scene put MARKER or the person's id there (for a sheet's
field, on someone else's sheet). If it can hold neither, list it under IMPERSONAL in that file."""
HOW_TO_ERASE = """Erasing a person leaves {}.
For a table, name the person's column user_id, or call `register` of bot/store/erasing/holdings.py.
For a sheet's field, see bot/store/erasing/authorship.py.
If it stays on purpose, say so in docs/privacy.md, and have the scene type kept("those words")."""

report_on = cache(run_trial)


def reports_with(*more_scenes):
    return [report_on(scene) for scene in (*SCENES.values(), *more_scenes)]


def unexplained(reports):
    known = IMPERSONAL.union(*(report.reached for report in reports))
    wanted = places.fields_to_explain().union(*(report.columns for report in reports))
    tables = set().union(*(report.tables for report in reports))
    return sorted((wanted - known) | (tables - {place.partition(".")[0] for place in known}))


def test_every_table_column_and_field_is_explained():
    unknown = unexplained(reports_with())
    assert not unknown, HOW_TO_EXPLAIN.format(", ".join(unknown))


def test_what_is_listed_as_impersonal_exists_and_is_so():
    reports = reports_with()
    assert IMPERSONAL - places.fields_to_explain() - reports[0].columns - reports[0].tables == set()
    assert IMPERSONAL & set().union(*(report.reached for report in reports)) == set()


@pytest.mark.parametrize("name", SCENES)
def test_erasing_a_person_leaves_only_what_the_policy_says(name):
    report = report_on(SCENES[name])
    assert not report.left_by_person, HOW_TO_ERASE.format(", ".join(sorted(report.left_by_person)))
    assert [words for words in report.kept if words not in POLICY] == [], "docs/privacy.md does not say this."
    assert [words for words, stayed in report.kept.items() if not stayed] == [], "This went: type MARKER."


@pytest.mark.parametrize("name", SCENES)
def test_erasing_a_server_leaves_nothing(name):
    assert report_on(SCENES[name]).left_by_server == set(), "Give each table a guild_id."


def with_a_diary(columns, row=None):
    """A scene with a made-up table. `row` may use :server, :person and :text."""

    async def scene(play, kept):
        await play.gm.types("roll", dice="1d6")
        with play.database() as connection, connection:
            connection.execute(f"CREATE TABLE diary ({columns})")
            if row:
                values = {"server": play.guild.id, "person": play.gm.id, "text": MARKER}
                connection.execute(f"INSERT INTO diary VALUES ({row})", values)

    return scene


def test_a_made_up_table_has_to_be_explained():
    scene = with_a_diary("id INTEGER PRIMARY KEY, guild_id INTEGER, author INTEGER, page TEXT")
    assert unexplained(reports_with(scene)) == ["diary", "diary.author", "diary.page"]


def test_a_made_up_column_has_to_be_explained():
    async def scene(play, kept):
        await play.gm.types("roll", dice="1d6")
        with play.database() as connection:
            connection.execute("ALTER TABLE fights ADD COLUMN started_by INTEGER")

    assert unexplained(reports_with(scene)) == ["fights.started_by"]


class Omen(Value):
    signs: tuple[dict[str, int], ...] = ()
    count: int = 0


@pytest.mark.parametrize(
    ("model", "annotation", "place"),
    [(Moment, str | None, "sheets.Moment.omen"), (Roll, list[Omen], "erasing.Omen.signs")],
)
def test_a_made_up_field_has_to_be_explained(monkeypatch, model, annotation, place):
    reports = reports_with()
    monkeypatch.setitem(model.model_fields, "omen", FieldInfo(annotation=annotation))
    assert unexplained(reports) == [place]


def test_a_part_of_a_sheet_that_erasing_forgets_is_found(monkeypatch):
    monkeypatch.setattr(authorship, "_TYPED_KEYS", set(authorship._TYPED_KEYS) - {"items"})
    assert "zzyzx in changes.fields" in run_trial(SCENES["scene_on_anothers_sheet"]).left_by_person


def test_a_made_up_table_leaks_until_its_topic_registers_it(monkeypatch):
    scene = with_a_diary("guild_id INTEGER, author INTEGER, page TEXT", ":server, :person, :text")
    assert run_trial(scene).left_by_person == {"the id in diary.author", "zzyzx in diary.page"}

    async def counted(play, kept):
        await scene(play, kept)
        assert "Pages of the diary: 1" in await play.gm.types("privacy show")

    monkeypatch.setattr(holdings, "_registered", dict(holdings._registered))
    holdings.register(Holding("diary", "author", counted_as="Pages of the diary"))
    assert run_trial(counted).left_by_person == set()


def test_a_made_up_table_with_a_user_id_is_erased_unasked():
    report = run_trial(
        with_a_diary("guild_id INTEGER, user_id INTEGER, page TEXT", ":server, :person, :text")
    )
    assert unexplained([*reports_with(), report]) == []
    assert (report.left_by_person, report.left_by_server) == (set(), set())


def test_a_made_up_table_that_names_no_server_is_found():
    assert run_trial(with_a_diary("page TEXT", ":text")).left_by_server == {"zzyzx in diary.page"}
