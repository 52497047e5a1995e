"""python -m tests.translations update [LANGUAGE] | check | untranslated [LANGUAGE]"""

import sys

from tests.translations import catalogues, messages


def check(files, template, *, must_be_whole=True):
    """Gives the exit status."""
    faults = list(messages.faults_in_source())
    for file in files:
        catalogue = catalogues.read(file)
        faults += [f"{file.name}: {fault}" for fault in catalogues.faults(catalogue, template)]
        mo = file.with_suffix(".mo")
        if not mo.exists() or mo.read_bytes() != catalogues.compiled(catalogue):
            faults.append(f"{file.name} has changed since it was compiled. Run `make translations`.")
        missing = len(catalogues.untranslated(catalogue, template))
        print(f"{file.stem}: {len(template) - missing:,} of {len(template):,} messages are translated.")
        if missing and must_be_whole:
            faults.append(f"{file.name} is not whole. `make untranslated` lists what it lacks.")
    print(*faults, sep="\n", end="\n" * bool(faults))
    return bool(faults)


def main(job, *languages):
    files = [catalogues.FOLDER / f"{each}.po" for each in languages] or sorted(catalogues.FOLDER.glob("*.po"))
    template = messages.gather()
    if job == "update":
        for file in files:
            catalogues.update(file, template)
    elif job == "untranslated":
        for file in files:
            for message in catalogues.untranslated(catalogues.read(file), template):
                print(f"{file.stem}: {message.id!r}")
    return check(files, template, must_be_whole=job == "check") if job in ("update", "check") else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:2] in (["update"], ["check"], ["untranslated"]) else __doc__)
