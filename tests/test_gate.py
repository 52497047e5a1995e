import pytest

from bot.refusal import Refusal
from bot.ui.frame.gate import Gate


def test_an_allowance_is_spent_and_comes_back():
    now = [0.0]
    gate = Gate(6, lambda: now[0])
    for _ in range(6):
        gate.admit("ada")
    with pytest.raises(Refusal, match="Try again in 10 s"):
        gate.admit("ada")
    gate.admit("ben")
    now[0] = 10
    gate.admit("ada")
    with pytest.raises(Refusal):
        gate.admit("ada")


def test_idle_players_are_forgotten():
    now = [0.0]
    gate = Gate(60, lambda: now[0])
    for player in range(1000):
        now[0] += 1
        gate.admit(player)
    assert len(gate._rested_at) == 1
