"""The publisher's form-fillable sheet, and D&D Beyond's, which has mostly the same fields."""

import re

from bot.language import tr
from bot.readers.heroes._pdf_fields import Box, read_boxes
from bot.readers.heroes.record import COINS, SKILLS, Attack, Hero, KnownSpell
from bot.readers.monsters import terms
from bot.refusal import Refusal
from bot.rules.game import HP

_STATS = {
    terms.ARMOR_CLASS: ("ac",),
    "Proficiency": ("profbonus",),
    "Speed": ("speed",),
    "Passive Perception": ("passive", "passive1"),
    "Spell Attack": ("spellatkbonus2", "spellatkbonus0"),
    "Spell DC": ("spellsavedc2", "spellsavedc0"),
}
# The publisher's check boxes have numbers for names.
_SAVE_BOXES = (11, 18, 19, 20, 21, 22)
_FIRST_SKILL_BOX = 23
_BEFORE_FIRST_SLOTS = 18
_HALF_A_COLUMN = 90
_WEAPON_ROWS = 6
_NUMBER = re.compile(r"([-+]?) ?([0-9]{1,3}(?:[,.][0-9]{3})+|[0-9]{1,7})")
_UNIT = re.compile(r"(?:ft|feet|')?\.?(?: ?\(walking\).*)?", re.I)
_CLASS = re.compile(r"(?P<name>[^\W\d][^\d()]*)(?:\((?P<sub>[^()]*)\))?")
_LEVEL_WORDS = re.compile(r"\b(?:level|lvl|lv)\b\.?|(?<=[0-9])(?:st|nd|rd|th)\b", re.I)
_DAMAGE = re.compile(
    r"(?P<dice>[0-9]{0,2}d[0-9]{1,3}|[0-9]{1,2}\b)(?P<added>(?: ?[-+] ?[0-9]{1,2}(?![0-9d]))*)"
)
_QUANTITY = re.compile(r"(?:([0-9]{1,4}) ?[x×]? )?(.+?)(?: ?\([x×]?([0-9]{1,4})\)| [x×] ?([0-9]{1,4}))?")
_SHORT_TYPES = {"sls": "slashing", "prc": "piercing", "blg": "bludgeoning", "p": "piercing"}


def read_pdf(data: bytes) -> Hero:
    """The hero on a filled form, or a refusal with the cause."""
    return _Form(read_boxes(data)).read()


def _entries(text: str) -> list[str]:
    """A list with one to a line, or with commas between."""
    pieces = re.split(r"[\r\n;•]|,(?![^()]*\))(?![0-9]{3})", text)
    return [entry for piece in pieces if (entry := piece.strip(" \t-*.")) and not entry.startswith("=")]


def _damage_type(word: str) -> str | None:
    return _SHORT_TYPES.get(word) or next(
        (each for each in terms.DAMAGE_TYPES if word and each.startswith(word)), None
    )


