"""What a file does not hold as plain text: the letters of symbol fonts, and Office's formulas."""

from functools import cache

from lxml import etree

from kg.documents.readers.packages import Element

SYMBOL_FONTS = ("Symbol", "Wingdings", "Wingdings 2", "Wingdings 3", "Webdings")
# Programs keep such a font's character either under its own code, or this much higher.
PRIVATE_CODES = 0xF000
FORMULA_SIGNS = {"sup": "^({})", "sub": "_({})", "num": "({})", "den": "/({})", "rad": "√({})", "d": "({})"}


def in_font(text: str, font: str | None, *, private_only: bool = False) -> str:
    """In the font Symbol, the `m` of 5 mg is a μ."""
    return text.translate(_characters(font, private_only)) if font in SYMBOL_FONTS else text


@cache
def _characters(font: str, private_only: bool) -> dict[int, int]:
    from mammoth.docx.dingbats import dingbats

    offsets = (PRIVATE_CODES,) if private_only else (PRIVATE_CODES, 0)
    return {code + offset: shown for (name, code), shown in dingbats.items() if name == font for offset in offsets}


def formula(element: Element) -> str:
    name = etree.QName(element).localname
    text = (element.text or "") if name == "t" else "".join(map(formula, element))
    return text and FORMULA_SIGNS.get(name, "{}").format(text)
