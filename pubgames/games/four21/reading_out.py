"""The scores as they are read out.

A French voice would say figures in French. So for English readers it is given English words, and
has the accent. Any other language has a voice of its own.
"""

from collections.abc import Iterable

from django.utils.translation import get_language, gettext as _, gettext_lazy

SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
WHOLE, AND_A_HALF = (
    gettext_lazy("{player}, {points}."),
    gettext_lazy("{player}, {points} and a half."),
)


def in_words(number: int) -> str:
    if number < len(SMALL):
        return SMALL[number]
    if number < 100:
        tens, rest = divmod(number, 10)
        return TENS[tens - 2] + (f"-{SMALL[rest]}" if rest else "")
    hundreds, rest = divmod(number, 100)
    return f"{SMALL[hundreds]} hundred" + (f" and {in_words(rest)}" if rest else "")


def script(scores: Iterable[tuple[str, int]], final: bool) -> str:
    opening = (
        _("Voilà, the final scores.") if final else _("Alors, the scores after the first round.")
    )
    spell = in_words if get_language() == "en" else str
    lines = [
        (AND_A_HALF if h % 2 else WHOLE).format(player=name, points=spell(h // 2))
        for name, h in scores
    ]
    return " ".join(map(str, [opening, *lines]))
