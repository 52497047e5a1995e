"""Attacks and spells on the table, the Fate picker under them, and replies about gear and effects."""
