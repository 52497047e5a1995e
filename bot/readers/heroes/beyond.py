"""D&D Beyond's character JSON. It has what was chosen and few totals, so those are worked out here."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from bot.readers.heroes._beyond_file import Character, Item, Modifier
from bot.readers.heroes._beyond_modifiers import Modifiers, is_awake
from bot.readers.heroes.record import COINS, SKILLS, Armour, Attack, Caster, Counted, Hero, KnownSpell
from bot.readers.monsters.terms import (
    ABILITIES,
    ARMOR_CLASS,
    CONDITIONS,
    DAMAGE_TYPES,
    Defence,
    average,
    modifier,
    proficiency_at,
    save_of,
)
from bot.rules.game import HP


class _Set(IntEnum):
    """The `typeId` of what a player can set."""

    AC = 1
    AC_MAGIC = 2
    AC_OTHER = 3
    AC_BASE = 4
    NAME = 8
    DAMAGE_BONUS = 10
    HIT_BONUS = 12
    HIT = 13
    SKILL = 23
    SKILL_OTHER = 24
    SKILL_MAGIC = 25
    SKILL_TRAINING = 26
    SKILL_ABILITY = 27
    HEX_WEAPON = 29
    SAVE = 38
    SAVE_OTHER = 39
    SAVE_MAGIC = 40
    SAVE_TRAINING = 41


_SHARE_BY_TRAINING = {1: 0, 2: 0.5, 3: 1, 4: 2}
_FIRST_SKILL_ID = 2  # they are numbered in the order of `SKILLS`
_MEDIUM, _HEAVY, _SHIELD = 2, 3, 4
_RANGED = 2
_SHORT_REST = _FIXED_HP = _WALKING = _ADDS_PROFICIENCY = 1
_ROUNDS_UP = 2
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_DEFENCES: dict[str, Defence] = {"resistance": "resist", "immunity": "immune", "vulnerability": "vulnerable"}


def read_beyond(content: Any) -> Hero:
    """The hero in the file's character object."""
    return _Reader(Character.model_validate(content)).read()


def _slug(name: str) -> str:
    return "-".join(name.lower().replace(",", "").split())


def _ability(number: int) -> str | None:
    return ABILITIES[number - 1] if 1 <= number <= len(ABILITIES) else None


