import pytest

from bot.rules.game import modifiers
from bot.rules.play.damage import read_parts
from tests.sheets import FIFTH, finished


@pytest.mark.parametrize(
    ("typed", "in_english"),
    [
        ("résistance à l'acide", "resist acid"),
        ("resiste cortante no mágico", "resist nonmagical slashing"),
        ("résistance tranchant non magique", "resist nonmagical slashing"),
        ("+2 auf Angriffe", "attacks +2"),
        ("+1 aux attaques", "attacks +1"),
    ],
)
def test_modifiers(typed, in_english):
    assert modifiers.read(FIFTH, typed) == modifiers.read(FIFTH, in_english)


@pytest.mark.parametrize(
    ("typed", "in_english"), [("2d6 d'acide", "2d6 acid"), ("1d8 tranchant non magique", "1d8 slashing")]
)
def test_damage(typed, in_english):
    assert read_parts(FIFTH, finished(FIFTH), typed) == read_parts(FIFTH, finished(FIFTH), in_english)
