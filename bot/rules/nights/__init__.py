"""Finding a date: reading times as people type them, and a night that comes round again."""
