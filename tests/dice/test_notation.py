import pytest

from bot.dice import Mistake, describe, parse, roll, scripted
from bot.dice.odds import odds
from bot.refusal import Refusal
from bot.ui.frame.text import escape

NAMES = {"Brawn": 2, "Self": 1, "Control": 4, "Self-Control": 6, "Animal Control": 3, "Dodge": 5, "Élan": 7}


def read(typed):
    return parse(typed, lambda: NAMES)


@pytest.mark.parametrize(
    ("typed", "echo", "lowest", "highest", "comment"),
    [
        ("1D20+4 perception", "1d20 + 4", 5, 24, "perception"),
        ("1d20+6 dex save", "1d20 + 6", 7, 26, "dex save"),
        ("1d20 pleading with the guard", "1d20", 1, 20, "pleading with the guard"),
        ("1d20\u22122", "1d20 - 2", -1, 18, ""),
        ("1d20\u00a0\u2013\u00a02", "1d20 - 2", -1, 18, ""),
        ("２ｄ６＋３", "2d6 + 3", 5, 15, ""),
        ("1d6 + -1", "1d6 + -1", 0, 5, ""),
        ("3 * (1d4 + 1)", "3 × (1d4 + 1)", 6, 15, ""),
        ("1d10x10", "1d10 × 10", 10, 100, ""),
        ("1d10 × 10 ÷ 5", "1d10 × 10 / 5", 2, 20, ""),
        ("1d1+2*3", "1d1 + 2 × 3", 7, 7, ""),
        ("7/2", "7 / 2", 3, 3, ""),
        ("-7/2", "-7 / 2", -4, -4, ""),
        ("4d6k3rr<=2", "4d6rr<=2kh3", 9, 18, ""),
        ("2d10+3 ! for the road", "2d10 + 3", 5, 23, "for the road"),
        ("2d6kh5", "2d6kh5", 2, 12, ""),
        ("0d6", "0d6", 0, 0, ""),
        ("1d1", "1d1", 1, 1, ""),
        ("[[1d20+5]]", "1d20 + 5", 6, 25, ""),
        ("`1d20 ➕5`", "1d20 + 5", 6, 25, ""),
        ("d20 disadv", "2d20kl1", 1, 20, ""),
        ("d%", "1d100", 1, 100, ""),
        ("4dF", "4dF", -4, 4, ""),
        ("4d6d1", "4d6dl1", 3, 18, ""),
        ("4d6 pl", "4d6dl1", 3, 18, ""),
        ("4d6ph2", "4d6dh2", 2, 12, ""),
        ("2d20 kl +3", "2d20kl1 + 3", 4, 23, ""),
        ("4d6 min2 max5", "4d6mi2ma5", 8, 20, ""),
        ("10d10t7", "10d10t7", 0, 10, ""),
        ("1d20+5 adv", "2d20kh1 + 5", 6, 25, ""),
        ("advantage 1d4+d20", "1d4 + 2d20kh1", 2, 24, ""),
        ("d20dis+1d20 sneaking", "2d20kl1 + 1d20", 2, 40, "sneaking"),
        ("1d20>=15 Disadvantage", "2d20kl1 >= 15", 1, 20, ""),
        ("1d20 disguise", "1d20", 1, 20, "disguise"),
        ("1d6 max damage", "1d6", 1, 6, "max damage"),
        ("1d6 xylophone", "1d6", 1, 6, "xylophone"),
        ("1d20 2nd attack", "1d20", 1, 20, "2nd attack"),
        ("1d20攻撃", "1d20", 1, 20, "攻撃"),
        ("1d20.", "1d20", 1, 20, ""),
        ("1d20, stealth", "1d20", 1, 20, "stealth"),
        ("2 d6", "2d6", 2, 12, ""),
        ("2 x 1d6", "2 × 1d6", 2, 12, ""),
        ("2x 1d6", "2#1d6", 1, 6, ""),
        ("6#4d6dl1", "6#4d6dl1", 3, 18, ""),
        ("6 4d6dl1", "6#4d6dl1", 3, 18, ""),
        ("/r 2d6[Fire]+1 [x] # +5 and 1d4", "2d6 [Fire] + 1 [x]", 3, 13, "+5 and 1d4"),
        ("1d8+brawn", "1d8 + Brawn", 3, 10, ""),
        ("1d8+BRA smash", "1d8 + Brawn", 3, 10, "smash"),
        ("1d8+self-control", "1d8 + Self-Control", 7, 14, ""),
        ("1d8+self - control", "1d8 + Self - Control", -2, 5, ""),
        ("1d8+animal control+dodge", "1d8 + Animal Control + Dodge", 9, 16, ""),
        ("elan+1d4", "Élan + 1d4", 8, 11, ""),
    ],
)
def test_reads(typed, echo, lowest, highest, comment):
    expression = read(typed)
    totals = odds(expression).ways
    assert (expression.text, min(totals), max(totals), expression.comment) == (echo, lowest, highest, comment)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "shown"),
    [
        ("1d20 -5", [11], 6, "1d20 (11) - 5"),
        ("3d20 d1 kl1", [20, 10, 1], 10, "3d20dl1kl1 (~~20~~, 10, ~~1~~)"),
        ("2d6ro1", [1, 1, 4], 5, "2d6ro1 (~~1~~ → 1, 4)"),
        ("1d6rr<3", [1, 2, 3], 3, "1d6rr<3 (~~1 2~~ → 3)"),
        ("2d6!", [6, 6, 1, 2], 15, "2d6! (6!, 6!, 1, 2)"),
        ("1d6e5", [5, 6], 11, "1d6!5 (5!, 6)"),
        ("1d6!>=5", [5, 6, 4], 15, "1d6!>=5 (5!, 6!, 4)"),
        ("2d6!kh1", [6, 3, 5], 6, "2d6!kh1 (6!, ~~3~~, ~~5~~)"),
        ("2d6!!kh1", [6, 3, 5], 9, "2d6!!kh1 (9!, ~~5~~)"),
        ("2d6kh1ma4!ro1", [1, 6, 2, 3], 4, "2d6ro1!ma4kh1 (~~1 6~~ → 4!, ~~2~~, ~~3~~)"),
        ("3d10t7", [7, 6, 10], 2, "3d10t7 (**7**, 6, **10**)"),
        ("6d10t7f1", [8, 7, 1, 3, 10, 2], 2, "6d10t7f1 (**8**, **7**, __1__, 3, **10**, 2)"),
        ("6d10t7ds10", [8, 7, 1, 3, 10, 2], 4, "6d10t7ds10 (**8**, **7**, 1, 3, **__10__**, 2)"),
        ("6d10 tl3", [8, 7, 1, 3, 10, 2], 3, "6d10tl3 (8, 7, **1**, **3**, 10, **2**)"),
        ("{1d8!, 1d6!}kh1", [7, 6, 2], 8, "{1d8! (~~7~~), 1d6! (6!, 2)}kh1"),
        ("max(1d8, 1d6+1)", [4, 4], 5, "max(1d8 (~~4~~), 1d6 (4) + 1)"),
        ("min (2d4, 5)", [4, 4], 5, "min(2d4 (~~4~~, ~~4~~), 5)"),
        ("(d4,d6,d8) drop lowest", [4, 1, 3], 7, "(1d4 (4), 1d6 (~~1~~), 1d8 (3))dl1"),
        ("(brawn+1)d6", [1, 2, 3], 6, "(Brawn (2) + 1)d6 (1, 2, 3)"),
        ("(1d4)d6", [4] * 5, 16, "(1d4 (4))d6 (4, 4, 4, 4)"),
        ("(1d4-2)d6+1", [1], 1, "(1d4 (1) - 2)d6 () + 1"),
        ("d%bonus1", [74, 3], 34, "1d100bonus1 (~~74~~, 34)"),
        ("d% penalty2", [30, 10, 5], 100, "1d100penalty2 (~~30~~, 100, ~~50~~)"),
        ("4d6s", [5, 1, 6, 2], 14, "4d6s (1, 2, 5, 6)"),
        ("4d6dl1 sd", [5, 1, 6, 2], 13, "4d6dl1sd (6, 5, 2, ~~1~~)"),
        ("2W6+1К4+д4", [4] * 4, 16, "2d6 (4, 4) + 1d4 (4) + 1d4 (4)"),
        ("d20 adv", [1, 20], 20, "2d20kh1 (~~1~~, **20**)"),
        ("d20+d21", [1, 1], 2, "1d20 (**1**) + 1d21 (1)"),
        ("d20mi20", [3], 20, "1d20mi20 (~~3~~ → 20)"),
        ("3dF", [1, 2, 3], 0, "3dF (−, 0, +)"),
        ("1d8[*x*]+brawn", [3], 5, r"1d8 (3) \[\*x\*\] + Brawn (2)"),
    ],
)
def test_rolls(typed, faces, total, shown):
    outcome = roll(read(typed), scripted(faces))
    assert (outcome.totals, describe(outcome, escape, 200)) == ([total], [shown])