class _Reader:
    def __init__(self, file: Character) -> None:
        self._file, self._modifiers = file, Modifiers(file)
        self._classes = sorted(file.classes, key=lambda each: not each.is_starting_class)
        self._level = sum(each.level for each in file.classes)
        self._proficiency = proficiency_at(self._level)
        self._hero = Hero(
            file.name,
            classes={each.definition.name: each.level for each in self._classes},
            race=file.race.full_name,
            xp=file.current_xp,
            is_inspired=file.inspiration,
            wounds=file.removed_hit_points,
            temporary_hp=file.temporary_hit_points,
            hit_dice_spent=sum(each.hit_dice_used for each in file.classes),
            notes=[file.background.definition.name],
        )

    def read(self) -> Hero:
        hero = self._hero
        self._read_scores()
        self._proficiency += self._bonus("proficiency-bonus")
        hero.stats["Proficiency"] = self._proficiency
        self._read_features()
        self._read_checks()
        self._read_hp()
        self._read_inventory()
        self._read_armour_class()
        self._read_magic()
        for kind, defence in _DEFENCES.items():
            found = self._modifiers.take(kind, *DAMAGE_TYPES, *CONDITIONS)
            hero.defences += [(defence, each.modifier.sub_type) for each in found]
        if "Dueling" in hero.features:  # which the game applies
            self._modifiers.take("damage", "one-handed-melee-attacks")
        for name in self._modifiers.uncounted():
            hero.remark("unapplied", name)
        return hero

    def _of(self, ability: str | None) -> int:
        return modifier(self._hero.scores.get(ability or "", 10))

    def _worth(self, given: Modifier) -> int:
        proficiency = self._proficiency if _ADDS_PROFICIENCY in given.bonus_types else 0
        return given.value + self._of(_ability(given.stat_id)) + proficiency

    def _bonus(self, *subjects: str, kind: str = "bonus") -> int:
        return sum(self._worth(each.modifier) for each in self._modifiers.take(kind, *subjects))

    def _typed(self, what: _Set, on: int | None) -> object:
        found = (each for each in self._file.character_values if each.type_id == what)
        return next((each.value for each in found if on is None or each.value_id == str(on)), None)

    def _set(self, what: _Set, on: int | None = None, otherwise: int = 0) -> int:
        value = self._typed(what, on)
        return int(value) if isinstance(value, int | float) else otherwise

    def _read_scores(self) -> None:
        file = self._file
        base, extra, fixed = (
            {each.id: each.value for each in scores if each.value}
            for scores in (file.stats, file.bonus_stats, file.override_stats)
        )
        for number, ability in enumerate(ABILITIES, 1):
            if number not in base and number not in fixed:
                continue
            subject, start = f"{ability.lower()}-score", base.get(number, 0)
            raisers = self._modifiers.take("bonus", "ability-score-maximum")
            most = 20 + sum(each.modifier.value for each in raisers if each.modifier.stat_id in (0, number))
            raised = start + sum(each.modifier.value for each in self._modifiers.take("bonus", subject))
            if raised > max(most, start) and number not in fixed:
                self._hero.remark("uncertain", ability)
            floors = [each.modifier.value for each in self._modifiers.take("set", subject)]
            score = max([min(raised, max(most, start)) + extra.get(number, 0), *floors])
            self._hero.scores[ability] = fixed.get(number, score)

    def _read_features(self) -> None:
        file, hero = self._file, self._hero
        of_classes = [
            feature.definition
            for each in self._classes
            for feature in each.class_features
            if feature.definition.required_level <= each.level
        ]
        feats = [
            each.definition
            for each in file.feats
            if not any(tag.tag_name.startswith("__") for tag in each.definition.categories)
        ]
        options = [each.definition for each in file.options.get("class") or ()]
        found = [*feats, *options, *of_classes, *(each.definition for each in file.race.racial_traits)]
        hero.features = [each.subclass_definition.name for each in self._classes]
        hero.features += [each.name for each in found if not each.hide_in_sheet]
        if any(each.name.startswith("Core ") for each in of_classes):
            hero.remark("edition")
        for action in (each for group in file.actions.values() for each in group or ()):
            if uses := action.limited_use:
                most = uses.max_uses + self._of(_ability(uses.stat_modifier_uses_id))
                most += self._proficiency * uses.use_proficiency_bonus
                hero.counters[action.name] = Counted(most, uses.number_used, uses.reset_type == _SHORT_REST)
            if action.display_as_attack:
                hero.remark("unapplied", action.name)
        for action in file.custom_actions:
            hero.remark("unread", action.name)

    def _share(self, *subjects: str) -> float:
        """Of the proficiency bonus."""
        shares = {"expertise": 2, "twice-proficiency": 2, "proficiency": 1, "half-proficiency": 0.5}
        return max([0, *(share for kind, share in shares.items() if self._modifiers.take(kind, *subjects))])

    def _trained(self, share: float, *subjects: str) -> int:
        if share < 1 and self._modifiers.take("half-proficiency-round-up", *subjects):
            return -(-self._proficiency // 2)
        return int(share * self._proficiency)

    def _read_checks(self) -> None:
        hero = self._hero
        for number, (skill, usual) in enumerate(SKILLS.items(), _FIRST_SKILL_ID):
            ability = _ability(self._set(_Set.SKILL_ABILITY, number)) or usual
            subjects = _slug(skill), "ability-checks", f"{ability.lower()}-ability-checks"
            share = _SHARE_BY_TRAINING.get(self._set(_Set.SKILL_TRAINING, number), self._share(*subjects))
            total = self._of(ability) + self._trained(share, *subjects) + self._bonus(*subjects)
            total += self._set(_Set.SKILL_OTHER, number) + self._set(_Set.SKILL_MAGIC, number)
            hero.ranks[skill], hero.bonuses[skill] = int(share), self._set(_Set.SKILL, number, total)
        for number, ability in enumerate(ABILITIES, 1):
            save, saves = save_of(ability), (f"{ability.lower()}-saving-throws", "saving-throws")
            share = _SHARE_BY_TRAINING.get(self._set(_Set.SAVE_TRAINING, number), self._share(*saves))
            total = self._of(ability) + self._trained(share) + self._bonus(*saves)
            total += self._set(_Set.SAVE_OTHER, number) + self._set(_Set.SAVE_MAGIC, number)
            hero.ranks[save], hero.bonuses[save] = int(share), self._set(_Set.SAVE, number, total)
        for skill in ("Perception", "Insight", "Investigation"):
            hero.stats[f"Passive {skill}"] = (
                10 + hero.bonuses[skill] + self._bonus(f"passive-{skill.lower()}")
            )
        subjects = "initiative", "ability-checks", "dexterity-ability-checks"
        trained = self._trained(self._share(*subjects), *subjects)
        hero.initiative = self._of("Dexterity") + trained + self._bonus(*subjects)

    def _read_hp(self) -> None:
        file = self._file
        by_level = self._modifiers.take("bonus", "hit-points-per-level")
        added = self._level * self._of("Constitution") + file.bonus_hit_points + self._bonus("hit-points")
        added += sum(each.modifier.value * each.level for each in by_level)
        self._hero.hp = file.override_hit_points or file.base_hit_points + added
        if file.preferences.hit_point_type == _FIXED_HP and self._classes and not file.override_hit_points:
            means = sum(each.level * (each.definition.hit_dice // 2 + 1) for each in self._classes)
            if file.base_hit_points != (fixed := means + self._classes[0].definition.hit_dice // 2 - 1):
                self._hero.hp = fixed + added
                self._hero.remark("uncertain", HP)

    def _read_inventory(self) -> None:
        hero = self._hero
        for item in self._file.inventory:
            thing = item.definition
            name = str(self._typed(_Set.NAME, item.id) or thing.name)
            if thing.filter_type == "Weapon" and (thing.damage.dice_string or thing.fixed_damage):
                hero.attacks.append(self._attack(name, item))
                hero.items += [(name, item.quantity)] * (item.quantity > 1)
            elif thing.armor_type_id:
                hero.armours.append(self._armour(name, item))
            else:
                hero.items.append((name, item.quantity))
        hero.items += [(each.name, each.quantity) for each in self._file.custom_items]
        hero.items[:0] = [(name, self._file.currencies.get(coin) or 0) for coin, name in COINS.items()]

    def _armour(self, name: str, item: Item) -> Armour:
        thing = item.definition
        own = [
            each
            for each in thing.granted_modifiers
            if each.type == "bonus" and each.sub_type in ("armor-class", "magic") and is_awake(item)
        ]
        if item.equipped and any(each.restriction for each in own):
            self._hero.remark("uncertain", f"{ARMOR_CLASS} ({name})")
        is_shield = thing.armor_type_id == _SHIELD
        bonus = thing.armor_class - (0 if is_shield else 10) + sum(each.value for each in own)
        medium = max(
            [2, *(e.modifier.value for e in self._modifiers.take("set", "ac-max-dex-armored-modifier"))]
        )
        return Armour(
            name, bonus, {_MEDIUM: medium, _HEAVY: 0}.get(thing.armor_type_id), is_shield, item.equipped
        )

    def _dice_of(self, item: Item) -> str:
        """A monk's weapon has the die of Martial Arts, if that is the better."""
        thing = item.definition
        features = (each for calling in self._classes for each in calling.class_features)
        arts = [
            each.level_scale.dice.dice_string for each in features if each.definition.name == "Martial Arts"
        ]
        own = thing.damage.dice_string or str(thing.fixed_damage)
        return max([own, *(arts if thing.is_monk_weapon else ())], key=average)

    def _attack(self, name: str, item: Item) -> Attack:
        thing, is_ranged = item.definition, item.definition.attack_type == _RANGED
        properties = {each.name: each.notes for each in thing.properties}
        abilities = ["Dexterity" if is_ranged else "Strength"]
        if "Finesse" in properties or (thing.is_monk_weapon and "Monk" in self._hero.classes):
            abilities = ["Strength", "Dexterity"]
        ability = max(abilities + ["Charisma"] * self._set(_Set.HEX_WEAPON, item.id), key=self._of)
        own = thing.granted_modifiers if is_awake(item) else []
        magic = sum(each.value for each in own if (each.type, each.sub_type) == ("bonus", "magic"))
        more = [each for each in own if each.type == "damage"]
        if any(each.restriction or each.sub_type not in DAMAGE_TYPES for each in more):
            self._hero.remark("unapplied", name)
        reach = "ranged" if is_ranged else "melee"
        subjects = "weapon-attacks", f"{reach}-weapon-attacks", f"{reach}-attacks"
        kinds = _CATEGORIES.get(thing.category_id, ""), _slug(thing.type)
        to_hit = self._of(ability) + magic + self._bonus(*subjects) + self._set(_Set.HIT_BONUS, item.id)
        to_hit += self._proficiency * bool(self._modifiers.take("proficiency", *kinds))
        added = magic + self._bonus(*subjects, kind="damage") + self._set(_Set.DAMAGE_BONUS, item.id)
        return Attack(
            name,
            self._dice_of(item),
            thing.damage_type.lower() or None,
            to_hit=self._set(_Set.HIT, item.id, to_hit),
            damage_bonus=self._of(ability) + added,
            ability=ability,
            is_ranged=is_ranged,
            is_magical=thing.magic,
            is_equipped=item.equipped,
            two_handed_dice=properties.get("Versatile"),
            more_damage=tuple(
                (each.dice.dice_string or str(each.value), each.sub_type)
                for each in more
                if not each.restriction and each.sub_type in DAMAGE_TYPES
            ),
            base=thing.type,
        )

    def _unarmoured(self, has_shield: bool) -> Iterator[int]:
        dexterity = self._of("Dexterity")
        yield 10 + dexterity
        ignoring = {each.source for each in self._modifiers.take("ignore", "unarmored-dex-ac-bonus")}
        limits = {e.source: e.modifier.value for e in self._modifiers.take("set", "ac-max-dex-modifier")}
        for given, source, _ in self._modifiers.take("set", "unarmored-armor-class"):
            if not (has_shield and _ability(given.stat_id) == "Wisdom"):  # a monk's
                counted = 0 if source in ignoring else min(dexterity, limits.get(source, dexterity))
                yield 10 + counted + self._worth(given)

    def _read_armour_class(self) -> None:
        hero, dexterity = self._hero, self._of("Dexterity")
        on = [each for each in hero.armours if each.is_equipped]
        shields = [each.bonus for each in on if each.is_shield]
        suits = [
            10 + each.bonus + (dexterity if each.limit is None else each.limit and min(each.limit, dexterity))
            for each in on
            if not each.is_shield
        ]
        armoured = max(suits, default=0) + self._bonus("armored-armor-class")
        bare = max(self._unarmoured(bool(shields))) + self._bonus("unarmored-armor-class")
        total = self._set(_Set.AC_BASE, None, armoured if suits else bare) + max(shields, default=0)
        total += self._bonus("armor-class") + self._set(_Set.AC_MAGIC) + self._set(_Set.AC_OTHER)
        hero.stats[ARMOR_CLASS] = self._set(_Set.AC, None, total)
        innate = [each.modifier.value for each in self._modifiers.take("set", "innate-speed-walking")]
        speed = max([self._file.race.weight_speeds.normal.walk, *innate]) + self._bonus(
            "speed", "speed-walking"
        )
        speed += self._bonus("unarmored-movement") * (not on)
        typed = (each.distance for each in self._file.custom_speeds if each.movement_id == _WALKING)
        hero.stats["Speed"] = next(typed, None) or speed

    def _read_magic(self) -> None:
        file, hero = self._file, self._hero
        casting = [
            each
            for each in self._classes
            if each.definition.can_cast_spells or each.subclass_definition.can_cast_spells
        ]
        for each in casting:
            rules = each.definition.spell_rules
            if each.definition.name not in ("Warlock", "Blood Hunter"):  # whose slots are a pact's
                divisor = max(1, rules.multi_class_spell_slot_divisor)
                hero.casters.append(
                    Caster(each.level, divisor, rules.multi_class_spell_slot_rounding == _ROUNDS_UP)
                )
        found = [spell for each in file.class_spells for spell in each.spells]
        found += [spell for group in file.spells.values() for spell in group or ()]
        hero.spells = [
            KnownSpell(each.definition.name, each.definition.level, _ability(each.spell_casting_ability_id))
            for each in found
        ]
        # The file leaves out some that a subclass always has prepared.
        givers = {each.component_id for each in found}
        for caster in casting:
            for feature in (each.definition for each in caster.class_features):
                is_due = feature.name.endswith(" Spells") and feature.required_level <= caster.level
                if is_due and feature.id not in givers:
                    hero.remark("uncertain", feature.name)
        for slots in (*file.spell_slots, *file.pact_magic):
            hero.slots_spent[slots.level] = hero.slots_spent.get(slots.level, 0) + slots.used
        main = max(casting, key=lambda each: each.level, default=None)
        of_class = main and (
            main.definition.spell_casting_ability_id or main.subclass_definition.spell_casting_ability_id
        )
        hero.casting_ability = _ability(of_class or 0) or next(
            (s.ability for s in hero.spells if s.ability), None
        )
        if hero.casting_ability:
            base, calling = (
                self._proficiency + self._of(hero.casting_ability),
                _slug(main.definition.name) if main else "",
            )
            hero.stats["Spell Attack"] = base + self._bonus("spell-attacks", f"{calling}-spell-attacks")
            hero.stats["Spell DC"] = 8 + base + self._bonus("spell-save-dc", f"{calling}-spell-save-dc")
