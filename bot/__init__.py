"""Fatekeeper: dice and character sheets for tabletop groups on Discord."""

from bot import _aliases

_aliases.install()
