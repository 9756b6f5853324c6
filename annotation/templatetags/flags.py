from django import template
from django.utils.html import json_script

from annotation.models import Flag

register = template.Library()


@register.simple_tag
def flag_labels() -> str:
    """Each flag's label, for the scripts of any page that shows the outbox."""
    return json_script(dict(Flag.choices), "flags")
