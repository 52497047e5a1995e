import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.commands.playtest", "tests.discord_limits")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Whole files that `make quick` leaves out. A single test takes `@pytest.mark.slow`.
SLOW = (
    "tests/backups/",
    "tests/commands/test_every_door.py",
    "tests/commands/test_in_the_browser.py",
    "tests/commands/test_largest.py",
    "tests/commands/test_odd_values.py",
    "tests/commands/test_released.py",
    "tests/dice/test_any_text.py",
    "tests/erasing/",
    "tests/process/",
    "tests/rules/test_hostile_files.py",
    "tests/store/test_fight_machine.py",
    "tests/store/test_ledger_machine.py",
    "tests/store/test_map_machine.py",
    "tests/store/test_overwriting.py",
    "tests/test_demo.py",
)


@pytest.fixture(autouse=True)
def logged_errors():
    """Fails any test during which an error is logged. A test that expects one takes it from this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


def pytest_addoption(parser):
    parser.addoption("--made-up", action="store_true", help="play tests/commands in the made-up languages")


def pytest_collection_finish():
    """The collector would otherwise walk every module again and again, as each test starts a bot."""
    gc.freeze()


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)
