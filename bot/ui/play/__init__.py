"""Rolls, checks, Fate, pools and items."""
