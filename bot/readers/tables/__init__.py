"""Random tables, from text as books print them, Markdown, CSV and Foundry's JSON."""
