"""How a page shows what belongs to the apps above its own, without naming them."""

from functools import cache
from pathlib import Path

from django.apps import apps
from django.template import Context, Library
from django.utils.safestring import SafeString

register = Library()


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> str:
    """Include `<app>/slots/<name>.html` of each app that has one, in INSTALLED_APPS' order."""
    if context.get("without_slots"):  # A page that is drawn for no request, and no player.
        return ""
    assert context.template
    templates = map(context.template.engine.get_template, _fillings(name))
    return SafeString("".join(template.render(context) for template in templates))


@cache
def _fillings(name: str) -> list[str]:
    names = {app.path: f"{app.label}/slots/{name}.html" for app in apps.get_app_configs()}
    return [each for folder, each in names.items() if Path(folder, "templates", each).exists()]
