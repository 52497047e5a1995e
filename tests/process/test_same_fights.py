import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.released import LAST_RELEASE, check_out
from tests.standin import ROOT


def fights_in(checkout):
    script = Path(__file__).with_name("seeded_fights.py")
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    done = subprocess.run([sys.executable, "-P", script], env=environment, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_seeded_fights_in_both_books_come_out_as_in_release_2(tmp_path):
    check_out(LAST_RELEASE, tmp_path)
    then = fights_in(tmp_path)
    assert fights_in(ROOT) == then
    done = Counter(command for _, _, command, is_done, _ in then if is_done)
    assert min(done[each] for each in ("attack", "cast", "spend_fate", "add_effect", "end_turn")) >= 20
