"""A function and its arguments, stored as a job and called again by a worker.

A row is stored as its id and a dataclass as its fields. The parameter's annotation says what to
make of them, so the stored job names no module or class.
"""

from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from inspect import signature
from typing import Any, get_args

from django.conf import settings
from django.db.models import Model
from django.utils.module_loading import import_string


def kind_of(work: Callable[..., Any]) -> str:
    path = f"{work.__module__}.{work.__name__}"
    return next((kind for kind, its in settings.JOB_KINDS.items() if its == path), path)


def work_of(kind: str) -> Callable[..., Any]:
    return import_string(settings.JOB_KINDS.get(kind, kind))


def to_json(value: Any) -> Any:
    if isinstance(value, Model):
        return value.pk
    if isinstance(value, list | tuple):
        return [to_json(each) for each in value]
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value


def arguments_for(work: Callable[..., Any], stored: dict[str, Any]) -> dict[str, Any]:
    annotations = {name: each.annotation for name, each in signature(work).parameters.items()}
    return {name: _from_json(value, annotations.get(name)) for name, value in stored.items()}


def _from_json(value: Any, annotation: Any) -> Any:
    if isinstance(value, list):
        return [_from_json(each, annotation) for each in value]
    for kind in (annotation, *get_args(annotation)):  # X, X | None or list[X]
        if value is not None and isinstance(kind, type):
            if issubclass(kind, Model):
                return kind._default_manager.get(pk=value)
            if is_dataclass(kind):
                return kind(**value)
    return value
