"""The foundation: people, jobs, lexicons and entries, file formats, languages, generators."""
