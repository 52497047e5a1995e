"""Other tools' files, read into sheets and library entries by pure functions."""
