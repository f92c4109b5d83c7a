"""The examples in a cookbook's checkout: those that its registry lists, and the notebooks in its folders."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter

from kg.documents.capabilities.catalogue import Text
from kg.documents.capabilities.yamlfiles import read_yaml
from kg.documents.readers.notebook import read_notebook
from kg.errors import InputError
from kg.textfiles import read_lines
from kg.types.documents import RawSource

REGISTRIES = ("registry.yaml", "registry.yml")
# Stands in for the notebooks where only their paths were kept.
PATH_LIST = "paths.txt"
NOTEBOOK = ".ipynb"
# Notebooks hold their pictures, and some are larger than this. Those go by their file's name.
MOST_NOTEBOOK_BYTES = 50 << 20
NOT_THE_COOKBOOKS = ("node_modules", "site-packages")
CODE_BLOCK = re.compile(r"^(`{3,})[^\n]*\n.*?^\1$", re.MULTILINE | re.DOTALL)
TITLE = re.compile(r"^# +(.{1,200})$", re.MULTILINE)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value or ()


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class Example(BaseModel):
    """One example of a cookbook."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    path: Text
    title: str | None = None
    description: str | None = None
    date: Annotated[str, BeforeValidator(lambda value: str(value or ""))] = ""
    tags: Names = ()
    categories: Names = ()
    archived: bool = False

    @property
    def name(self) -> str:
        stem = " ".join(re.split(r"[_\s-]+", PurePosixPath(self.path).stem)).strip()
        return " ".join((self.title or "").split()) or stem[:1].upper() + stem[1:] or self.path


def registry_of(folder: Path) -> Path | None:
    return next((folder / name for name in REGISTRIES if (folder / name).is_file()), None)


def registered(folder: Path) -> list[Example]:
    path = registry_of(folder)
    return read_yaml(path, TypeAdapter(list[Example]), []) if path else []


def notebook_paths(folder: Path) -> list[str]:
    """From the checkout's root, with forward slashes, in order."""
    found = set(_notebooks_on_disk(folder))
    if (folder / PATH_LIST).is_file():
        lines = (line.strip().replace("\\", "/").removeprefix("./") for _, line in read_lines(folder / PATH_LIST))
        found |= {line for line in lines if line.lower().endswith(NOTEBOOK)}
    return sorted(found)


def _notebooks_on_disk(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in NOT_THE_COOKBOOKS]
        for name in files:
            if name.lower().endswith(NOTEBOOK) and not name.startswith("."):
                yield os.fsencode(Path(parent, name).relative_to(folder).as_posix()).decode(errors="replace")


def inside(folder: Path, path: str) -> Path | None:
    """The file of the checkout at that path. A checkout is somebody else's, and must not lead to files outside it."""
    file = Path(os.path.realpath(folder / path.replace("\0", "")))
    return file if file.is_relative_to(folder.resolve()) and os.path.isfile(file) else None  # noqa: PTH113


def notebook_text(folder: Path, path: str) -> str:
    """As Markdown. Empty if only its path is known."""
    if not (path.lower().endswith(NOTEBOOK) and (file := inside(folder, path))):
        return ""
    if file.stat().st_size > MOST_NOTEBOOK_BYTES:
        raise InputError(f"larger than {MOST_NOTEBOOK_BYTES >> 20} MB")
    try:
        return "\n\n".join(text for _, text in read_notebook(RawSource(file.read_bytes(), path)).sections)
    except (OSError, AttributeError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"it cannot be read ({type(error).__name__})") from None


def title_in(text: str) -> str | None:
    found = TITLE.search(CODE_BLOCK.sub("", text))
    return found[1].strip(" *#") if found else None
