"""Everything that needs no Django: languages, file formats, scoring and statistics."""
