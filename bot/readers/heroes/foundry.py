"""An actor of Foundry's dnd5e system. Its totals are rules and formulas, which are worked out here."""

import math
import re

from bot.readers.heroes._foundry_file import Activity, Actor, Check, Damage, Item
from bot.readers.heroes._foundry_sums import Sums, enchanted, is_awake
from bot.readers.heroes.record import COINS, SKILLS, Armour, Attack, Caster, Counted, Hero, KnownSpell
from bot.readers.monsters.terms import (
    ABILITIES,
    ARMOR_CLASS,
    WEAPON_DAMAGE_TYPES,
    Defence,
    find_ability,
    modifier,
    proficiency_at,
    save_of,
)
from bot.rules.game import HP

_ODD_KEYS = {"Intimidation": "itm", "Perception": "prc", "Performance": "prf", "Sleight of Hand": "slt"}
_DEXTERITY = "@abilities.dex.mod"
_AC_RULES = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": f"13 + {_DEXTERITY}",
    "draconic": f"13 + {_DEXTERITY}",
    "unarmoredMonk": f"10 + {_DEXTERITY} + @abilities.wis.mod",
    "unarmoredBarb": f"10 + {_DEXTERITY} + @abilities.con.mod",
    "unarmoredBard": f"10 + {_DEXTERITY} + @abilities.cha.mod",
}
_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_HIGHEST_PACT = 5
_ARMOURS = ("light", "medium", "heavy", "shield")
_CARRIED = ("equipment", "consumable", "tool", "loot", "container", "backpack")
_DEFENCES: dict[str, Defence] = {"dr": "resist", "di": "immune", "dv": "vulnerable", "ci": "immune"}


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def formula_of(damage: Damage) -> str:
    """Some damage as one formula."""
    if damage.is_custom:
        return damage.formula or ""
    dice = f"{damage.number or 1}d{damage.denomination}" if damage.denomination else ""
    return " + ".join(filter(None, [dice, damage.bonus]))


