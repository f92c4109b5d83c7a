"""Reading the names in a document's prose, and the relations that it states between them."""
