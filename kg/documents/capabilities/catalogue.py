"""The file of providers, models and prices."""

import datetime
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

from kg.documents.capabilities.yamlfiles import read_yaml

SHIPPED = Path(__file__).with_name("models.yaml")

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
# It becomes part of a file's name.
PROVIDER_KEY = r"^[a-z0-9][a-z0-9_-]*$"


class CatalogueEntry(BaseModel):
    """The base of the model catalogue's entries."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


class ModelPrice(CatalogueEntry):
    """What a model's tokens cost."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    note: str = ""


class Model(CatalogueEntry):
    """A model, as its provider documents it."""

    id: Text
    date: datetime.date
    sources: tuple[Text, ...] = Field(min_length=1)
    price: ModelPrice | None = None
    context_tokens: int | None = Field(None, gt=0)
    output_tokens: int | None = Field(None, gt=0)
    capabilities: tuple[Text, ...] = ()
    limitations: tuple[Text, ...] = ()


class CatalogueProvider(CatalogueEntry):
    """A provider and its models."""

    name: Text
    aliases: tuple[Text, ...] = ()
    cookbook_url: str = ""
    """An example's address is this and then its path."""
    models: tuple[Model, ...] = ()


def read_catalogue(path: Path) -> dict[str, CatalogueProvider]:
    return read_yaml(
        path, TypeAdapter(dict[Annotated[str, StringConstraints(pattern=PROVIDER_KEY)], CatalogueProvider]), {}
    )


def provider_named_in(name: str, catalogue: Mapping[str, CatalogueProvider]) -> str | None:
    """The one provider whose name stands in a folder's, such as `claude-cookbooks`."""
    words = {name.casefold(), *re.findall(r"[^\W_]+", name.casefold())}
    names = {key: map(str.casefold, (key, provider.name, *provider.aliases)) for key, provider in catalogue.items()}
    found = [key for key in catalogue if not words.isdisjoint(names[key])]
    return found[0] if len(found) == 1 else None