class _Form:
    def __init__(self, boxes: list[Box]) -> None:
        self._boxes = boxes
        self._texts = {box.key: terms.plain(box.text) for box in reversed(boxes) if box.text}
        self._hero = Hero(
            self._text("charactername", "charactername2"), is_printed=True, race=self._text("race")
        )

    def read(self) -> Hero:
        hero = self._hero
        if not {"str", "ac"} <= {box.key for box in self._boxes}:
            raise Refusal(
                tr(
                    "I don't know that PDF's form. I read the publisher's form-fillable sheet of 2014, "
                    "and the one from D&D Beyond."
                )
            )
        self._read_scores()
        if not hero.scores:
            raise Refusal(
                tr("That PDF has no ability scores in its fields. Fill it in, save it, and send it again.")
            )
        self._read_classes()
        self._read_checks()
        for stat, keys in _STATS.items():
            if (figure := self._number(stat, *keys)) is not None:
                hero.stats[stat] = figure
        hero.initiative, hero.hp = (
            self._number("Initiative", "initiative", "init"),
            self._number(HP, "hpmax", "maxhp"),
        )
        if hero.hp and (current := self._number(HP, "hpcurrent", "currenthp")) is not None:
            hero.wounds = max(0, hero.hp - current)
        hero.temporary_hp = self._number(HP, "hptemp", "temphp") or 0
        hero.xp = self._number("XP", "xp", "experiencepoints") or 0
        hero.notes = [self._text("background"), self._text("attacksspellcasting"), self._text("treasure")]
        self._read_features()
        self._read_gear()
        self._read_spells()
        return hero

    def _text(self, *keys: str) -> str:
        return next((self._texts[key] for key in keys if key in self._texts), "")

    def _number(self, about: str, *keys: str) -> int | None:
        text = re.sub(r"^\((.*)\)$", r"\1", self._text(*keys))
        if not (found := _NUMBER.match(text)):
            if text.strip("- "):
                self._hero.remark("unread", f"{about}: {text}")
            return None
        if not _UNIT.fullmatch(text[found.end() :].strip()):
            self._hero.remark("uncertain", f"{about}: {text}")
        return int(found[1] + re.sub("[,.]", "", found[2]))

    def _read_scores(self) -> None:
        """Many people write the modifier in the large box, and the score in the small one."""
        keys = {ability: ability[:3].lower() for ability in terms.ABILITIES}
        large, small = (
            {a: n for a, key in keys.items() if (n := self._number(a, key + end)) is not None}
            for end in ("", "mod")
        )
        if sum(small.values()) > sum(large.values()):
            large, small = small, large
            self._hero.remark("swapped")
        if large and max(large.values()) <= 5:  # modifiers alone
            large, small = {}, large
        for ability in keys:
            if ability in large:
                self._hero.scores[ability] = large[ability]
            elif ability in small:
                self._hero.scores[ability] = 10 + 2 * small[ability]
            if ability in small and (
                ability not in large or terms.modifier(large[ability]) != small[ability]
            ):
                self._hero.remark("uncertain", ability)

    def _read_classes(self) -> None:
        text = _LEVEL_WORDS.sub("", self._text("classlevel"))
        pieces = [
            each
            for each in re.split(r"[/,&+|;](?![^()]*\))|(?<=[0-9]) (?=\D+[0-9])", text)
            if _CLASS.search(each)
        ]
        levels = re.findall("[0-9]{1,3}", text)
        if len(levels) != len(pieces):
            self._hero.remark("uncertain", self._text("classlevel"))
        for number, piece in enumerate(pieces):
            found = _CLASS.search(piece)
            assert found
            self._hero.classes[found["name"].strip(" -:.")] = (
                int(levels[number]) if number < len(levels) else 1
            )
            self._hero.features += re.findall(r"\(([^()0-9]+)\)", piece)

    def _read_checks(self) -> None:
        """A figure is trusted over a tick, which programs often put in the wrong box."""
        saves = {
            terms.save_of(ability): ((f"st{ability.lower()}",), f"{ability[:3].lower()}prof", box)
            for ability, box in zip(terms.ABILITIES, _SAVE_BOXES, strict=True)
        }
        keys = {skill: skill.lower().replace(" ", "") for skill in sorted(SKILLS)}
        skills = {
            skill: ((key, key.removesuffix("handling")), f"{key}prof", box)
            for box, (skill, key) in enumerate(keys.items(), _FIRST_SKILL_BOX)
        }
        for name, (fields, mark, box) in (saves | skills).items():
            if (figure := self._number(name, *fields)) is not None:
                self._hero.bonuses[name] = figure
            elif tick := self._text(mark, f"checkbox{box}"):
                self._hero.ranks[name] = {"E": 2, "H": 0}.get(tick, 1)

    def _read_features(self) -> None:
        """People write names, or names with a sentence after. Sentences alone are kept as notes."""
        keys = [
            key
            for key in self._texts
            if re.fullmatch(r"featuresandtraits|feat\+traits|featurestraits[0-9]+", key)
        ]
        for text in (self._texts[key] for key in sorted(keys)):
            for line in filter(None, (each.strip(" \t-*•|") for each in text.splitlines())):
                title, _, rest = line.partition(":")
                if title.lower().startswith(("fighting style", "feat")) and rest:
                    title = rest
                names = _entries(re.split(r" [-•] |\. ", title)[0])
                if all(len(name.split()) <= 5 and not name[0].islower() for name in names):
                    self._hero.features += names
                else:
                    self._hero.notes.append(line)

    def _read_gear(self) -> None:
        hero = self._hero
        hero.items = [(name, self._number(name, coin) or 0) for coin, name in COINS.items()]
        for entry in _entries(self._text("equipment")):
            if found := _QUANTITY.fullmatch(entry):
                hero.items.append((found[2], int(found[1] or found[3] or found[4] or 1)))
        for box in (each for each in self._boxes if each.key.startswith("eqname") and each.text):
            hero.items.append((box.text, self._number(box.text, box.key.replace("name", "qty")) or 1))
        for row in range(1, _WEAPON_ROWS + 1):
            if name := self._text(f"wpnname{row}", *["wpnname"] * (row == 1)):
                hero.attacks.append(self._attack(name, row))

    def _attack(self, name: str, row: int) -> Attack:
        text = self._text(f"wpn{row}damage").lower()
        attack = Attack(name, to_hit=self._number(name, f"wpn{row}atkbonus"), is_equipped=row == 1)
        if not (found := _DAMAGE.match(text)):
            self._hero.remark("uncertain", f"{name} {text}")
            return attack
        rest = text[found.end() :].strip(" /,.()")
        kind = _damage_type(rest)
        if rest and not kind:
            self._hero.remark("uncertain", f"{name}: {text}")
        added = sum(map(int, re.findall("[-+][0-9]+", found["added"].replace(" ", ""))))
        return attack._replace(dice=re.sub("^d", "1d", found["dice"]), damage_type=kind, damage_bonus=added)

    def _read_spells(self) -> None:
        """A spell's level is that of the heading above it."""
        hero = self._hero
        hero.casting_ability = terms.find_ability(
            self._text("spellcastingability2", "spellcastingability0")[:3]
        )
        headings = {}
        for box in self._boxes:
            if found := re.fullmatch("slotstotal(19|2[0-7])", box.key):
                headings[box] = level = int(found[1]) - _BEFORE_FIRST_SLOTS
                hero.slots[level] = self._number(f"Slots {level}", box.key) or 0
        level = 0
        for box in (each for each in self._boxes if each.text):
            if box.key.startswith("spellheader"):
                level = int(found[0]) if (found := re.search("[1-9]", box.text)) else 0
            elif re.fullmatch("spellname[0-9]+", box.key):
                hero.spells.append(KnownSpell(box.text, level))
            elif re.fullmatch("spells[0-9]+", box.key):
                above = [
                    each
                    for each in headings
                    if each.page == box.page
                    and abs(each.left - box.left) < _HALF_A_COLUMN
                    and each.bottom > box.bottom
                ]
                nearest = min(above, key=lambda each: each.bottom, default=None)
                hero.spells.append(KnownSpell(box.text, headings[nearest] if nearest else 0))
