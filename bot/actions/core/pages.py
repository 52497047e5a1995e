"""Long lists, a page at a time."""


def page_of(wanted: int, total: int, on_a_page: int) -> tuple[int, int]:
    """The nearest page that exists, counted from 0, and how many there are. An empty list has one."""
    pages = max(1, -(-total // on_a_page))
    return max(0, min(wanted, pages - 1)), pages
