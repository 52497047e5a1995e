"""Attacks, spells, and the gear and effects that go into them."""

from bot.actions.fight import exchanges, fate, kit, orders

__all__ = ["exchanges", "fate", "kit", "orders"]