@pytest.mark.parametrize(
    ("typed", "at", "hint"),
    [
        ("10d0", 3, "sides"),
        ("1d6/0", 4, "zero"),
        ("1d6/(2-2)", 4, "zero"),
        ("1d20+", 5, "should come here"),
        ("", 0, "should come here"),
        ("1d20 5", 5, "missing"),
        ("1d20+1.5", 6, "whole numbers"),
        ("1,000", 1, "whole numbers"),
        ("4d6r1", 3, "ro to re-roll once, or rr"),
        ("4d6 r1", 4, "ro to re-roll once, or rr"),
        ("1d20 d4", 5, r"\+d4"),
        ("1d20d4", 0, "drops every die"),
        ("4d6kh0", 0, "drops every die"),
        ("2x1d6", 1, r"2#.*2\*"),
        ("1d20 fire +5", 10, "would not be rolled"),
        ("1d20 and 1d6", 9, "would not be rolled"),
        ("1d20 stealth >= 15", 13, "would not be rolled"),
        ("1d20 fire +brawn", 10, "would not be rolled"),
        ("4d6+2 kh3", 6, "straight after the dice"),
        ("1d20>=10+5", 8, "one plain number"),
        ("(1d6", 0, "never closed"),
        ("1d6)", 3, "closes nothing"),
        ("1d6[fire", 3, "closing"),
        ("2d", 1, "sides"),
        ("1d6!>6", 3, "strict"),
        ("1d6 adv", 4, "single d20"),
        ("1d20 adv dis", 9, "cancel"),
        ("1d8+brwan", 4, "Did you mean Brawn"),
        ("3d6 ie6", 4, "another bot"),
        ("4d6+2 dl", 6, "straight after the dice"),
        ("4d6k>3", 3, "by count"),
        ("1d20!=5", 4, "unclear"),
        ("1d20>=1d20", 7, "subtract"),
        ("1d6,1d8", 3, "list of dice"),
        ("6d10f1", 0, "go with t"),
        ("6d10t7f7", 0, "both a success and a failure"),
        ("6d10t7ds6", 0, "Only a success"),
        ("2d%bonus1", 0, "one d%"),
        ("{4d6}kh3", 4, "commas between"),
        ("(d6, d8)dl2", 7, "drops every roll"),
        ("{d6)", 3, "closes nothing"),
        ("(4d6)d1", 5, "straight after the dice"),
        ("(brawn-3)d6", 0, "less than no dice"),
        ("(1)d20 adv", 7, "single d20"),
        ("d20; 1d6+brwan", 9, "Did you mean Brawn"),
        ("5; d6", 0, "no dice in this roll"),
        ("1d1!", 0, "never end"),
        ("d2rr<3", 0, "never end"),
        ("d8!rr<8", 0, "never end"),
    ],
)
def test_mistakes_are_pointed_at(typed, at, hint):
    with pytest.raises(Mistake, match=hint) as caught:
        read(typed)
    assert caught.value.at == at


