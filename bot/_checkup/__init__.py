"""`fatekeeper check`: all that a host has to get right, each thing on a line. It changes nothing."""

from collections.abc import AsyncIterator

from bot._checkup import application, machine, safety
from bot._checkup.finding import Finding, fault, ok
from bot.config import Config

__all__ = ["Finding", "findings"]


async def findings(config: Config | str) -> AsyncIterator[Finding]:
    """Runs every check, giving each result as it comes. If the settings are faulty, `config` says how."""
    yield fault("Settings", config) if isinstance(config, str) else ok("Settings", _describe_settings(config))
    yield machine.sqlite()
    if not isinstance(config, str):
        of_the_database, facts = machine.database(config.database_path)
        for finding in of_the_database:
            yield finding
        async for finding in safety.findings(config, facts):
            yield finding
    yield machine.fonts()
    if not isinstance(config, str):
        async for finding in application.findings(config):
            yield finding


def _describe_settings(config: Config) -> str:
    given = sorted(name.upper() for name in config.model_fields_set)
    return f"Read {', '.join(given)}." if given else "None is set."
