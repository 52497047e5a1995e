"""Games and sheets that many tests start from."""

from bot.dice import scripted
from bot.rules.game.game_file import bundled, read_game
from bot.rules.levels import classes, grants, usual
from bot.rules.sheets import abilities, creation, rolled, story
from bot.rules.sheets.abilities import AbilityRequest
from bot.rules.sheets.sheet import CreationState, Expoints
from bot.rules.sheets.validity import check_sheet

DEEP = read_game(bundled()["deep-and-dark"])
LEGACY = read_game(bundled()["immortal-legacy"])
FIFTH = read_game(bundled()["5e"])
D20, PERCENTILE, MOVES, POOL = (read_game(bundled()[name]) for name in ("d20", "percentile", "moves", "pool"))


def faces_for(*scores):
    """Four dice for each score, of which the best three add up to it."""
    return [face for score in scores for face in (*[(score + n) // 3 for n in range(3)], 1)]


def rolled_sheet(*scores, method="in-order", game=DEEP):
    return rolled.start(game, "Mira", method, 1, scripted(faces_for(*scores)))


def finished(game, *, skills=None, size=0, earned=0, **scores):
    """A finished character with average scores, but for those given."""
    sheet = creation.blank(game, "Mira", CreationState())
    scores = {name.replace("_", "-"): score for name, score in scores.items()}
    sheet = sheet.but(
        attributes=sheet.attributes | scores, skills=skills or {}, size=size, expoints=Expoints(earned=earned)
    )
    return check_sheet(game, creation.with_full_pools(game, sheet))


def having(sheet, *names, amount=None, attribute=None, game=LEGACY):
    for name in names:
        sheet = abilities.give(
            game, sheet, name, AbilityRequest(game.kind_of(name), name, None, amount, attribute)
        )
    return check_sheet(game, sheet)


def at_every_limit(game, letter="*"):
    """The largest sheet there can be, written in a character that grows when it is escaped or encoded."""

    def name(number):
        return f"{number:03}".ljust(64, letter)

    sheet = story.write(finished(game, earned=10**9), dict.fromkeys(game.story_fields, letter * 1000))
    sheet = sheet.but(name=name(0), items={name(n): 10**9 for n in range(200)})
    if game.abilities:
        for number in range(500):
            kind = ("trump", "fault", "power")[number % 200 % 3]
            sheet = abilities.give(
                game, sheet, name(number % 200), AbilityRequest(kind, ""), cost=10**6, typed=True
            )
        named = {f"occupation: {name(n)}": 100 for n in range(100)}
        sheet = sheet.but(race=name(1), skills=dict.fromkeys(game.skill_attributes, 100) | named)
    return check_sheet(game, sheet)


def hero_of(game, name, **options):
    """As `finished`, with all the Fate that they can hold."""
    return finished(game, **options).but(name=name, fate=game.fate.most)


def classed(calling, name="Mira", method=None, race=None, game=FIFTH):
    """A finished character of these classes, such as "Wizard 5", with all else chosen for them."""
    bare = creation.start(game, name, method)
    sheet = classes.with_classes(game, creation.with_race(game, bare, race, None) if race else bare, calling)
    chosen = usual.choose_the_rest(game, sheet := grants.follow(game, bare, sheet))
    return check_sheet(game, grants.follow(game, sheet, creation.finish(game, check_sheet(game, chosen))))
