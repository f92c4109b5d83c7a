"""The manual leads nowhere that does not exist, and leaves no setting out."""

import re
from pathlib import Path
from typing import get_args

import pytest
from markdown_it import MarkdownIt
from pydantic import BaseModel

from adapters.cli.platforms import SPECS
from bot.config.schema import Config

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_PATH = re.compile(r"`((?:adapters|benchmarks|bot|docs|kg|tests|\.ci)/[\w./-]*)`")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each file of this repository that it links to, with the anchor."""
    for token in (child for block in tokens_of(page) for child in block.children or ()):
        target = token.attrGet("href") or token.attrGet("src")
        if target and "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def keys_of(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield name
            yield from keys_of(field.annotation)
    for argument in get_args(annotation):
        yield from keys_of(argument)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_anchor_and_named_source_file_exists(page):
    links = list(links_of(page))
    assert not [path for path, _ in links if not path.exists()]
    assert not [(path.name, anchor) for path, anchor in links if anchor and anchor not in anchors_of(path)]
    assert not [path for path in SOURCE_PATH.findall(page.read_text("utf-8")) if not (ROOT / path).exists()]


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {path for path, _ in links_of(PAGES[0])}


def test_every_key_is_in_the_shipped_config_or_a_page_that_it_points_to():
    config = (ROOT / "config.yaml").read_text("utf-8")
    text = config + "".join((ROOT / page).read_text("utf-8") for page in set(re.findall(r"docs/[\w-]+\.md", config)))
    assert not [key for key in keys_of(Config.with_platforms(SPECS)) if not re.search(rf"\b{key}:|[`.]{key}`", text)]
