"""The parts of a game file for classes: what each gives at a level, and how hard a fight is for a party."""

from typing import Annotated, Literal

from pydantic import Field

from bot.rules.game._values import Bands, Count, Few, Label, Name, Positive, Prose, Score, Terms
from bot.rules.value import Value

_Names = Annotated[tuple[Name, ...], Field(max_length=25)]
_Typed = Annotated[str, Field(min_length=1, max_length=200)] | None
_Sides = Annotated[int, Field(ge=2, le=100, strict=True)]
_Slots = Annotated[tuple[Few, ...], Field(max_length=9)]  # how many there are of each level of spell


class FeatureAction(Value):
    """The options of /action add, as they would be typed. A `{figure}` in one is that of its feature."""

    hit: _Typed = None
    save: _Typed = None
    damage: _Typed = None
    saved: _Typed = None
    heals: _Typed = None
    effect: _Typed = None
    rounds: Few | None = None
    ends: Literal["next-roll", "my-next-turn", "save"] | None = None
    cost: _Typed = None
    uses: _Typed = None
    per_level: _Typed = None
    text: Prose | None = None
    attacks: _Typed = None
    with_weapon: bool | None = None
    after_hit: bool | None = None
    on_self: bool | None = None
    cost_per_level: bool | None = None
    note: _Typed = None
    area: _Typed = None
    range: _Typed = None


class Counter(Value):
    """Something that a feature can be used so many times for, between rests."""

    max: Terms
    floor: Count = 1
    rest: Label | None = None  # the shortest that refills it, if that is not a night's


class Feature(Value):
    """Something that a class or a race gives. With none of these but a text, it is only recorded."""

    text: Prose = ""
    requires: Name | None = None  # a feature that was chosen, such as a subclass
    choose: _Names = ()  # one of these features
    adds: dict[Label, Terms] = Field({}, max_length=8)
    when: Literal["armoured", "unarmoured"] | None = None  # for what it adds
    effect: _Typed = None  # modifiers that always hold
    figures: dict[Annotated[str, Field(pattern=r"^[a-z]{1,16}$")], Terms] = Field({}, max_length=4)
    counters: dict[Label, Counter] = Field({}, max_length=4)
    actions: dict[Name, FeatureAction] = Field({}, max_length=4)
    skills: Few = 0  # more to choose
    expertise: Few = 0  # so many skills get a second rank
    critical: Positive | None = None  # the face from which a weapon's attack is a critical hit
    rerolls: Few = 0  # the dice of a two-handed weapon that show this or less are rolled once more
    healing: Few = 0  # a spell that takes a slot heals this much more, and its level on top
    # By class and by the level in it, the library's spells that it gives besides those that are chosen.
    spells: dict[Name, Annotated[dict[int, _Names], Field(max_length=20)]] = Field({}, max_length=4)

    @property
    def is_applied(self) -> bool:
        """Whether the bot does more with it than count its uses."""
        doing = {
            name: each
            for name, each in self.actions.items()
            if each.but(cost=None, on_self=None, note=None) != FeatureAction()
        }
        return self.but(text="", requires=None, counters={}, actions=doing) != _ONLY_RECORDED


_ONLY_RECORDED = Feature()


class Casting(Value):
    """How a class casts spells. Its tables go by the level in that class."""

    attribute: Label
    share: Positive = 1  # its levels are divided by this, for the game's table of slots
    pact: dict[int, _Slots] = Field({}, max_length=20)  # slots of its own, in place of those
    rest: Label | None = None  # the shortest that refills those
    cantrips: Bands | None = None
    spells: Terms = ()  # how many it knows, or has prepared


class Usual(Value):
    """What Choose for me takes for a class, the most wanted first."""

    race: Name | None = None
    scores: tuple[Label, ...] = Field((), max_length=20)
    skills: _Names = ()
    gear: _Names = ()
    spells: tuple[Name, ...] = Field((), max_length=60)


class CharacterClass(Value):
    """A calling that a character takes levels in."""

    hit_die: _Sides
    trained: _Names = ()  # the skills and saves that it gives as a first class
    skills: Few = 0  # how many more it chooses
    skills_from: _Names = ()  # any, if left out
    needs: tuple[dict[Label, Score], ...] = Field((), max_length=4)  # to be combined: one of these
    increases: tuple[Positive, ...] = Field((), max_length=20)  # the levels that raise scores
    features: dict[int, _Names] = Field({}, max_length=99)  # by level
    casting: Casting | None = None
    usual: Usual = Usual()


def slot_name(level: int) -> str:
    """The counter that pays for spells of a level. No game can rename it, as the library's spells name it."""
    return f"Slots {level}"


class Levelling(Value):
    """What holds for every class."""

    hit_die: _Sides = 8  # of a class that the file does not have
    increase: Few = 2  # the points for scores at each of a class's `increases`
    highest: Score = 20  # the score that they can reach
    skills: Few = 0  # that every character chooses, besides those of their class
    slots: dict[int, _Slots] = Field({}, max_length=99)  # by the level as a caster


class Encounters(Value):
    """How hard a fight is, going by what its foes are worth."""

    # By the word for it, what the foes are worth for each hero, from level 1 on.
    hardness: dict[Label, Annotated[tuple[Count, ...], Field(min_length=1, max_length=100)]] = Field(
        min_length=1, max_length=8
    )
    crowd: Bands = {1: 100}  # by the number of foes, the per cent of their worth that counts
