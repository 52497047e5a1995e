"""Settings from the environment and `.env`."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, StringConstraints, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

USUAL_BACKUP_DAYS = 7
LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]


def _split(value: object) -> object:
    return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value


class Config(BaseSettings):
    """What a host can set. Each field is read from the variable of its name, in capitals."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_path: Path = Path("fatekeeper.db")
    dev_guild_id: int | None = Field(None, gt=0)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split)] = None
    log_level: Annotated[LogLevel, BeforeValidator(lambda level: str(level).strip().upper())] = "INFO"
    commands_per_minute: int = Field(240, ge=0)
    backup_days: int = Field(USUAL_BACKUP_DAYS, ge=0, le=365)  # erasures are remembered for a year
    backup_to: Annotated[str, StringConstraints(strip_whitespace=True)] | None = None
    backup_password: SecretStr | None = None
    aws_access_key_id: SecretStr | None = None
    aws_secret_access_key: SecretStr | None = None
    aws_default_region: SecretStr | None = None

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        ids = self.shard_ids
        if ids is not None and not (
            ids and len(set(ids)) == len(ids) and set(ids) <= set(range(self.shard_count or 0))
        ):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and different numbers from 0 to one less than it")
        return self
