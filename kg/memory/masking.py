"""Hides keys and passwords of a known shape, before a message is stored or shown to a model."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from kg.language.files import any_of, entries

MASK = "[secret]"

# Tokens that their issuers mark with a prefix or a fixed layout.
ISSUED_TOKENS = {
    "Anthropic, OpenAI": r"sk-(?=[\w-]{0,80}\d)(?=[\w-]{0,80}[A-Za-z0-9]{12})[\w-]{20,}",
    "Google": r"AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}",
    "AWS": r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    "GitHub": r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}",
    "GitLab": r"gl(?:pat|rt|dt)-[\w-]{20,}",
    "Slack": r"(?:xox[abeprs]|xapp)-\d[\w-]{9,}",
    "Stripe": r"[sr]k_(?:live|test)_\w{16,}|whsec_\w{24,}",
    "Hugging Face, npm, Groq": r"(?:hf|npm|gsk)_[A-Za-z0-9]{30,}",
    "PyPI": r"pypi-Ag[\w-]{40,}",
    "SendGrid": r"SG\.[\w-]{20,24}\.[\w-]{40,}",
    "DigitalOcean": r"do[por]_v1_[0-9a-f]{64}",
    "age": r"AGE-SECRET-KEY-1[A-Z0-9]{50,}",
    "Telegram": r"(?:bot)?\d{6,12}:[\w-]{34,}",
    "Discord": r"[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}",
    "JSON Web Token": r"eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]*",
}
PASSWORD_WORDS = (*entries("password"), "pw")
IS = any_of("secret_is")
PASSWORD = rf"(?:{any_of('password')}|\bpw|\bpwd(?!=/))"
KEY = r"(?:secret|token|(?:api|access|secret|private|license|account)[ _-]?key)"
VALUE = r"""(?P<secret>"[^"\n]{1,200}"|'[^'\n]{1,200}'|`[^`\n]{1,200}`|[^\s"'`]\S*)"""
TRAILING = ".,;)"
PLACEHOLDER = re.compile(r"[$<{%\[*/~]|x{3}|\.\.\.|(?:os|self|process|config|settings)\.|\w+\(|https?:|your[_-]", re.I)


def _always(value: str) -> bool:
    return True


def _is_literal(value: str) -> bool:
    """Not a variable, a path or a stand-in for the real thing."""
    return len(value) >= 4 and not PLACEHOLDER.match(value.strip("\"'`"))


def _is_no_word(value: str) -> bool:
    """Tells "the password is hunter2" from "the password is wrong"."""
    if value[:1] in "\"'`":
        return _is_literal(value)
    letters = re.sub("[-'’/]", "", value.rstrip("!?:"))
    is_word = letters.isalpha() and (letters[1:].islower() or letters.isupper())
    return _is_literal(value) and not is_word and any(character.isalnum() for character in value)


def _is_random(value: str) -> bool:
    return len(value) >= 12 and _is_literal(value) and not value.isdecimal() and any(map(str.isdecimal, value))


@dataclass(frozen=True)
class SecretShape:
    """One kind of key or password."""

    hints: tuple[str, ...]
    """The pattern runs only on a text that holds one of these, in any case."""
    pattern: re.Pattern[str]
    """Its group `secret` is hidden."""
    is_secret: Callable[[str], bool] = _always


SHAPES = (
    # A key that was cut off before its last line is hidden to the end of the message.
    SecretShape(
        ("private key",),
        re.compile(
            r"(?P<secret>-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY.*?(?:-----END [A-Z0-9 ]{1,40}-----|\Z))", re.DOTALL
        ),
    ),
    SecretShape(("://",), re.compile(r"://[^\s:/@]{0,100}:(?P<secret>[^\s/]{1,200})@(?=[\w\[])"), _always),
    SecretShape(
        ("hooks",),
        re.compile(r"(?:hooks\.slack\.com/\w{1,12}|discord(?:app)?\.com/api/webhooks)/(?P<secret>[\w/-]{20,})"),
    ),
    SecretShape(
        ("bearer ", "basic "), re.compile(r"(?i:bearer|authorization: basic) (?P<secret>[\w.~+/=-]{16,})"), _is_random
    ),
    SecretShape(
        PASSWORD_WORDS,
        re.compile(rf"""{PASSWORD}(?:["']: ?| ?= ?|: ?(?=\S{{1,200}}[ ]?$)){VALUE}""", re.I | re.MULTILINE),
        _is_literal,
    ),
    SecretShape(
        PASSWORD_WORDS,
        re.compile(
            rf"{PASSWORD}(?: {any_of('password_for')}(?: [\w.'-]{{1,30}}){{1,4}}?)?"
            rf"(?: ?: {{0,3}}| (?:{IS}|{any_of('password_became')})(?: {any_of('now')})?:? ){VALUE}",
            re.I,
        ),
        _is_no_word,
    ),
    # Chinese puts no space around its "is", and has a colon of its own.
    SecretShape(
        PASSWORD_WORDS,
        re.compile(
            rf"{PASSWORD} ?(?=[^\x00-\x7f]){any_of('now')}?(?:(?:{IS}|{any_of('password_became')})[：:]?|：) ?"
            r"(?P<secret>[!-~]{1,200})",
            re.I,
        ),
        _is_no_word,
    ),
    SecretShape(("pin",), re.compile(rf"\bpin(?: code)?(?: ?[:=] ?| {IS} )(?P<secret>\d{{4,8}})\b", re.I)),
    SecretShape(
        ("secret", "token", "key"),
        re.compile(rf"""{KEY}(?:["']? ?[:=] ?| {IS} ){VALUE}""", re.I),
        _is_random,
    ),
)
ISSUED = re.compile(rf"(?<![A-Za-z0-9-])(?<![A-Za-z0-9_-]_)(?:{'|'.join(ISSUED_TOKENS.values())})", re.ASCII)
LONG_RUN = re.compile(r"[\w.:-]{16}")


def mask_secrets(text: str) -> str:
    lowered = text.lower()
    for shape in SHAPES:
        if any(hint in lowered for hint in shape.hints):
            text = _hide(shape, text)
    return ISSUED.sub(MASK, text) if LONG_RUN.search(text) else text


def _hide(shape: SecretShape, text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        secret = match["secret"].rstrip(TRAILING)
        if not shape.is_secret(secret):
            return match[0]
        start = match.start("secret") - match.start()
        return match[0][:start] + MASK + match[0][start + len(secret) :]

    return shape.pattern.sub(replace, text)
