"""Backups on a schedule, their expiry, and the journal that goes with them."""

import asyncio
import logging
from datetime import timedelta
from pathlib import Path

from bot.app import Kith
from bot.config.loading import Instance
from kg.errors import KithError
from kg.store.backups.backup import Backup, back_up, backups_in, expire, new_path
from kg.store.backups.journal import Journal
from kg.store.store import Store

log = logging.getLogger(__name__)

# What a lost database can take with it: the forgettings of this many seconds.
JOURNAL_SECONDS = 1
LOOK_SECONDS = 60
RETRY_SECONDS = 900


async def write_backup(instance: Instance, store: Store, path: Path | None = None) -> Path:
    path = path or new_path(instance.backup_folder, instance.clock())
    await back_up(store.database, path)
    return path


async def expire_backups(instance: Instance) -> list[Backup]:
    before = instance.clock() - timedelta(days=instance.config.backups.keep_days)
    return await asyncio.to_thread(expire, instance.backup_folder, before)


async def back_up_if_due(instance: Instance, store: Store) -> Path | None:
    """The folder itself tells when the last one was made, so one that was missed is made up for."""
    if (hours := instance.config.backups.every_hours) is None:
        return None
    made, now = await asyncio.to_thread(backups_in, instance.backup_folder), instance.clock()
    if any(timedelta() <= now - backup.time < timedelta(hours=hours) for backup in made):
        return None
    return await write_backup(instance, store)


async def keep_backed_up(kith: Kith) -> None:
    while True:
        try:
            if path := await back_up_if_due(kith.instance, kith.store):
                log.info("A backup is in %s.", path)
        except (KithError, OSError) as error:
            log.error("The backup failed, and will be tried again: %s", error)
            await kith.alerts.tell("backup", "alert_backup", cause=error)
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(LOOK_SECONDS)


async def keep_backup_folder(kith: Kith) -> None:
    """Every process does this, since each may have a folder of its own."""
    journal = Journal(kith.instance.backup_folder)
    while True:
        try:
            await expire_backups(kith.instance)
            for _ in range(LOOK_SECONDS // JOURNAL_SECONDS):
                await journal.follow(kith.store.retractions)
                await asyncio.sleep(JOURNAL_SECONDS)
        except OSError as error:
            log.error("The backups' folder cannot be kept up to date: %s", error)
            await asyncio.sleep(LOOK_SECONDS)
