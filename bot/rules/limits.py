"""The limits that hold in every game."""

from bot.language import sentences, tr
from bot.names import tidy, tidy_lines
from bot.refusal import Refusal

CHARACTERS = 25
NPCS = 200
NAME = 64
REASON = 200
TEXT = 1_000
ITEMS = 200
ABILITIES = 200
ABILITY_TAKES = 500
NAMED_SKILLS = 100
RANKS = 100
SKILL_FIGURE = 999  # a whole skill, in a game that rolls under it
MACROS = 100
GAMES = 50
CAMPAIGNS = 25  # Main among them, and archived ones aside
PLACES = 50
GMS = 10
SESSION_NOTES = 100
NOTE = 300
AMOUNT = 1_000_000
TARGETS = 50
ATTACKS = 100  # in one command
GEAR = 9_999  # any figure of a weapon, an armour or a spell
WEAPONS = 20  # and armours
SPELLS = 100
EFFECTS = 20
ACTIONS = 100
ACTION_BYTES = 100_000  # all of a sheet's together
ELEMENTS = 4  # of one spell
STEPS = 10  # in one action, counting repeats
DAMAGE_PARTS = 4
COSTS = 4  # of one action
LEVELS = 10  # of one action, from its least
MODIFIERS = 12  # in one effect
DICE_TERMS = 2  # in one effect, so that all of a sheet's together fit one roll
COUNTERS = 24
CLASSES = 12
FEATURES = 60  # that were chosen or typed in
CREATURES = 1_000
CREATURE_BYTES = 20_000
PAGES = 500  # for the table, and as many for GMs
OWN_PAGES = 100  # of one person's own, and as many whispers with them
PAGE_TEXT = 4_000
TABLES = 500
TABLE_ROWS = 1_000  # and faces of its die
TABLE_TEXT = 100_000  # all of one table's entries together
TABLE_CALLS = 200  # different names in one table's links
TABLE_TIMES = 20
TABLE_ROLLS = 100  # in one command, counting those on the tables that are called
CLOCKS = 25  # in the open, and as many in secret
CLOCK_SEGMENTS = 24
MAP_SIDE = 52  # in cells
TOKEN_SIDE = 8
MAPS = 50  # that have a name
MAP_LABELS = 60
MAP_LABEL = 24
POST = 2_000
ROLLS_A_POST = 4
TURN_HOURS = 14 * 24
TIMES_A_PLAN = 10
DAYS_AHEAD = 400
TOTAL = 1_000_000_000
UPLOAD_BYTES = 256 * 1024
SHEET_BYTES = 512 * 1024  # the largest sheet of the largest game exports to about 400 KiB
HERO_BYTES = 10 * 1024 * 1024  # of another tool; a PDF may have a portrait in it
BESTIARY_BYTES = 8 * 1024 * 1024  # with everything at its limit, an export stays under this
TABLES_BYTES = 2 * 1024 * 1024
PICTURE_BYTES = 10 * 1024 * 1024
VTT_BYTES = 14 * 1024 * 1024  # which holds the largest picture, as text
PICTURE_PIXELS = 40_000_000
KEPT_PICTURE_BYTES = 2 * 1024 * 1024
PICTURES_BYTES = 100 * 1024 * 1024  # all of a server's together
SHEET_VALUES = 20_000
GAME_VALUES = 50_000
FILE_DEPTH = 10

_AMOUNT = tr("amount")


def _within(text: str, limit: int, too_long: str) -> str:
    if len(text) > limit:
        advice = tr(
            "It has {length:,} characters, and the limit is {limit:,}.", length=len(text), limit=limit
        )
        raise Refusal(sentences(too_long, advice))
    return text


def _between(number: int, what: str, least: int, most: int) -> int:
    if not least <= number <= most:
        raise Refusal(
            # Translators: {what} names the number, as “quantity” does.
            tr(
                "The {what} must be from {least:,} to {most:,}, and {number:,} is not.",
                what=what,
                least=least,
                most=most,
                number=number,
            )
        )
    return number


def name(typed: str) -> str:
    """A typed name, tidied. One that is blank or too long is refused."""
    if not tidy(typed).strip("\u200c\u200d\u200e\u200f\u2800\u3164\ufe0f "):
        raise Refusal(tr("A name can't be blank. Type at least one letter."))
    return _within(tidy(typed), NAME, tr("That name is too long."))


def reason(typed: str | None) -> str:
    """Why something was done, tidied onto one line, if it is not too long."""
    return _within(tidy(typed or ""), REASON, tr("That reason is too long."))


def modifiers(typed: str) -> str:
    """What an effect modifies, as it was typed."""
    return _within(tidy(typed), REASON, tr("That list of modifiers is too long."))


def title(typed: str | None) -> str:
    """A game session's title, if it has one."""
    return _within(tidy(typed or ""), NAME, tr("That title is too long."))


def map_label(typed: str | None) -> str:
    """Words to write on a map, if there are any."""
    return _within(tidy(typed or ""), MAP_LABEL, tr("That label is too long."))


def note(typed: str) -> str:
    """A line for a game session's notes."""
    if not tidy(typed):
        raise Refusal(tr("A note can't be blank. Type what should be remembered."))
    return _within(tidy(typed), NOTE, tr("That note is too long."))


def text(typed: str) -> str:
    """A longer text, tidied but with its line breaks, if it is not too long."""
    return _within(tidy_lines(typed), TEXT, tr("That text is too long."))


def page_text(typed: str) -> str:
    """As `text`, for a page of the journal."""
    return _within(tidy_lines(typed), PAGE_TEXT, tr("That text is too long."))


def post(typed: str) -> str:
    """As `text`, for words that a character says."""
    if not tidy(typed):
        raise Refusal(tr("A post can't be blank."))
    return _within(tidy_lines(typed), POST, tr("That text is too long."))


def amount(number: int, what: str = _AMOUNT, least: int = 1, most: int = AMOUNT) -> int:
    """Gives the number back, or refuses one that is out of range and says `what` it is."""
    return _between(number, what, least, most)


def figure(number: int, what: str, least: int) -> int:
    """A number on a weapon, an armour, a spell or an effect."""
    return _between(number, what, least, GEAR)


def upload(size: int, most: int = UPLOAD_BYTES) -> None:
    """Refuses a file of too many bytes."""
    if size > most:
        limit = f"{most // 1024} KiB" if most % 2**20 else f"{most // 2**20} MiB"
        raise Refusal(tr("That file is {size:,} bytes, and the limit is {limit}.", size=size, limit=limit))
