"""Long lists, a page at a time."""

from collections.abc import Sequence, Sized
from typing import TypeVar

T = TypeVar("T")


def page_of(wanted: int, total: int, on_a_page: int) -> tuple[int, int]:
    """The nearest page that exists, counted from 0, and how many there are. An empty list has one."""
    pages = max(1, -(-total // on_a_page))
    return max(0, min(wanted, pages - 1)), pages


def nearest_page(wanted: int, pages: Sized) -> int:
    """As `page_of`, for what is in pages already."""
    return page_of(wanted, len(pages), 1)[0]


def cut_page(wanted: int, items: Sequence[T], on_a_page: int) -> tuple[list[T], int, int]:
    """The items on the nearest page that exists, and then what `page_of` gives."""
    page, pages = page_of(wanted, len(items), on_a_page)
    return list(items[page * on_a_page : (page + 1) * on_a_page]), page, pages
