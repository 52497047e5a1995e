"""Writes data/library/srd.tsv from the SRD's JSON files: python -m tools.make_library FOLDER"""

import argparse
from pathlib import Path

from bot.readers.srd.lines import read_lines
from bot.rules.game import game_file
from bot.rules.library import shelves
from bot.rules.library.entries import Gear
from bot.rules.sheets.kit import Action

TARGET = Path(__file__).parents[1] / "data" / "library" / "srd.tsv"
HEADER = """\
# The fifth edition's monsters, spells and gear. `python -m tools.make_library` writes this file: see docs/library.md.
#
# This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC
# and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
# Creative Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.
# Only names and figures are taken, by way of 5e-bits/5e-database (MIT), and they are changed into the bot's own format.
"""  # noqa: E501
# The SRD has this among its equipment, and the files have it among their magic items.
POTIONS = {"Potion of Healing": Gear(action=Action(heals="2d4 + 2"), facts=("Potion", "50 gp", "0.5 lb"))}


def main() -> None:
    """Converts the folder that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="src/2014/en of 5e-bits/5e-database")
    folder, game = parser.parse_args().folder, game_file.read_game(game_file.bundled()["5e"])
    lines = [shelves.line_of(name, entry) for name, entry in POTIONS.items()]
    for sort in ("Equipment", "Spells", "Monsters"):  # monsters take their spells from the file so far
        lines += read_lines(game, (folder / f"5e-SRD-{sort}.json").read_text("utf-8"), with_prose=False)
        TARGET.write_text(HEADER + "".join(f"{line}\n" for line in sorted(lines)), "utf-8", newline="\n")
        shelves.use_host_folder(None)
    print(f"Wrote {len(lines)} entries to {TARGET}.")


if __name__ == "__main__":
    main()