class ActorReader:
    """Reads a character, or the figures that an NPC has as a character does."""

    def __init__(self, actor: Actor) -> None:
        unapplied: list[str] = []
        actor = actor.model_copy(update={"items": [enchanted(item, unapplied) for item in actor.items]})
        self._actor, self._data = actor, actor.system
        self._classes = sorted(self._items("class"), key=lambda each: each.id != actor.system.first_class)
        self._level = sum(each.system.levels for each in self._classes)
        self._is_npc = actor.type == "npc"
        self._hero = Hero(
            actor.name,
            classes={each.name: each.system.levels for each in self._classes},
            race=next((each.name for each in self._items("race")), actor.system.race or ""),
            xp=actor.system.xp or 0,
            is_inspired=bool(actor.system.inspiration),
            temporary_hp=actor.system.hp_temp or 0,
            hit_dice_spent=sum(each.system.hit_dice_spent or 0 for each in self._classes),
            notes=[each.name for each in self._items("background")],
        )
        for name in unapplied:
            self._hero.remark("unapplied", name)
        self.sums = Sums(actor, self._hero)
        usual = proficiency_at(max(self._level, int(actor.system.challenge or 0)))
        self._proficiency = int(self.sums.field("attributes.prof", usual, "Proficiency"))

    def read(self) -> Hero:
        """All of the actor."""
        hero = self._hero
        self._read_names()
        self._read_checks()
        self._read_hp()
        self._read_gear()
        self._read_armour_class()
        self._read_features()
        self._read_magic()
        for name in self.sums.unasked():
            hero.remark("unapplied", name)
        return hero

    @property
    def items(self) -> list[Item]:
        """The actor's items, with their enchantments."""
        return self._actor.items

    def _items(self, *types: str) -> list[Item]:
        return [item for item in self._actor.items if item.type in types]

    def _of(self, key: str) -> int:
        return modifier(self._hero.scores.get(find_ability(key) or "", 10))

    def _general(self, group: str, name: str, about: str) -> int:
        return int(
            self.sums.field(f"bonuses.{group}.{name}", self._data.bonuses.get(group, {}).get(name), about)
        )

    def _own(self, group: str, key: str, name: str, about: str) -> int:
        check = (self._data.skills if group == "skills" else self._data.abilities).get(key, Check())
        return int(self.sums.field(f"{group}.{key}.bonuses.{name}", check.bonuses.get(name), about))

    def _read_names(self) -> None:
        """The scores, and all else that a formula may name."""
        names = self.sums.names
        names |= {
            "prof": self._proficiency,
            "attributes.prof": self._proficiency,
            "details.level": self._level,
        }
        for item in self._items("class", "subclass", "race", "feat"):
            owner = item.system.identifier or _slug(item.name)
            level = item.system.levels if item.type == "class" else self._level
            if item.type == "class":
                names[f"classes.{owner}.levels"] = level
            elif item.type == "subclass" and (calling := self._class_of(item)):
                level = calling.system.levels
            for step in item.system.advancement:
                reached = step.scale.get(max((at for at in step.scale if at <= level), default=-1), {})
                name, count = (
                    f"scale.{owner}.{step.identifier or _slug(step.title)}",
                    reached.get("number") or 1,
                )
                if faces := reached.get("faces"):
                    names |= {name: f"{count}d{faces}", f"{name}.die": f"d{faces}", f"{name}.number": count}
                elif step.scale:
                    names[name] = names[f"{name}.value"] = reached.get("value") or 0
        for ability in ABILITIES:
            if (key := ability[:3].lower()) in self._data.abilities:
                score = int(
                    self.sums.field(f"abilities.{key}.value", self._data.abilities[key].value, ability)
                )
                self._hero.scores[ability] = score
                names |= {f"abilities.{key}.value": score, f"abilities.{key}.mod": modifier(score)}
        self._hero.stats["Proficiency"] = self._proficiency

    def _class_of(self, subclass: Item) -> Item | None:
        wanted = subclass.system.class_identifier
        return next((c for c in self._classes if (c.system.identifier or _slug(c.name)) == wanted), None)

    def _check(self, key: str, share: float, about: str) -> int:
        """An ability's check, with this share of the proficiency bonus."""
        trained = int(share * self._proficiency)
        if share < 1 and self.sums.flag("jackOfAllTrades", self._actor.flags):
            trained = self._proficiency // 2
        if (
            share < 1
            and key in ("str", "dex", "con")
            and self.sums.flag("remarkableAthlete", self._actor.flags)
        ):
            trained = math.ceil(self._proficiency / 2)
        added = self._own("abilities", key, "check", about) + self._general("abilities", "check", about)
        return self._of(key) + trained + added

    def _read_checks(self) -> None:
        hero, data, sums, flags = self._hero, self._data, self.sums, self._actor.flags
        for skill, usual in SKILLS.items():
            key = _ODD_KEYS.get(skill, skill[:3].lower())
            stored = data.skills.get(key, Check())
            share = min(2, sums.field(f"skills.{key}.value", stored.value, skill))
            added = self._own("skills", key, "check", skill) + self._general("abilities", "skill", skill)
            hero.ranks[skill] = int(share)
            hero.bonuses[skill] = self._check(stored.ability or usual[:3].lower(), share, skill) + added
            if skill in ("Perception", "Insight", "Investigation"):
                is_observant = skill != "Insight" and sums.flag("observantFeat", flags)
                added = self._own("skills", key, "passive", skill) + 5 * is_observant
                hero.stats[f"Passive {skill}"] = 10 + hero.bonuses[skill] + added
        for ability in hero.scores:
            key, save = ability[:3].lower(), save_of(ability)
            share = min(1, sums.field(f"abilities.{key}.proficient", data.abilities[key].proficient, save))
            hero.ranks[save] = rank = int(share or sums.flag("diamondSoul", flags))
            added = self._own("abilities", key, "save", save) + self._general("abilities", "save", save)
            hero.bonuses[save] = self._of(key) + rank * self._proficiency + added
        is_modern = any(each.system.rules == "2024" for each in self._classes)
        is_alert, key = sums.flag("initiativeAlert", flags), data.initiative_ability or "dex"
        hero.initiative = self._check(key, is_alert and is_modern, "Initiative") + 5 * (
            is_alert and not is_modern
        )
        hero.initiative += int(sums.field("attributes.init.bonus", data.initiative_bonus, "Initiative"))
        if is_modern:
            hero.remark("edition")
        walk = data.walk or next((each.system.walk for each in self._items("race")), None)
        if walk or self._is_npc:
            speed = sums.field("attributes.movement.walk", walk, "Speed")
            hero.stats["Speed"] = int(speed + sums.field("attributes.movement.bonus", 0, "Speed"))

    def _hp_of(self, calling: Item) -> int:
        sides = int(self.sums.number((calling.system.hit_die or "").removeprefix("d"), HP))
        taken = next((each.value for each in calling.system.advancement if each.type == "HitPoints"), None)
        total = 0
        for level in range(1, min(calling.system.levels, 20) + 1):
            gain = taken.get(str(level)) if isinstance(taken, dict) else None
            if gain is None:
                self._hero.remark("uncertain", HP)
                gain = "max" if level == 1 and calling is self._classes[0] else "avg"
            rolled = gain if isinstance(gain, int) else sides if gain == "max" else sides // 2 + 1
            total += max(1, rolled + self._of("con"))
        return total

    def _read_hp(self) -> None:
        hero, data = self._hero, self._data
        each_level, overall = (
            self.sums.field(f"attributes.hp.bonuses.{name}", data.hp_bonuses.get(name), HP)
            for name in ("level", "overall")
        )
        if most := data.hp_max or (
            self._classes and sum(map(self._hp_of, self._classes)) + each_level * self._level + overall
        ):
            hero.hp = int(self.sums.field("attributes.hp.max", most, HP))
            hero.wounds = 0 if data.hp is None else max(0, hero.hp - data.hp)
            if (data.hp or 0) > hero.hp:
                hero.remark("uncertain", HP)

    def _read_gear(self) -> None:
        hero = self._hero
        hero.items = [(name, int(self._data.currency.get(coin) or 0)) for coin, name in COINS.items()]
        for item in self._items("weapon", *_CARRIED):
            data = item.system
            if item.type == "weapon" and (attack := self.attack_of(item)):
                hero.attacks.append(attack)
                hero.items += [(item.name, data.quantity)] * (data.quantity > 1)
            elif data.sort in _ARMOURS and data.armour is not None:
                magic = int(self.sums.number(data.armour_magic, ARMOR_CLASS)) * is_awake(item)
                is_shield, limit = data.sort == "shield", 0 if data.sort == "heavy" else data.dexterity_limit
                bonus = data.armour + magic - (0 if is_shield else 10)
                hero.armours.append(
                    Armour(item.name, bonus, None if is_shield else limit, is_shield, bool(data.equipped))
                )
            else:
                hero.items.append((item.name, data.quantity))

    def _is_proficient(self, item: Item) -> bool:
        data = item.system
        if data.proficient is not None:
            return bool(data.proficient)
        known = {*self._data.weapons.value, *self.sums.words("traits.weaponProf.value")}
        return self._is_npc or data.sort == "natural" or bool(known & {(data.sort or "")[:3], data.base_item})

    def _damage_of(self, item: Item, activity: Activity) -> list[tuple[str, str | None]]:
        """Each part's formula and type."""
        data = item.system
        parts = [(part[0] or "", part[-1] or None) for part in data.old_damage if part]
        if data.damage and activity.includes_base and (base := formula_of(data.damage)):
            adds_ability = "@mod" not in base and self.sums.dice_and_number(base, item.name)[0]
            parts = [(f"{base} + @mod" if adds_ability else base, next(iter(data.damage.types), None))]
        return parts + [(formula_of(part), next(iter(part.types), None)) for part in activity.parts]

    def attack_of(self, item: Item) -> Attack | None:
        """An item's first attack. None if it deals no damage."""
        data, sums, name = item.system, self.sums, item.name
        activity = next((each for each in data.activities if each.type == "attack"), Activity())
        if not (parts := self._damage_of(item, activity)):
            return None
        if any(each.parts for each in data.activities if each is not activity):
            self._hero.remark("unapplied", name)
        is_ranged = (data.sort or "").endswith("R")
        usual = (
            max(("str", "dex"), key=self._of) if "fin" in data.properties else "dex" if is_ranged else "str"
        )
        wanted = activity.ability or data.ability or usual
        key = self._data.casting_ability or "" if wanted == "spellcasting" else wanted
        sums.names["mod"], group = self._of(key), "rwak" if is_ranged else "mwak"
        magic = int(sums.number(data.magical_bonus, name)) * is_awake(item)
        to_hit = int(sums.number(activity.bonus or data.old_attack_bonus, name))
        if not activity.is_flat:
            to_hit += self._of(key) + magic + self._general(group, "attack", name)
            to_hit += self._proficiency * self._is_proficient(item)
        (dice, added), *more = (sums.dice_and_number(formula, name) for formula, _ in parts)
        versatile = data.versatile if "ver" in data.properties else None
        two_handed = formula_of(versatile) if isinstance(versatile, Damage) else versatile
        if isinstance(versatile, Damage) and not two_handed and data.damage and data.damage.denomination:
            two_handed = f"{data.damage.number or 1}d{min(12, data.damage.denomination + 2)}"
        return Attack(
            name,
            dice or "0",
            parts[0][1],
            to_hit=to_hit,
            damage_bonus=added + magic + self._general(group, "damage", name),
            ability=find_ability(key),
            is_ranged=is_ranged,
            is_magical=bool(magic) or "mgc" in data.properties,
            is_equipped=bool(data.equipped),
            two_handed_dice=sums.dice_and_number(two_handed or "", name)[0] or None,
            more_damage=tuple(
                (" + ".join(str(term) for term in amount if term), kind)
                for amount, (_, kind) in zip(more, parts[1:], strict=True)
                if any(amount)
            ),
            base=data.base_item or "",
        )

    def _read_armour_class(self) -> None:
        data, sums, dexterity = self._data, self.sums, self._of("dex")
        on = [each for each in self._hero.armours if each.is_equipped]
        suit = next((each for each in on if not each.is_shield), Armour("", 0, None, False, False))
        counted = dexterity if suit.limit is None else suit.limit and min(suit.limit, dexterity)
        sums.names |= {"attributes.ac.armor": 10 + suit.bonus, "attributes.ac.dex": counted}
        rule = [data.ac_rule or "default", *sums.words("attributes.ac.calc")][-1]
        custom = [data.ac_formula, *sums.words("attributes.ac.formula")][-1]
        total = sums.field("attributes.ac.flat", data.ac_flat or 10, ARMOR_CLASS)
        added = sums.field("attributes.ac.bonus", 0, ARMOR_CLASS)
        if rule not in ("flat", "natural"):
            total = sums.number(_AC_RULES.get(rule, custom), ARMOR_CLASS)
        if not total:
            total = 10 + suit.bonus + counted
            self._hero.remark("uncertain", ARMOR_CLASS)
        if rule != "flat":
            total += added + next((each.bonus for each in on if each.is_shield), 0)
        self._hero.stats[ARMOR_CLASS] = int(max(total, sums.field("attributes.ac.min", 0, ARMOR_CLASS)))

    def _read_features(self) -> None:
        hero, data = self._hero, self._data
        feats = sorted(
            self._items("feat"), key=lambda each: (each.system.sort != "feat", not each.system.sort)
        )
        hero.features = [each.name for each in (*self._items("subclass"), *feats)]
        for item in (each for each in feats if each.system.uses.max):
            uses = item.system.uses
            periods = {
                uses.per,
                *(
                    each.period
                    for each in uses.recovery
                    if not isinstance(each, str) and each.type != "formula"
                ),
            }
            if periods & {"sr", "lr", "day", "dawn"}:
                hero.counters[item.name] = Counted(
                    int(self.sums.number(uses.max, item.name)), uses.spent, "sr" in periods
                )
        traits = data.resist, data.immune, data.vulnerable, data.conditions
        for (key, defence), trait in zip(_DEFENCES.items(), traits, strict=True):
            for kind in (*trait.value, *self.sums.words(f"traits.{key}.value")):
                is_mundane = "mgc" in trait.bypasses and kind in WEAPON_DAMAGE_TYPES
                hero.defences.append((defence, f"nonmagical {kind}" if is_mundane else kind))
            if trait.custom:
                hero.remark("unapplied", trait.custom)

    def _read_magic(self) -> None:
        hero, data = self._hero, self._data
        abilities = [data.casting_ability]
        for item in self._items("class", "subclass"):
            calling, share = item if item.type == "class" else self._class_of(item), item.system.progression
            if calling and share in _DIVISORS:
                rounds_up = share == "artificer" or (share == "half" and item.system.rules == "2024")
                hero.casters.append(Caster(calling.system.levels, _DIVISORS[share], rounds_up))
            if share not in (None, "", "none"):
                abilities.append(item.system.casting_ability)
        for level in range(1, 10):
            slots = data.spells.get(f"spell{level}")
            if slots and slots.override:
                hero.slots[level] = slots.override
            if slots and slots.value is not None:
                hero.slots_left[level] = slots.value
        if (warlock := hero.classes.get("Warlock")) and (pact := data.spells.get("pact")):
            level = min(_HIGHEST_PACT, (warlock + 1) // 2)
            hero.slots_left[level] = hero.slots_left.get(level, 0) + (pact.value or 0)
        hero.spells = [
            KnownSpell(each.name, each.system.level, find_ability(each.system.ability))
            for each in sorted(self._items("spell"), key=lambda each: not each.system.prepared)
        ]
        key = (
            abilities[0] if abilities[0] in abilities[1:] else next(filter(None, abilities[1:]), abilities[0])
        )
        if key and (hero.spells or abilities[1:]):
            hero.casting_ability, base = find_ability(key), self._proficiency + self._of(key)
            melee, ranged = (self._general(group, "attack", "Spell Attack") for group in ("msak", "rsak"))
            if melee != ranged:
                hero.remark("uncertain", "Spell Attack")
            hero.stats["Spell Attack"] = base + ranged
            hero.stats["Spell DC"] = 8 + base + self._general("spell", "dc", "Spell DC")
