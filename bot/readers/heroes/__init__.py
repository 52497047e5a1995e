"""Fifth-edition characters from other tools: each reader gives a `Hero`, and `building` makes its sheet."""
