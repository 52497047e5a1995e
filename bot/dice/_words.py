"""The words that dice rules are said in. Every pattern here is for lower-case text."""

EDGE = r"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![\w'’])"
EDGE_PHRASE = rf"(?:(?:with|at|w/)\s*)?{EDGE}"
# Portuguese, Spanish, French and German, which are understood whatever the table's language.
FOREIGN_WITH = r"(?:com|con|avec|mit)\s+"
FOREIGN_DISADVANTAGE = r"(?:desvantagem|desventaja|d(?:[eéÉ]|e\u0301)savantage|nachteil)"
FOREIGN_EDGE = rf"(?:vantagem|ventaja|avantage|vorteil|{FOREIGN_DISADVANTAGE})(?![\w'’])"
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
# After a sign, a number or dice would change the total. The 3 of “level-3” or “for 2-3 rounds” would not.
MODIFIER = rf"[-+]\s*(?:[0-9]*{DIE}[\w!]*|[0-9]+(?![.,]?[0-9]))"
RANK = r"\b(?:level|lvl?|tier|rank|circle)-[0-9]+|(?<=[^\W\d] )[0-9]+-[0-9]+(?= [^\W\d])"

# Words of one or two letters, less those that other bots use for rules.
_ENGLISH = (
    "a i ah am an as at aw be by do dr eh go ha he hi hm if in is it me mr ms my no of oh ok on or ow so st "
    "to uh um up us vs we"
)
_OTHER_LANGUAGES = (
    "e k o v w y z ab af al au av az bo ce co da de di du ei el em en er es et eu ik il im io ja je la le li "
    "lo na ne ni nu ob od og om op os ou po se si su ta te ti tu un va ve wo ya yo za ze zu"
)
_AT_THE_TABLE = "ac ap cp cr dc dm ep ft gm gp hd hp lb lv mp oa pc pp sp tn xp"
SHORT_WORDS = frozenset(f"{_ENGLISH} {_OTHER_LANGUAGES} {_AT_THE_TABLE}".split())


def number_of(word: str) -> str:
    """The digits of a match of NUMBER."""
    return str((COUNTS | FACES).get(word, word.rstrip("s'’")))
