"""The encrypted copies in BACKUP_TO, which restic writes and reads."""

import asyncio
import json
import os
import re
import shutil
from datetime import datetime
from pathlib import Path

from bot._backups.copies import BackupFailed, Copy
from bot.child import run_program
from bot.config import Config

_TAG = "fatekeeper"
# In seconds. restic would go on trying storage that is away for a quarter of an hour.
_TO_ANSWER, _TO_TRANSFER = 45, 6 * 3600
_NOT_THERE = re.compile(r"does not exist|no such file|cannot find the", re.IGNORECASE)
# By words in restic's message, as its exit codes tell these apart only from version 0.17.
_ADVICE = {
    "wrong password": "BACKUP_PASSWORD is not the one that BACKUP_TO was set up with. Put that one back",
    "no space|disk full|quota|storage backend has reached": "BACKUP_TO is full. Make room there",
    "access denied|access key|signature": "BACKUP_TO refused the keys. Check both AWS_ settings",
    "permission denied|read-only": "BACKUP_TO can't be written to. Give it to the bot's user",
    r"contains errors|there were \d+ errors|verification failed": (
        "BACKUP_TO is damaged. For new copies, name an empty place and run `fatekeeper backup`"
    ),
    "already locked": "BACKUP_TO is in use, or was when a backup was killed. That clears in half an hour",
}


class NotSetUp(BackupFailed):
    """The storage answers, but restic has never been there."""


def _as_restic_names_it(place: str) -> str:
    """Providers show a bucket as s3://name or as an https:// address."""
    if place.startswith("s3://"):
        return f"s3:s3.amazonaws.com/{place.removeprefix('s3://')}"
    if place.startswith(("http://", "https://")):
        return f"s3:{place}"
    if re.match(r"\$|[\w-]+(?:\.[\w-]+)+(?:/|:\d|$)", place):
        raise BackupFailed(
            f"BACKUP_TO is {place}. Begin an address with https://, and give a folder's whole path."
        )
    return place if re.match(r"\w\w+:", place) else str(Path(place).expanduser().absolute())


class Storage:
    """The place that BACKUP_TO names. Whatever goes wrong there raises BackupFailed."""

    def __init__(self, config: Config) -> None:
        if not config.backup_password:
            raise BackupFailed("BACKUP_TO needs BACKUP_PASSWORD. Set it, and keep it off this machine too.")
        self.place = _as_restic_names_it(config.backup_to or "")
        if self.place.startswith("s3:") and not (config.aws_access_key_id and config.aws_secret_access_key):
            raise BackupFailed("BACKUP_TO needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Set them.")
        if not shutil.which("restic"):
            raise BackupFailed("BACKUP_TO needs the program restic. Install it, as with apt install restic.")
        secrets = {
            "RESTIC_PASSWORD": config.backup_password,
            "AWS_ACCESS_KEY_ID": config.aws_access_key_id,
            "AWS_SECRET_ACCESS_KEY": config.aws_secret_access_key,
            "AWS_DEFAULT_REGION": config.aws_default_region,
        }
        not_for_restic = ("RESTIC_REPOSITORY", "RESTIC_PASSWORD", "DISCORD_TOKEN")
        self._environment = (
            {name: value for name, value in os.environ.items() if not name.startswith(not_for_restic)}
            | {name: value.get_secret_value() for name, value in secrets.items() if value}
            | {"RESTIC_REPOSITORY": self.place, "GOMAXPROCS": "1"}  # the other cores are for play
        )

    async def copies(self) -> list[Copy]:
        """All that it has, oldest first. This changes nothing there."""
        found = []
        for each in json.loads(
            await self._run(_TO_ANSWER, "snapshots", "--json", "--no-lock", "--tag", _TAG)
        ):
            tags = {name: value for name, _, value in (tag.partition("=") for tag in each["tags"])}
            made = datetime.fromisoformat(each["time"])
            found.append(Copy(made, each["short_id"], tags.get("database", ""), int(tags.get("sheets", 0))))
        return sorted(found)

    async def set_up(self) -> None:
        """Readies a new place, with the password."""
        await self._run(_TO_ANSWER, "init")

    async def send(self, folder: Path, identity: str, sheets: int) -> None:
        """Adds a copy. Only the parts that it does not have yet are sent."""
        await self._run(_TO_ANSWER, "unlock")  # takes off only the locks of processes that have died
        tags = f"{_TAG},database={identity},sheets={sheets}"
        await self._run(
            _TO_TRANSFER, "backup", "--host", _TAG, "--tag", tags, "--ignore-ctime", ".", cwd=folder
        )

    async def fetch(self, copy: Copy, folder: Path) -> None:
        """Fills a new folder with one copy."""
        await self._run(_TO_TRANSFER, "restore", "--no-lock", copy.name, "--target", str(folder))

    async def delete(self, copies: list[Copy]) -> None:
        """Deletes copies and every byte that only they have."""
        await self._run(
            _TO_TRANSFER, "forget", "--prune", "--max-unused", "0", *(each.name for each in copies)
        )

    async def check(self, *, every_byte: bool = False) -> None:
        """Raises unless every part of every copy is there. Copies share parts, so one lost spoils many."""
        await self._run(_TO_TRANSFER, "check", *["--read-data"] * every_byte)

    async def _run(self, seconds: int, *arguments: str, cwd: Path | None = None) -> str:
        try:
            async with asyncio.timeout(seconds):
                done = await run_program(
                    "restic", "--quiet", "--no-cache", *arguments, env=self._environment, cwd=cwd
                )
        except TimeoutError:
            raise BackupFailed("BACKUP_TO does not answer. Check its address, and the network.") from None
        if done.returncode:
            raise _explained(done.stderr, is_listing=arguments[0] == "snapshots")
        return done.stdout


def _explained(errors: str, *, is_listing: bool) -> BackupFailed:
    lines = errors.splitlines() or [""]
    said = f"restic says: “{next((line for line in lines if line.startswith('Fatal')), lines[-1])[:300]}”."
    for words, advice in _ADVICE.items():
        if re.search(words, errors, re.IGNORECASE):
            return BackupFailed(f"{advice}. {said}")
    if is_listing and _NOT_THERE.search(errors):
        return NotSetUp(
            "BACKUP_TO holds no backups. Check it, or if it is new, run `fatekeeper backup` to set it up."
        )
    return BackupFailed(f"BACKUP_TO can't be used. Check its address, and the network. {said}")
