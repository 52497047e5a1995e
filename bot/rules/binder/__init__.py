"""The GM's binder: random tables, their results, and the links between pages."""
