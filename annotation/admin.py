"""Read-only records in Django's admin. User.has_perm allows nothing but viewing."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from annotation.blindness import visible_entries, visible_tags
from annotation.models import Batch, Tag
from lexicon_app.models import Entry, Lexicon, User


def viewer(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@admin.register(User)
class PersonAdmin(admin.ModelAdmin):
    fields = list_display = ("username", "full_name", "role", "is_active", "last_login")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False  # no filtering on a password's digest


@admin.register(Lexicon)
class LexiconAdmin(admin.ModelAdmin):
    list_display = ("name", "slug", "language", "threshold", "sample_share", "least_kappa")


@admin.register(Batch)
class BatchAdmin(admin.ModelAdmin):
    list_display = ("number", "lexicon", "state", "round", "linguist", "expert", "size")
    list_filter = ("state", "lexicon")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        return Batch.objects.with_people()


@admin.register(Entry)
class EntryAdmin(admin.ModelAdmin):
    list_display = ("spelling", "pos", "sense", "score", "origin")
    exclude = ("sort_key",)
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return visible_entries(viewer(request))


@admin.register(Tag)
class TagAdmin(admin.ModelAdmin):
    list_display = ("entry", "author", "batch", "round", "score", "flag", "at")
    list_select_related = ()  # joining half a million tags to show fifty is the slow way
    list_per_page = 50
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tag]:
        return visible_tags(viewer(request)).prefetch_related("entry", "author", "batch")
