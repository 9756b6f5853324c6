"""Each check's name in the report, and what it tells a linguist."""

from django.utils.translation import gettext_lazy as _

WORDING = {
    "degree": (
        _("Degrees"),
        _("A comparative or superlative should be at least as strong as its base."),
    ),
    "root": (_("Adjectives in ی"), _("An adjective in ی should lean the way its root does.")),
    "plural": (
        _("Plurals"),
        _("A plural should have its singular's sign, and be at least as strong."),
    ),
    "title": (_("Titles and ranks"), _("A title or rank takes +2.")),
    "negated": (_("Negating prefixes"), _("A negating prefix usually reverses its base's sign.")),
    "variant": (_("Spelling variants"), _("Two spellings of one word should have one score.")),
    "other-class": (
        _("Other parts of speech"),
        _("The same spelling has another part of speech, which is scored separately."),
    ),
}
