"""The ways of finding entities and relations in a document. A module is imported only when its extractor is used."""

# Each name leads to a class in this package that is built from `Means` and fulfils `Extractor`.
EXTRACTORS = {
    "patterns": "patterns:PatternExtractor",
    "model": "model:ModelExtractor",
    "ner": "ner:NerExtractor",
    "gliner": "gliner:GlinerExtractor",
    "lightrag": "lightrag:LightRagExtractor",
    "none": "protocol:NoExtractor",
}
