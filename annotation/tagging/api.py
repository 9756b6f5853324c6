from collections.abc import Callable
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.batches.access import batch_for
from annotation.batches.api import BatchSerializer
from annotation.models import Batch
from annotation.tagging import serializers
from annotation.tagging.saving import NewTag, Receipt, save_drafts, save_tags
from annotation.tagging.submitting import submit, take_back
from annotation.tagging.work import describe_work, own_items
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.web.api import Pages


class WorkPages(Pages):
    def get_ordering(self, request: Any, queryset: Any, view: Any) -> tuple[str, ...]:
        """The protocol's order, if it gives one."""
        return tuple(queryset.query.order_by) or ("id",)


class Work(GenericAPIView):
    rule = Rule.TAGGERS
    pagination_class = WorkPages

    @extend_schema(responses=serializers.WorkSerializer(many=True))
    def get(self, request: SignedInCall, batch_id: int) -> Response:
        """The caller's own words and tags in this round."""
        batch = batch_for(request.user, batch_id)
        items = self.paginate_queryset(own_items(batch, request.user)) or []
        return self.get_paginated_response(describe_work(batch, request.user, items))


class Tags(APIView):
    rule = Rule.TAGGERS

    @extend_schema(request=serializers.NEW_TAGS, responses=serializers.ReceiptsSerializer)
    def post(self, request: SignedInCall, batch_id: int) -> Response:
        """Save tags, in order. A stale tag is logged and reported, but not applied."""
        return _receive(request, batch_id, serializers.read_tags, save_tags)


class Comments(APIView):
    rule = Rule.TAGGERS

    @extend_schema(request=serializers.DRAFTS, responses=serializers.ReceiptsSerializer)
    def post(self, request: SignedInCall, batch_id: int) -> Response:
        """Save comments on words that have no tag yet. Each goes into its word's first tag."""
        return _receive(request, batch_id, serializers.read_drafts, save_drafts)


def _receive(
    request: SignedInCall,
    batch_id: int,
    read: Callable[[Any], list[NewTag]],
    save: Callable[..., list[Receipt]],
) -> Response:
    # An outbox names its owner, in case somebody else has since signed in on that browser.
    if request.headers.get("Tarazu-Outbox") not in (None, str(request.user.public_id)):
        raise NotAuthenticated
    try:
        receipts = save(batch_id, read(request.data), by=request.user)
    except Batch.DoesNotExist:
        raise Http404 from None
    return Response({"results": [vars(receipt) for receipt in receipts]})


class Submit(APIView):
    rule = Rule.TAGGERS

    @extend_schema(request=serializers.SubmitSerializer, responses=BatchSerializer)
    def post(self, request: SignedInCall, batch_id: int) -> Response:
        """Hand in the caller's work. The round is judged when everybody has."""
        return _in_named_round(request, batch_id, submit)


class TakeBack(APIView):
    rule = Rule.TAGGERS

    @extend_schema(request=serializers.SubmitSerializer, responses=BatchSerializer)
    def post(self, request: SignedInCall, batch_id: int) -> Response:
        """Take the caller's submission back, while the round is still open."""
        return _in_named_round(request, batch_id, take_back)


def _in_named_round(request: SignedInCall, batch_id: int, act: Callable[..., Batch]) -> Response:
    batch = batch_for(request.user, batch_id)
    asked = serializers.SubmitSerializer().run_validation(request.data)
    batch = act(batch, by=request.user, round_number=asked.get("round"))
    return Response(BatchSerializer(batch).data)
