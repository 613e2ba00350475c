from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts import names

register = template.Library()


@register.filter
def player_name(username: str) -> SafeString:
    """Show a stored name in words, isolated so that its direction cannot reorder the line."""
    return format_html('<bdi translate="no">{}</bdi>', names.shown(username))
