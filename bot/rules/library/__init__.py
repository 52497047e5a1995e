"""A game's library of creatures, spells and gear, which is searched and never copied into a server."""
