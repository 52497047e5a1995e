"""`make fuzz`. Keep whatever it finds as a case in tests/dice/test_any_text.py."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bot"]):
    from tests.dice.promises import keeps_its_promises

SEEDS = [
    "1d20+5 adv >= 15 # hit",
    "6#4d6ro<2!>=5mi2ma5kh3t4",
    "2x (1d8[fire]+brawn)*-2/3 x 4dF words",
    "6 4d6 d1 rr1 e6 ! go",
    "d%÷2−self-control!!",
    "20#50d100",
    "6d10t7f1ds10s to hit; {1d8!, (1d4)d6}kh1+max(2W6, d%bonus1) — fire",
    "4d6, keep the highest 3 strength",
    "1d20+5 stealth with advantge reroll 1s",
    "4d6-L + 1d2o kj3",
]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        arguments = [*sys.argv, "-max_len=700", f"-artifact_prefix={tempfile.gettempdir()}/", corpus]
        atheris.Setup(arguments, lambda data: keeps_its_promises(data.decode(errors="ignore")))
        atheris.Fuzz()
