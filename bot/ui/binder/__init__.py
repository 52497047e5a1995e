"""The GM's binder: the journal, random tables and clocks."""
