import pytest

from kg.documents.readers import clean
from kg.types.documents import RawSource


@pytest.fixture
def read(languages):
    def read(content, name="page.html", **known):
        content = clean(
            languages, RawSource(content.encode() if isinstance(content, str) else content, name, **known)
        ).content
        if isinstance(content, Exception):
            raise content
        return content

    return read
