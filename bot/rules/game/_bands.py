"""Tables that are looked up by the lowest value that each row is for."""

from typing import TypeVar

T = TypeVar("T")


def band(table: dict[int, T], value: int) -> T:
    """The row with the highest key that `value` reaches, or the lowest row."""
    if value in table:
        return table[value]
    return table[max((key for key in table if key <= value), default=min(table))]
