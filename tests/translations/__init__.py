"""The catalogues in data/languages: gathering messages, and updating, checking and compiling each file."""
