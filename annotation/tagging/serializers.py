from typing import Any

from rest_framework import serializers as s

from annotation.models import LONGEST_COMMENT, Flag
from annotation.tagging.comments import check_reason
from annotation.tagging.saving import NewTag, Status
from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import PartOfSpeech
from lexicon_app.web.api import IdField
from tarazu_core.scale import SCALE

MOST_TAGS = 7500  # a whole batch; those made under format 1 can be this long


class NewTagSerializer(s.Serializer):
    entry = IdField()
    score = s.IntegerField(
        min_value=SCALE.lowest, max_value=SCALE.highest, required=False, allow_null=True
    )
    flag = s.ChoiceField(Flag.values, required=False, allow_blank=True)
    proposed_spelling = s.CharField(max_length=LONGEST_SPELLING, required=False, allow_blank=True)
    proposed_pos = s.ChoiceField(PartOfSpeech.values, required=False, allow_blank=True)
    comment = s.CharField(max_length=LONGEST_COMMENT, required=False, allow_blank=True)
    contests = s.BooleanField(required=False, help_text="It needs its reason in `comment`.")
    saw_suggestion = s.BooleanField(required=False, help_text="True unless you say otherwise.")
    guideline_version = s.IntegerField(
        min_value=0, required=False, help_text="The version that was read; by default the newest."
    )
    request_id = s.UUIDField(required=False, help_text="Sending it again changes nothing.")
    round = s.IntegerField(min_value=1, max_value=10_000, required=False)
    replaces = s.UUIDField(
        required=False,
        allow_null=True,
        help_text="The request_id of the tag that this one replaces; null if there was none.",
    )


# Validation keeps no state, so one instance serves every request and its fields are built once.
NEW_TAGS = s.ListSerializer[Any](child=NewTagSerializer(), max_length=MOST_TAGS)


def read_tags(data: Any) -> list[NewTag]:
    sent = NEW_TAGS.run_validation(data)
    for fields in sent:
        if _is_from_an_old_outbox(fields):
            fields["saw_suggestion"] = False  # it does not say
        else:
            check_reason(fields.get("contests", False), fields.get("comment", ""))
    return [NewTag(**fields) for fields in sent]


def _is_from_an_old_outbox(fields: dict[str, Any]) -> bool:
    """Format 1's screen took a contest with no reason, and one may still wait in a browser."""
    return {"guideline_version", "replaces"} <= set(fields) and "saw_suggestion" not in fields


class DraftSerializer(s.Serializer):
    entry = IdField()
    comment = s.CharField(max_length=LONGEST_COMMENT, allow_blank=True)
    request_id = s.UUIDField(required=False, help_text="Sending it again changes nothing.")
    round = s.IntegerField(min_value=1, max_value=10_000, required=False)


DRAFTS = s.ListSerializer[Any](child=DraftSerializer(), max_length=100)


def read_drafts(data: Any) -> list[NewTag]:
    return [NewTag(**fields) for fields in DRAFTS.run_validation(data)]


class ReceiptSerializer(s.Serializer):
    request_id = s.UUIDField()
    status = s.ChoiceField(list(Status))
    detail = s.CharField(allow_blank=True)
    current = s.DictField(allow_null=True, help_text="The tag that stands, if not the one sent.")
    guideline_version = s.IntegerField(allow_null=True, help_text="The version in force.")


class ReceiptsSerializer(s.Serializer):
    results = ReceiptSerializer(many=True)


class WorkSerializer(s.Serializer):
    """The main fields of tagging.work's words, for the schema."""

    id = s.IntegerField()
    word = s.CharField()
    pos = s.CharField(allow_blank=True)
    sense = s.CharField(allow_blank=True)
    gloss = s.CharField(allow_blank=True)
    score = s.IntegerField(allow_null=True)
    flag = s.CharField(allow_blank=True)
    comment = s.CharField(allow_blank=True)
    request_id = s.UUIDField(allow_null=True)
    suggestion = s.IntegerField(allow_null=True, required=False, help_text="Never for the expert.")


class SubmitSerializer(s.Serializer):
    round = s.IntegerField(
        required=False,
        help_text="Refuse unless this round is the open one. Needed to submit a round unchanged.",
    )
