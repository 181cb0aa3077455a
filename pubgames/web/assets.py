"""The tag that names a page's style sheets and scripts."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

IMPORT = re.compile(r'^import .*"(.+)";$', re.MULTILINE)
FOLDER = Path(settings.STATICFILES_DIRS[0])

register = template.Library()


@register.simple_tag
@cache
def static_files(*patterns: str) -> SafeString:
    """Every module that a script imports is named too, so that they all come in one round trip."""
    files = [file for pattern in patterns for file in sorted(FOLDER.glob(pattern))]
    styles, scripts = ([file for file in files if file.suffix == end] for end in (".css", ".js"))
    imported = dict.fromkeys(module for script in scripts for module in _imports(script))
    return (
        _tags('<link rel="stylesheet" href="{}">', styles)
        + _tags('<script type="module" src="{}"></script>', scripts)
        + _tags('<link rel="modulepreload" href="{}">', list(imported))
    )


def _imports(script: Path) -> Iterator[Path]:
    for path in IMPORT.findall(script.read_text("utf-8")):
        yield (module := (script.parent / path).resolve())
        yield from _imports(module)


def _tags(tag: str, files: list[Path]) -> SafeString:
    return format_html_join("", tag, ([static(f.relative_to(FOLDER).as_posix())] for f in files))
