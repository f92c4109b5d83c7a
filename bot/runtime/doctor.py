"""The checks of `kith doctor`."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.actions.tools import ToolActions
from bot.app import Kith
from bot.config.loading import Instance
from bot.config.models import MODEL_ENV, SERVICES
from bot.config.schema import config_names
from bot.locales.names import english_name
from bot.platform import Platform, PlatformError
from bot.providers import Models
from kg.search.embedders import MULTILINGUAL_MODEL, knows_only_english
from kg.types.audience import OPERATOR
from kg.types.identity import Place

CHECK_SECONDS = 30
MOST = 0.5
OTHERS_MAY_READ = 0o077


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of the report."""

    name: str
    status: Literal["ok", "warning", "failed"]
    detail: str

    def __str__(self) -> str:
        return f"{self.status:8}{self.name}: {self.detail}"


async def check_platform(platform: Platform, groups: Sequence[Place] = ()) -> list[Finding]:
    try:
        async with asyncio.timeout(CHECK_SECONDS):
            checkup = await platform.check([group for group in groups if group.platform == platform.name])
    except (PlatformError, TimeoutError) as error:
        return [Finding(platform.label, "failed", str(error) or "no answer")]
    invite = f". Add it to a group: {checkup.invite}" if checkup.invite else ""
    warnings = [Finding(platform.label, "warning", warning) for warning in checkup.warnings]
    faults = [Finding(platform.label, "failed", fault) for fault in checkup.faults]
    return [Finding(platform.label, "ok", ". ".join((checkup.identity + invite, *checkup.notes))), *faults, *warnings]


async def check_models(instance: Instance, *, call: bool) -> list[Finding]:
    async with Models(instance.config.models, instance.secrets) as models:
        checks = await models.check(call=call)
    findings = []
    for check in checks:
        untried = "; `kith doctor --call` has it answer" if check.ok and not call else ""
        findings.append(Finding(check.name, "ok" if check.ok else "failed", check.detail + untried))
        findings += [Finding(check.name, "warning", warning) for warning in check.warnings]
    return findings


def no_model(instance: Instance) -> Finding:
    key, cure = SERVICES["openai"].key_env, "`kith init` sets one up"
    if instance.config.models.providers is not None:
        cure = "`models.providers` is an empty list"
    elif instance.secrets.get(key):
        cure = f"{key} is used once a model is named, in {MODEL_ENV} or by `kith init`"
    return Finding("models", "warning", f"none is set up, so Kith answers from memory alone; {cure}")


def check_files(instance: Instance) -> list[Finding]:
    config = instance.config_file
    findings = [Finding("config", "ok", str(config) if config.exists() else f"the defaults; there is no {config}")]
    for secrets in dict.fromkeys((config.parent / ".env", instance.home / ".env")):
        if secrets.exists() and secrets.stat().st_mode & OTHERS_MAY_READ:
            findings.append(Finding("secrets", "warning", f"other users can read {secrets}; run `chmod 600` on it"))
    if (folder := instance.config.playbooks.folder) and not folder.is_dir():
        findings.append(Finding("playbooks", "failed", f"there is no folder {folder}"))
    return findings


async def check_parts(kith: Kith) -> list[Finding]:
    return [*await _stored(kith), *await _chat_names(kith), *await _graphs(kith), *await _tools(kith.actions.tools)]


async def _stored(kith: Kith) -> list[Finding]:
    store = kith.store
    findings = [Finding("database", "failed", problem) for problem in await store.database.problems()]
    findings = findings or [Finding("database", "ok", f"{await store.messages.count(OPERATOR)} messages")]
    for name, queue in (("inbox", store.inbox), ("outbox", store.outbox)):
        findings += [Finding(name, "warning", f"{job.route}: {job.error}") for job in await queue.failures(3)]
    for platform in await kith.access.platforms_without_owner():
        findings.append(Finding(platform, "warning", "no owner yet; `kith pair` prints a code that makes one"))
    if embedder := kith.memory.recall.embedder:
        findings.append(Finding("embedder", "ok", embedder.name))
        if knows_only_english(embedder.name):
            findings += _beyond_english(embedder.name, await kith.memory.written_languages.shares())
    elif kith.config.embeddings.models:
        findings.append(Finding("embedder", "warning", "none could be loaded, so search goes by keyword and graph"))
    findings += [Finding("playbooks", "failed", problem) for problem in kith.playbooks.problems]
    return [*findings, Finding("playbooks", "ok", f"{len(kith.playbooks.all())} loaded")]


def _beyond_english(embedder: str, shares: Mapping[str, float]) -> list[Finding]:
    others = {code: share for code, share in shares.items() if code != "en"}
    if sum(others.values()) <= MOST:
        return []
    listed = ", ".join(f"{english_name(code)} {share:.0%}" for code, share in list(others.items())[:3])
    detail = (
        f"{embedder} knows only English, and most of the latest messages are in another language ({listed}). "
        f"Set `embeddings.models` to [{MULTILINGUAL_MODEL}] and restart; stored messages are then embedded again"
    )
    return [Finding("embedder", "warning", detail)]


async def _chat_names(kith: Kith) -> list[Finding]:
    """A section under a name that no chat goes by has no effect: no tools, no graphs and no retention period."""
    chats, platforms = await kith.store.chats.all(), kith.config.platforms
    known = {name for chat in chats for name in config_names(chat)}
    findings = []
    for name in kith.config.chats:
        if name in known or name.partition(":")[0] in platforms:
            continue
        written = name.lstrip("#").casefold()
        meant = [c.address for c in chats if c.place.live and written in (c.name.casefold(), c.place.id.casefold())]
        cure = f"write {' or '.join(meant)}" if meant else "`kith sessions` lists them"
        detail = f"no chat goes by `{name}` so far. One on a platform goes by platform:id; {cure}"
        findings.append(Finding("chats", "warning", detail))
    return findings


async def _graphs(kith: Kith) -> list[Finding]:
    problems = {name: await kith.graphs.problem(name) for name in kith.config.graphs}
    return [Finding(f"graph {name}", "failed" if why else "ok", why or "it opens") for name, why in problems.items()]


async def _tools(tools: ToolActions) -> list[Finding]:
    findings = []
    for survey in await tools.survey():
        findings.append(Finding(name := f"tools {survey.name}", "failed" if survey.problem else "ok", survey.summary))
        findings += [Finding(name, "warning", warning) for warning in survey.warnings]
    return findings
