"""Each kind of page has one style sheet and one script, joined at start-up from the small files."""

import hashlib
import json
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from django import template
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from pubgames.hosting.joining import join_scripts, join_styles
from pubgames.language.sources import in_script
from pubgames.language.words import reader


class Sources(NamedTuple):
    styles: tuple[str, ...] = ()  # after css/base.css
    scripts: tuple[str, ...] = ()  # after js/page.js. What they import comes with them


BOARD = ("css/board.css", "games/*/*.css")
KINDS = {
    "plain": Sources(),
    "scoring": Sources((*BOARD, "css/keypad.css"), ("js/game.js",)),
    "watching": Sources((*BOARD, "css/watch.css"), ("js/pass.js", "js/my-turn.js", "js/game.js")),
    "one-turn": Sources((*BOARD, "css/keypad.css"), ("js/one-turn.js",)),
    "setup": Sources(("css/setup.css",), ("js/copy.js", "js/setup.js")),
    "front": Sources(("css/setup.css",), ("js/front.js",)),
    "forget": Sources(scripts=("js/forget.js",)),
    "locked-out": Sources(scripts=("js/pass.js",)),
    "history": Sources(("css/history.css",)),
    "night-picture": Sources(("css/history.css",), ("js/copy.js", "js/share-picture.js")),
    "symbol": Sources(("css/symbol.css",), ("js/draw.js",)),
    "tab": Sources(("css/tab.css",)),
    "settling": Sources(("css/tab.css",), ("js/copy.js", "js/share.js")),
    "me": Sources(("css/tab.css", "css/me.css"), ("js/copy.js", "js/my-turn.js")),
    "sheets": Sources(("css/tab.css", "css/sheets.css")),
    "tally": Sources(("css/tab.css",), ("js/tally.js",)),
}
FOLDER = "joined"
ADDRESS = f"{settings.STATIC_URL}{FOLDER}/"
TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8"}
COUNTS = 200  # past these, every language's plurals repeat by the hundred
A_YEAR = 365 * 24 * 60 * 60


class Joined(NamedTuple):
    files: dict[str, bytes]  # by name
    tags: dict[tuple[str, bool], SafeString]  # for each kind of page, for a scorer and for others


@cache
def joined_in(language: str) -> Joined:
    static = settings.STATICFILES_DIRS[0]
    files, tags = {}, {}

    def keep(last_source: str, text: str) -> str:
        # The static fingerprint covers the sources, but not which are joined, nor how.
        source, content = PurePosixPath(last_source), text.encode()
        name = f"{source.stem}.{hashlib.sha256(content).hexdigest()[:10]}{source.suffix}"
        files[name] = content
        return ADDRESS + name

    for kind, own in KINDS.items():
        styles = ["css/base.css", *own.styles]
        sheet = keep(styles[-1], join_styles(static, styles, FOLDER))
        for scorer in (False, True):
            scripts = ["js/page.js", *["js/unsent.js"] * scorer, *own.scripts]
            script = keep(scripts[-1], _with_words(join_scripts(static, scripts), language))
            tags[kind, scorer] = format_html(
                '<link rel="stylesheet" href="{}"><script type="module" src="{}"></script>',
                *(sheet, script),
            )
    return Joined(files, tags)


def _with_words(script: str, language: str) -> str:
    """Puts the translations that a script uses before it, as static/js/words.js reads them."""
    words: dict[str, object] = {}
    with translation.override(language):
        for text in (found.text for found in in_script(script)):
            if isinstance(text, tuple):
                each = [translation.ngettext(text[0], text[1], count) for count in range(COUNTS)]
                forms = list(dict.fromkeys(each))
                words[text[0]] = [forms, "".join(str(forms.index(form)) for form in each)]
            elif (translated := translation.gettext(text)) != text:
                words[text] = translated
    return f"const $words = {json.dumps(words, ensure_ascii=False)};\n{script}"


joined_in(settings.LANGUAGE_CODE)  # a script that cannot be joined stops start-up
register = template.Library()


@register.simple_tag(takes_context=True)
def joined(context: template.Context, kind: str) -> SafeString:
    """Once in a page, and beside no other module: a second copy of one would have its own state."""
    return joined_in(reader().language).tags[kind, bool(context.get("scorer"))]


@require_safe
@cache_control(public=True, max_age=A_YEAR, immutable=True)
def joined_file(request: HttpRequest, name: str) -> HttpResponse:
    for language, _ in settings.LANGUAGES:
        if content := joined_in(language).files.get(name):
            return HttpResponse(content, content_type=TYPES[PurePosixPath(name).suffix])
    raise Http404
