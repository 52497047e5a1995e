"""A change, a score, a sheet, a roll or an ability as text, for any topic to use."""
