"""Counting and cutting text by tokens, without a tokenizer."""

import math

# Cautious for English, where newer Claude models come to about 3.2 characters a token. Counting UTF-8 bytes keeps the
# estimate safe for scripts that take a token or more for each character.
BYTES_PER_TOKEN = 3
CUT_MARK = " […]"


def count_tokens(text: str) -> int:
    return math.ceil(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)


def cut_to_tokens(text: str, tokens: int) -> str:
    """The text, or as much of its start as fits together with a mark that shows the cut."""
    if count_tokens(text) <= tokens:
        return text
    room = tokens * BYTES_PER_TOKEN - len(CUT_MARK.encode())
    if room <= 0:
        return ""
    return text[:room].encode(errors="replace")[:room].decode(errors="ignore").rstrip() + CUT_MARK
