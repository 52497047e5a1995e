"""A whole game, and what follows from its parts."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, field_validator

from bot.language import Voice, game_term, languages, tr, usual_terms
from bot.names import OtherNames, fold, pick_to_change, quoted
from bot.rules.game import judging
from bot.rules.game._bands import band
from bot.rules.game._character import (
    Abilities,
    Attributes,
    Creation,
    Entry,
    Form,
    PoolRule,
    Prices,
    Race,
    Size,
    SkillKind,
    Skills,
    Stat,
)
from bot.rules.game._classes import CharacterClass, Encounters, Feature, Levelling
from bot.rules.game._options import Concentration, Condition, Dying, Learning, RestDice, RestKind, Scale
from bot.rules.game._play import Attack, Checks, Damage, Fate, NamedRoll, Spells
from bot.rules.game._values import (
    COMMON_STORY,
    HP,
    Bands,
    Kind,
    Label,
    Name,
    Term,
)
from bot.rules.game._words import USUAL_WORDS, Words
from bot.rules.value import Value

_Language = Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Z0-9]{2,3})?$")]
_NO_ATTRIBUTES = Attributes.model_construct(names=(), lowest=0, highest=0, average=0)


class Game(Value):
    """All the rules of one game, as read from its file."""

    format: Literal[1]
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,31}$")
    name: Name
    attributes: Attributes = _NO_ATTRIBUTES
    modifiers: Bands | None = None
    creation: Creation
    pools: dict[Label, PoolRule] = Field(max_length=6)
    skills: Skills | None = None
    races: dict[Name, Race] = Field({}, max_length=100)
    sizes: dict[Annotated[int, Field(ge=-99, le=99)], Size] = Field({}, max_length=25)
    stats: dict[Label, Stat] = Field({}, max_length=12)
    checks: Checks | None = None
    rolls: dict[Label, NamedRoll] = Field({}, max_length=25)
    fate: Fate = Fate(start=0, most=0, before=1, after=1)
    expoints: Prices = Prices()
    abilities: Abilities | None = None
    story: dict[Label, Form] = Field({}, max_length=4)
    attack: Attack | None = None
    spells: Spells | None = None
    damage_types: tuple[Label, ...] = Field((), max_length=30)
    conditions: dict[Name, Condition] = Field({}, max_length=50)
    concentration: Concentration | None = None
    rests: dict[Label, RestKind] = Field({}, max_length=4)
    rest_dice: RestDice | None = None
    dying: Dying | None = None
    learning: Learning | None = None
    map: Scale = Scale()
    classes: dict[Label, CharacterClass] = Field({}, max_length=24)
    features: dict[Name, Feature] = Field({}, max_length=500)
    levelling: Levelling = Levelling()
    encounters: Encounters | None = None
    library: str | None = Field(None, pattern=r"^[a-z0-9][a-z0-9-]{0,31}$")
    also: dict[Name, Annotated[tuple[Name, ...], Field(max_length=8)]] = Field({}, max_length=100)
    words: Words = USUAL_WORDS
    # By language, what each of the file's names is called in it.
    names: dict[_Language, Annotated[dict[str, str], Field(max_length=2_000)]] = Field({}, max_length=10)

    @field_validator("pools")
    @classmethod
    def _nobody_starts_unconscious(cls, pools: dict[str, PoolRule]) -> dict[str, PoolRule]:
        return {name: p.but(floor=max(1, p.floor)) if name == HP else p for name, p in pools.items()}

    @cached_property
    def other_names(self) -> OtherNames:
        """The `also` of `pick` and `exact`, by which a name can be typed in any of the file's languages."""
        others = {name: list(map(fold, spellings)) for name, spellings in self.also.items()}
        for language in dict.fromkeys([*languages(), *self.names]):
            spoken = Voice(language, self.words.blanks, self.names.get(language, {}))
            for name in (*spoken.names, *usual_terms()):
                if (other := game_term(name).wording(spoken)) != name:
                    others.setdefault(name, []).append(fold(other))
        return others

    def find_attribute(self, typed: str) -> str:
        """The attribute that is meant, for a command that changes a sheet."""
        missing = tr("There is no attribute called {typed}.", typed=quoted(typed))
        return pick_to_change(typed, self.attributes.names, missing, also=self.other_names)

    @cached_property
    def skill_attributes(self) -> dict[str, str]:
        """Each standard skill, with the attribute that it is rolled on; an empty name for none."""
        if not self.skills:
            return {}
        of = {skill: attribute for attribute, skills in self.skills.of.items() for skill in skills}
        return of | {skill: "" for skill in (*self.skills.names, *self.skills.base) if skill not in of}

    @cached_property
    def skill_rolls(self) -> dict[str, NamedRoll]:
        """Each standard skill's check: its attribute, its base and its ranks."""
        base = self.skills.base if self.skills else {}
        return {
            skill: NamedRoll.model_construct(
                sum=(
                    *[Term(stat=attribute or None)] * bool(attribute),
                    *base.get(skill, ()),
                    Term(stat=skill),
                )
            )
            for skill, attribute in self.skill_attributes.items()
        }

    @cached_property
    def check_names(self) -> tuple[str, ...]:
        """All that can be rolled as a check: named rolls, attributes and skills."""
        if not self.checks:
            return ()
        attributes = self.attributes.names if self.checks.attributes_alone else ()
        return tuple(dict.fromkeys([*self.rolls, *attributes, *self.skill_attributes]))

    @property
    def way(self) -> judging.Meet:
        """How its checks are judged."""
        return self.checks.way if self.checks else judging.PLAIN

    @property
    def has_expoints(self) -> bool:
        """Whether there is anything to earn them for."""
        return self.sells_anything or bool(self.expoints.levels or (self.learning and self.learning.miss))

    @property
    def sells_anything(self) -> bool:
        """Whether Expoints can be spent, and do not only add up to levels."""
        return bool(self.expoints.attribute or self.expoints.rank or self.abilities)

    @cached_property
    def has_moves(self) -> bool:
        """Whether any of its rolls says what each result means."""
        return any(roll.bands for roll in self.rolls.values())

    def level(self, earned: int) -> int:
        """The level that so many Expoints reach."""
        return 1 + bisect_right(self.expoints.levels, earned)

    def features_by_level(self, name: str, level: int) -> list[str]:
        """All that a class has given by a level in it. One that the game does not have gives none."""
        given = self.classes[name].features if name in self.classes else {}
        return [feature for at, features in given.items() if at <= level for feature in features]

    @cached_property
    def added_by_features(self) -> frozenset[str]:
        """The names that any feature adds to."""
        return frozenset(target for feature in self.features.values() for target in feature.adds)

    @cached_property
    def skill_kinds(self) -> dict[str, SkillKind]:
        """The families of skills that players may name for themselves."""
        return self.skills.kinds if self.skills else {}

    @cached_property
    def shelves(self) -> dict[Kind, dict[str, Entry]]:
        """The abilities of each kind, by name."""
        held = self.abilities or Abilities()
        return {"trump": held.trumps, "fault": held.faults, "power": held.powers}

    @cached_property
    def catalogue(self) -> dict[str, Entry]:
        """Every ability by name, whatever its kind."""
        return {name: entry for shelf in self.shelves.values() for name, entry in shelf.items()}

    @cached_property
    def forms(self) -> dict[str, dict[str, str]]:
        """The story forms: the game's own, and the one that every game has."""
        return {**self.story, "Story": COMMON_STORY}

    @cached_property
    def story_fields(self) -> dict[str, str]:
        """Each field of any story form, with its prompt."""
        return {field: prompt for form in self.forms.values() for field, prompt in form.items()}

    @cached_property
    def terms(self) -> dict[str, tuple[Term, ...]]:
        """Every sum in the file, by its place."""
        pools, damage = self.pools.items(), self.attack.damage if self.attack else Damage()
        return {
            "skills.worth": (self.skills.worth or ()) if self.skills else (),
            **{
                f"skills.base.{name}": base
                for name, base in (self.skills.base if self.skills else {}).items()
            },
            "attack.damage.sum": damage.sum,
            "attack.damage.ranged_sum": damage.ranged_sum or (),
            **{f"pools.{name}.max": pool.max for name, pool in pools},
            **{f"pools.{name}.rest": pool.rest for name, pool in pools if pool.rest != "full"},
            **{
                f"rests.{kind}.refills.{name}": gain
                for kind, rest in self.rests.items()
                for name, gain in rest.refills.items()
                if gain != "full"
            },
            "rest_dice.count": self.rest_dice.count if self.rest_dice else (),
            "rest_dice.sum": self.rest_dice.sum if self.rest_dice else (),
            **{f"stats.{name}.sum": stat.sum for name, stat in self.stats.items()},
            **{f"rolls.{name}.sum": roll.sum for name, roll in self.rolls.items()},
            **{
                f"classes.{name}.casting.spells": c.casting.spells
                for name, c in self.classes.items()
                if c.casting
            },
            **{
                f"features.{name}.{part}.{key}": terms
                for name, feature in self.features.items()
                for part, sums in {
                    "adds": feature.adds,
                    "figures": feature.figures,
                    "counters": {key: counter.max for key, counter in feature.counters.items()},
                }.items()
                for key, terms in sums.items()
            },
        }

    def kind_of(self, ability: str) -> Kind | None:
        """Whether an ability is a trump, a fault or a power; None if the game has no such thing."""
        return next((kind for kind, shelf in self.shelves.items() if ability in shelf), None)

    def highest_score(self, attribute: str, race: str | None) -> int:
        """The most that a character of this race may have in an attribute."""
        return self.races.get(race or "", _NO_RACE).highest.get(attribute, self.attributes.highest)

    def bonus(self, score: int) -> int:
        """What a score adds to a roll."""
        if not self.modifiers:
            return score
        if score in self.known_bonuses:
            return self.known_bonuses[score]
        bonus = band(self.modifiers, score)
        if self.attributes.lowest <= score <= self.attributes.highest:  # a refused score may be any number
            self.known_bonuses[score] = bonus
        return bonus

    @cached_property
    def known_bonuses(self) -> dict[int, int]:
        """The modifiers that `bonus` has looked up so far, by score."""
        return {}


_NO_RACE = Race()
