"""`kith init`: asks for tokens, checks them, and writes them where Kith finds them."""

import asyncio
import sys
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

import typer
from dotenv import set_key

from adapters.cli import wiring
from adapters.cli.commands.doctor import TestCall, agrees_to_call
from adapters.cli.output import print_text
from adapters.cli.platforms import platforms_of
from bot.config.loading import Instance
from bot.config.models import MODEL_ENV, SERVICES, WORKSPACE_ENV, checked_url
from bot.config.schema import Config
from bot.logs import reporting_instead
from bot.providers import Models
from bot.runtime.doctor import Finding, check_models, check_platform
from kg.search.embedders import MULTILINGUAL_MODEL


@dataclass(frozen=True, slots=True)
class SetupStep:
    """One service that `kith init` can set up, with its variables and where to get them."""

    name: str
    variables: tuple[str, ...]
    directions: str
    optional: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    """The variables that are no secrets, and are seen as they are typed."""


OPENAI = SERVICES["openai"]
COMPATIBLE = SetupStep(
    "OpenAI, Ollama or another compatible server",
    (OPENAI.url_env, MODEL_ENV, OPENAI.key_env),
    f"Give its address, the model's name, and a key if it needs one. OpenAI is at {OPENAI.url}, and Ollama at "
    "http://localhost:11434/v1. docs/models.md has the others.",
    optional=(OPENAI.key_env,),
    shown=(OPENAI.url_env, MODEL_ENV),
)
STEPS = (
    SetupStep("Claude", ("ANTHROPIC_API_KEY",), "Make a key at https://platform.claude.com/settings/keys"),
    SetupStep(
        "Gemini",
        ("GEMINI_API_KEY",),
        "Make a key at https://aistudio.google.com/apikey, in a project with billing switched on. On the free tier, "
        "Google uses what it is sent to improve its products, and its people may read it. That would be your chats.",
    ),
    COMPATIBLE,
)
RECORD_ADVICE = """
Recommended: say `record on` in a chat, as its owner. The cheap model then keeps a record of what is decided and who
owes what, in any language. It is off until then, because it sends the provider talk that was not addressed to Kith.
For imported history, `kith record build --estimate` gives the cost.
"""


def _steps(config: Config) -> list[SetupStep]:
    return [
        *STEPS,
        *(
            SetupStep(name.title(), spec.secrets(spec.settings()), spec.directions(config.name))
            for name, spec in config.platforms.items()
        ),
    ]


def init(ctx: typer.Context, call: TestCall = None) -> None:
    """Set Kith up, step by step. It can be run again to add or change a token."""
    instance = wiring.load(ctx)
    secrets = instance.config_file.parent / ".env"
    for step in _steps(instance.config):
        known = all(instance.secrets.get(name) for name in step.variables if name not in step.optional)
        if step is COMPATIBLE and not known and Models(instance.config.models, wiring.load(ctx).secrets).available:
            continue
        if _agrees(f"{step.name} is set up. Change it?" if known else f"Set up {step.name}?"):
            print_text(step.directions)
            calls = step in STEPS and (agrees_to_call() if call is None else call)
            _save(secrets, _tokens(instance, step, call=calls))
            if step in STEPS and instance.config.models.providers is not None:
                print_text(f"Kith uses only what `models.providers` lists in {instance.config_file}.")
    if _agrees("Will people write in languages other than English? A larger search model then serves better."):
        _save(secrets, {"KITH_EMBEDDINGS__MODELS": f'["{MULTILINGUAL_MODEL}"]'})
        print_text(f"KITH_EMBEDDINGS__MODELS in {secrets} now names it, which overrides `embeddings.models`.")
    _save(secrets, {})
    if not instance.config_file.exists():
        instance.config_file.write_text(_example_config(), "utf-8")
    print_text(f"\nTokens are in {secrets}, and settings in {instance.config_file}.")
    print_text(RECORD_ADVICE)
    if platforms_of(wiring.load(ctx)):
        print_text("Now start `kith run`, and send Kith the code that it prints.")
    else:
        print_text("No platform is set up, so `kith run` will chat in the terminal.")


def _agrees(question: str) -> bool:
    return typer.confirm(f"\n{question}", default=False)


def _tokens(instance: Instance, step: SetupStep, *, call: bool) -> dict[str, str]:
    """Nothing, if the person gives up."""
    while True:
        tokens = {}
        for name in step.variables:
            if value := _asked(name, hidden=name not in step.shown and sys.stdin.isatty()):
                tokens[name] = value
            elif name not in step.optional:
                return {}
        findings = asyncio.run(_check(instance, tokens, call=call))
        if any(WORKSPACE_ENV in finding.detail for finding in findings):
            print_text("This key can act on several workspaces. Give the id of the one that Kith is to use.")
            if workspace := _asked(WORKSPACE_ENV, hidden=False):
                tokens[WORKSPACE_ENV] = workspace
                findings = asyncio.run(_check(instance, tokens, call=call))
        for finding in findings:
            print_text(finding)
        if all(finding.status != "failed" for finding in findings) or typer.confirm("Keep it all the same?"):
            return tokens
        print_text("Try again, or leave it empty to skip this step.")


def _asked(name: str, *, hidden: bool) -> str:
    while True:
        value = _pasted(name, typer.prompt(name, default="", show_default=False, hide_input=hidden))
        try:
            return checked_url(value) if value and name == OPENAI.url_env else value
        except ValueError as error:
            print_text(f"It {error}.")


def _pasted(name: str, text: str) -> str:
    """People also paste the whole line of another .env file."""
    return text.strip().removeprefix("export ").removeprefix(f"{name}=").strip("\"' ")


async def _check(instance: Instance, tokens: dict[str, str], *, call: bool) -> list[Finding]:
    """Just these tokens, at the addresses that are configured."""
    others = {name for step in _steps(instance.config) for name in step.variables} | {"GOOGLE_API_KEY"}
    secrets = {name: value for name, value in instance.secrets.items() if name not in others} | tokens
    alone = replace(instance, secrets=secrets)
    if platforms := platforms_of(alone):
        return await check_platform(platforms[0])
    defaults = instance.config.models.model_copy(update={"providers": None})
    alone = replace(alone, config=instance.config.model_copy(update={"models": defaults}))
    with reporting_instead():
        return await check_models(alone, call=call)


def _save(path: Path, values: dict[str, str]) -> None:
    """Other lines are kept, and the file is never readable by others, not even for a moment."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)
    for name, value in values.items():
        set_key(path, name, value, quote_mode="auto" if " " in value or '"' in value else "never")


def _example_config() -> str:
    """In a wheel it is beside the code, and in a checkout one folder up."""
    package = Path(str(files("bot")))
    return next(path for path in (package / "config.yaml", package.parent / "config.yaml") if path.exists()).read_text(
        "utf-8"
    )
