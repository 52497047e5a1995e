"""Four heroes against six goblins, played to the end and counted."""

import pytest

from tests.replay import replayed_sheets, stored_sheets
from tests.skirmish import GOBLINS, SKIRMISHES, SPELL


class Tally:
    """What has been done at the table, and posted in its channel, since this was made."""

    def __init__(self, play):
        self._play = play
        self._before = self._public()
        self.deeds = self.nexts = 0

    def _public(self):
        return {message.id for message in self._play.stage.channel.history()}

    @property
    def messages(self):
        return len(self._public() - self._before)


def standing(play, names):
    return [name for name in names if play.sheet(name).condition == "up"]


@pytest.mark.parametrize("game", SKIRMISHES)
@pytest.mark.slow
async def test_the_whole_fight(play, game):
    gm, skirmish = play.gm, SKIRMISHES[game]
    goblins = [f"Goblin {number}" for number in range(1, GOBLINS + 1)]
    await gm.types("rules set", game=game)
    players = {hero.name: play.newcomer(f"Plays {hero.name}") for hero in skirmish.heroes}
    for hero in skirmish.heroes:
        play.plant(players[hero.name].id, hero)

    await gm.types("npc add", name="Goblin", count=GOBLINS, **skirmish.goblins)
    await gm.types("gear weapon", name="Dagger", character="Goblin", **skirmish.daggers)
    tracker = await gm.types("initiative start", character="party, Goblin")

    person, rounds = gm, []
    while standing(play, goblins) and standing(play, players):
        rounds.append(tally := Tally(play))
        while True:
            tracker = await person.presses(tracker, "Next")
            tally.nexts += 1
            name = tracker.text.partition("'s turn")[0]
            assert f"Round {len(rounds)}" in tracker
            person = players.get(name, gm)
            acting = standing(play, [name] if name in players else goblins)
            if acting and play.sheet(acting[0]).spells:
                await person.types("cast", spell=SPELL, target=", ".join(standing(play, goblins)[:3]))
            elif acting:
                target = standing(play, goblins)[0] if name in players else "The whole party"
                await person.picks(tracker, f"{name} attacks", target)
            tally.deeds += bool(acting)
            if name not in players and "AP" in play.sheet(acting[0]).pools:
                assert {play.sheet(each).pools["AP"].current for each in acting} == {0}
            if not (standing(play, goblins) and standing(play, players)) or tally.nexts == 5:
                break
        tally.posted = tally.messages

    assert (rounds[0].deeds, rounds[0].nexts, rounds[0].posted) == (5, 5, 10)
    assert max(each.posted for each in rounds) == 10
    assert len(standing(play, players)) == 4
    assert f"after {len(rounds)} rounds" in await gm.types("initiative end")
    live = [message for message in play.stage.channel.history() if "Next" in repr(message.components)]
    assert live == []


async def test_a_hit_is_one_command_and_fate_reaches_it_after_a_restart(legacy):
    play, gm, ada = legacy, legacy.gm, legacy.ada
    await ada.builds("Mira")
    await ada.types("gear weapon", name="Sabre", skill="Curved Blades", harm=4, ap=3)
    await gm.types("npc add", name="Goblin", size=-1)
    await gm.types("initiative start", character="party, Goblin")
    tally = Tally(play)
    play.dice.will_show(10, 1, 6, 2)
    assert "4 damage to Goblin\nAttack 11 against Dodge 7 · Damage 11 less Guard 7" in await ada.types(
        "attack", target="Goblin"
    )
    assert (tally.messages, play.sheet("Goblin").hp.current) == (1, 21)

    play.dice.will_show(5, 3)
    missed = await ada.types("attack", target="Goblin")
    await play.stage.restart()
    picker = await ada.presses(missed, "Fate…")
    first = picker.menus[0]["options"][0]
    assert (picker.private, first["label"], first["description"]) == (
        True,
        "+5 on Attack: 6 → 11",
        "Enough to win it",
    )
    play.dice.will_show(10, 1)
    assert "9 damage to Goblin" in await ada.picks(picker, "Spend it on", "+5 on Attack")
    mira = play.sheet("Mira")
    assert (play.sheet("Goblin").hp.current, mira.fate, mira.pools["AP"].current) == (12, 2, 0)
    with play.database() as connection:
        assert replayed_sheets(connection) == stored_sheets(connection)
