"""Fights, as pure functions: gear, spells, effects, exchanges and creatures."""

from bot.rules.fight import attacks, bestiary_file, casting, creatures, effects, exchange, gear, spells

__all__ = ["attacks", "bestiary_file", "casting", "creatures", "effects", "exchange", "gear", "spells"]
