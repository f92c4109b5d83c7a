from pydantic import Field

from bot.config.fields import ConfigPath, Section


class BackupSettings(Section):
    """The config's `backups`."""

    folder: ConfigPath | None = None
    every_hours: int | None = Field(None, ge=1, le=8_760)
    keep_days: int = Field(30, ge=1, le=3_650)
