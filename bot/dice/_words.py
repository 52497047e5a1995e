"""The words that dice rules are said in. Every pattern here is for lower-case text."""

EDGE = r"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![\w'’])"
EDGE_PHRASE = rf"(?:(?:with|at|w/)\s*)?{EDGE}"
DIE = r"(?:d(?:[0-9]|%|f)|[wкд][0-9%])"
# Dice among other words. W6 alone may well be a room.
DICE_IN_TEXT = r"(?<![^\W\d])(?<![0-9])(?:[0-9]*d(?:[0-9]|%|f\b)|[0-9]+[wкд][0-9%])"

HIGH, LOW = (
    "highest|higher|high|best|better|top|largest|biggest",
    "lowest|lower|low|worst|worse|bottom|smallest",
)
_NAMES = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {name: number for number, name in enumerate(_NAMES.split(), 1)}
FACES = {"ones": 1, "twos": 2, "sixes": 6, "tens": 10}
COUNT = rf"(?:[0-9]+|{'|'.join(COUNTS)})(?![\w'’])"
NUMBER = rf"(?:[0-9]+(?:['’]?s)?|{'|'.join([*FACES, *COUNTS])})(?![\w'’])"
# Where a phrase stops, with no ordinary word to make sense of it.
END = r"(?=\s*(?:$|[#)},;.]|[-+*/×÷<>=≤≥]\s*[0-9(d]))"


def number_of(word: str) -> str:
    """The digits of a match of NUMBER."""
    return str((COUNTS | FACES).get(word, word.rstrip("s'’")))