@pytest.mark.parametrize(
    ("most", "too_much", "limit"),
    [
        ("1d6 # " + "a" * 494, "1d6 # " + "a" * 495, "500"),
        ("1000d6", "1001d6", "1,000 dice"),
        ("999d6+d4", "9999999d999999999", "1,000 dice"),
        ("20#50d100", "20#51d100", "1,000 dice"),
        ("999d6+d20", "999d6+d20 adv", "1,000 dice"),
        (";".join(["d6"] * 10), ";".join(["d6"] * 11), "10 rolls"),
        ("10#d6; 10#d8", "10#d6; 11#d8", "20 a message"),
        ("500d6; 500d8", "500d6; 501d8", "1,000 dice"),
        ("(500*2)d6", "(500*2)d6+d4", "1,000 dice"),
        ("d%bonus9", "d%bonus10", "1 to 9"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("999999999", "1000000000", "9 digits"),
        ("20#d6", "21#d6", "20 times"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 brackets"),
        ("999999999*" * 6 + "1", "999999999*" * 7 + "1", "60 digits"),
    ],
)
def test_limits_are_refused_before_any_die_is_thrown(most, too_much, limit):
    assert roll(parse(most)).totals
    with pytest.raises(Refusal, match=limit):
        parse(too_much)


@pytest.mark.parametrize(
    "typed", ["1d6!", "1d6!!", "1d6rr6", "1000d6ro6", "(1d6*999999999)d6", "500d6; 500d6ro6"]
)
def test_rerolls_and_explosions_count_toward_the_limit(typed):
    with pytest.raises(Refusal, match="1,000 dice"):
        roll(parse(typed), scripted([6] * 1001))


def test_dice_that_come_to_a_zero_divisor_are_refused():
    with pytest.raises(Refusal, match="zero"):
        roll(parse("6/(1d2-1)"), scripted([1]))


@pytest.mark.parametrize(
    ("sign", "met"), [(">=", "011"), (">", "001"), ("<=", "110"), ("<", "100"), ("=", "010"), ("≥", "011")]
)
def test_comparisons(sign, met):
    target = parse(f"1d20 {sign} 15").target
    assert "".join(str(int(target.met_by(total))) for total in (14, 15, 16)) == met


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("10d10>=7", "10d10t7"),
        ("4d6 !", "To explode"),
        ("+d20", "d20 adv"),
        ("-d20+3", "d20 dis"),
        ("-d%", "d%penalty1"),
        ("d20 - dodge", "Dodge was subtracted"),
        ("1d20+5 d4", "That is 5d4"),
        ("d8+d6 keep highest", "max(d8, d6)"),
        ("d20 [adv]", "only a label"),
        ("10d10<3", "10d10tl2"),
        ("1d20+5 - self defence", "Self was subtracted"),
        ("1d20+5 DC 15", ">= 15"),
        ("2#words", "No dice"),
        ("1d20 press the advantage", "changes nothing"),
    ],
)
def test_hints(typed, hint):
    assert hint in read(typed).hints[0]


@pytest.mark.parametrize("typed", ["1d20>=7", "2d6+1>=5", "3d6>=12", "1d20 ! go"])
def test_no_hint_where_the_meaning_is_plain(typed):
    assert parse(typed).hints == ()


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("1d20+5 to hit; 1d8+3 damage", [(9, "to hit"), (7, "damage")]),
        ("1d20 # to hit; 2#d8", [(4, "to hit"), (4, ""), (4, "")]),
        ("[[d6]]；[[brawn+d8]]", [(4, ""), (6, "")]),
        ("1d20 run; hide", [(4, "run; hide")]),
        ("1d20 # if it hits; then 1d8", [(4, "if it hits; then 1d8")]),
        ("1d20[a; 1d8]", [(4, "")]),
    ],
)
def test_several_rolls(typed, rolls):
    outcome = roll(read(typed), scripted([4] * 9))
    assert list(zip(outcome.totals, [each.comment for each in outcome.expression.each], strict=True)) == rolls


@pytest.mark.parametrize(("faces", "botched"), [([1, 3], True), ([1, 7], False), ([2, 3], False)])
def test_a_botch_is_a_failure_with_no_success(faces, botched):
    assert roll(parse("2d10t7f1"), scripted(faces)).throws[0][0].botched == botched
