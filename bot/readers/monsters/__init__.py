"""Monsters of the fifth edition. Each source is read into a `Block`, and `building` makes a sheet of that."""
