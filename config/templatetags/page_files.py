import re

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from config import page_files

register = template.Library()


@register.simple_block_tag
def together(content: str) -> SafeString:
    """Load the enclosed stylesheets as one, and all that the enclosed modules import at once.

    Under DEBUG the files change as the hall runs, so they are left as they are.
    """
    if settings.DEBUG:
        return mark_safe(content)
    root = re.escape(static(""))
    stylesheet = re.compile(rf'<link rel="stylesheet" href="{root}(css/[^"]+)">')
    # A stylesheet from elsewhere ends a run, since their order decides the cascade.
    runs = re.split(rf'(<link rel="stylesheet" href="(?!{root}css/)[^>]*>)', content)
    modules = re.findall(rf'<script type="module" src="{root}([^"]+)">', content)
    markup = "".join(_joined(run, stylesheet) for run in runs)
    return mark_safe(markup) + _preloads(page_files.imported_by(modules), "auto")


@register.simple_tag
def fetch_ahead(*modules: str) -> SafeString:
    """Fetch the modules that the next page will probably run, after this page's own files."""
    needed = [] if settings.DEBUG else [*modules, *page_files.imported_by(list(modules))]
    return _preloads(needed, "low")


def _joined(markup: str, stylesheet: re.Pattern[str]) -> str:
    if not (names := stylesheet.findall(markup)):
        return markup
    link = format_html('<link rel="stylesheet" href="{}">', page_files.joined_address(names))
    links = iter([link])
    return stylesheet.sub(lambda found: next(links, ""), markup)


def _preloads(modules: list[str], priority: str) -> SafeString:
    link = '<link rel="modulepreload" href="{}{}" fetchpriority="{}">'
    root = static("")
    return format_html_join("", link, ((root, name, priority) for name in modules))
