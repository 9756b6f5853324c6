from django import template

from annotation.people.profiles import lexicons_judged_in

register = template.Library()
register.filter(lexicons_judged_in)
