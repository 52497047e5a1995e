"""Every place that could hold a person's id or typed text, from the schema and the models.

A place is a column, such as `macros.name`, or a field, such as `sheets.Weapon.skill`: its model's folder, the
model and the field."""

from types import NoneType
from typing import Annotated, Literal, get_args, get_origin

from pydantic import BaseModel

from bot import _topics
from bot.rules.game import Game
from bot.rules.sheets.sheet import Sheet
from bot.rules.value import Value

_topics.import_all("bot.ui")  # and with it every floor below

_NEVER_A_PERSON = {"guild_id", "campaign_id", "channel_id", "at", "revision"}


def columns(connection):
    """Each as its table, its name and its type."""
    sql = """
        SELECT t.name, c.name, c.type FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'
    """
    return connection.execute(sql).fetchall()


def columns_to_explain(connection):
    """All but the numbers that plainly are no person's: times, rows' own ids, and references to rows."""
    sql = """SELECT t.name, k."from" FROM sqlite_master AS t, pragma_foreign_key_list(t.name) AS k"""
    references = set(connection.execute(sql))
    return {
        f"{table}.{column}"
        for table, column, kind in columns(connection)
        if kind != "INTEGER"
        or not (column in {"id", *_NEVER_A_PERSON} or column.endswith("_at") or (table, column) in references)
    }


def columns_holding(connection, text):
    return {
        f"{table}.{column}"
        for table, column, _ in columns(connection)
        if connection.execute(f'SELECT 1 FROM {table} WHERE instr(lower("{column}"), ?)', [text]).fetchone()
    }


def _leaves(annotation):
    """The plain types in an annotation, however deep in lists, dictionaries and unions."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if not inner:
        yield annotation
    elif origin is not Literal:
        for each in inner[:1] if origin is Annotated else inner:
            yield from _leaves(each)


def _is_model(kind):
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def _models_in(model):
    found = [model]
    for each in found:
        inner = {leaf for field in each.model_fields.values() for leaf in _leaves(field.annotation)}
        found += [leaf for leaf in inner if _is_model(leaf) and leaf not in found]
    return set(found)


def _descendants(model):
    return {model}.union(*map(_descendants, model.__subclasses__()))


def _place(model, field):
    return f"{model.__module__.split('.')[-2]}.{model.__name__}.{field}"


def _text_fields(models):
    """Whatever is not known to be a number counts as text."""
    return {
        _place(model, name)
        for model in models
        for name, field in model.model_fields.items()
        for leaf in _leaves(field.annotation)
        if leaf not in (int, float, bool, NoneType, ...) and not _is_model(leaf)
    }


def sheet_fields():
    """The fields that can hold text on a sheet, at any depth."""
    return _text_fields(_models_in(Sheet))


def fields_to_explain():
    """The fields that can hold text in any value. A game is the text of its file, in `games.source`."""
    values = {model for model in _descendants(Value) if model.__module__.startswith("bot.")}
    return _text_fields(set().union(*map(_models_in, values)) - _models_in(Game))


def fields_holding(value, text, place=None):
    """The fields of a value that have the text in them, at any depth."""
    if isinstance(value, BaseModel):
        for name in type(value).model_fields.keys() & vars(value).keys():
            yield from fields_holding(getattr(value, name), text, _place(type(value), name))
    elif isinstance(value, dict | list | tuple | set | frozenset):
        for each in value.items() if isinstance(value, dict) else value:
            yield from fields_holding(each, text, place)
    elif isinstance(value, str) and text in value.lower():
        yield place
