"""The words for advantage in other languages, which every table understands."""

import pytest

from bot.dice import Mistake, parse

BETTER = ["vantagem", "com vantagem", "ventaja", "con ventaja", "avantage", "avec avantage", "mit Vorteil"]
WORSE = ["desvantagem", "con desventaja", "désavantage", "DÉSAVANTAGE", "avec desavantage", "mit Nachteil"]


@pytest.mark.parametrize(("words", "english"), [(w, "adv") for w in BETTER] + [(w, "dis") for w in WORSE])
@pytest.mark.parametrize("form", ["1d20+5 {}", "d20 {} +5 furtividade", "1d20+5 >= 15 {}", "3#d20 {}"])
def test_each_word_is_read_as_the_english(form, words, english):
    read, expected = parse(form.format(words)), parse(form.format(english))
    assert (read.text, read.comment, read.hints) == (expected.text, expected.comment, ())
    assert "2d20k" in read.text


@pytest.mark.parametrize("reading", [1, 2])
def test_a_stored_roll_is_read_as_it_was_made(reading):
    read = parse("1d20+5 com vantagem", reading=reading)
    assert (read.text, read.comment) == ("1d20 + 5", "com vantagem")


def test_the_word_is_never_printed_as_if_it_had_counted():
    with pytest.raises(Mistake, match="Did you mean “1d20\\+5 com vantagem furtividade”"):
        parse("1d20+5 furtividade com vantagem")
    assert "changes nothing" in parse("1d20+5 furtividade vantagem").hints[0]
    assert parse("1d20 vantagens").comment == "vantagens"
