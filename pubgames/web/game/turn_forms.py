"""Reading a turn or a penalty, from the keypad's JSON or from a plain form."""

import json
import re
from typing import Any

from django import forms
from pydantic import ValidationError

from pubgames import limits
from pubgames.language.words import phrase, said, say
from pubgames.rules.entries import Call, Entry, Penalty, Turn
from pubgames.rules.refusal import Refusal
from pubgames.rules.rulebook import Rulebook
from pubgames.scoring import codec, schema
from pubgames.scoring.record import check_starter, player_at
from pubgames.scoring.replay import Replay
from pubgames.text import normalized
from pubgames.web.appearance import appearance_of, appearances
from pubgames.web.fields import AmountField, Count, MoneyForm, TextField
from pubgames.web.language import later

LONGEST_ENTRY = 2_000  # characters of JSON
DICE = re.compile("[0-9](?:[ ,.-]*[0-9]){2,}")  # three or more, so never a sign or a decimal
SEATS_OR_NONE = r"([0-9]{1,18}( [0-9]{1,18}){0,23})?"
UNREADABLE = phrase("That turn could not be read. Enter it again.")


class EntryForm(MoneyForm):
    lap = Count()
    replaces = Count(required=False)  # another phone's line, which this is to take the place of
    echoes = Count(required=False)  # another phone's of a moment ago, which this may be again

    def read(self, replay: Replay) -> Entry:
        raise NotImplementedError

    def in_place_of(self, line: int, replay: Replay) -> Entry:
        """A turn stays with the player whom the other phone gave it to."""
        mine, spoken = self.read(replay), replay.log.line(line)
        theirs = spoken and replay.entries.get(spoken.target or line)
        if isinstance(mine, Turn) and isinstance(theirs, Turn):
            return mine._replace(player=theirs.player)
        return mine


class SlotForm(EntryForm):
    player = Count(required=False)
    place = Count(required=False)  # in place of a player: see scoring.record.player_at
    seats = forms.RegexField(r"^\d{1,18}( \d{1,18}){0,23}$", required=False)  # that `place` counts
    starter = Count(required=False)  # the answer to "Who starts?" that named the player

    def whose(self, replay: Replay, given: object = None) -> str:
        data = self.cleaned_data
        if data["place"] is not None:
            seats = list(map(int, data["seats"].split()))
            return player_at(replay, data["lap"], data["place"], seats)
        if data["starter"]:
            check_starter(replay, data["lap"], replay.name_of(data["starter"]))
        return replay.name_of(data["player"] if given is None else given)


class KeypadForm(SlotForm):
    """A turn as the keypad sends it."""

    entry = forms.CharField(required=False, max_length=LONGEST_ENTRY, widget=forms.HiddenInput)

    def read(self, replay: Replay) -> Turn:
        turn = codec.decode(self.given(replay), lambda player: self.whose(replay, player))
        if not isinstance(turn, Turn):
            raise Refusal(UNREADABLE)
        return turn

    def given(self, replay: Replay) -> codec.Json:
        try:
            return schema.checked({"player": None, **json.loads(self.cleaned_data["entry"])})
        except (ValueError, TypeError, RecursionError, ValidationError):
            raise Refusal(UNREADABLE) from None


class TurnForm(KeypadForm):
    """Adds the fields for typing a turn, with JavaScript off."""

    hand = TextField(
        required=False, max_length=40, widget=forms.TextInput({"inputmode": "numeric"})
    )
    bust = forms.BooleanField(required=False)
    throws = Count(required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for appearance in appearances().values():
            for flag, label in appearance.flag_labels.items():
                self.fields[flag] = forms.BooleanField(required=False, label=label)

    def given(self, replay: Replay) -> codec.Json:
        data = self.cleaned_data
        if data["entry"]:
            return super().given(replay)
        typed = normalized("NFKC", data["hand"])
        if data["bust"] or typed.lower() in ("bust", say("bust")):
            return {"player": None, "bust": True}
        keypad = appearance_of(replay.game).keypad(replay)
        throws = {"throws": data["throws"]} if data["throws"] else {}
        if not keypad.dice:
            if not re.fullmatch("[-−]?[0-9]{1,9}", typed):
                raise Refusal(phrase("Type the score as a whole number."))
            return {"player": None, "score": int(typed.replace("−", "-"))}
        by_score = keypad.scores or keypad.points
        if (
            by_score
            and not DICE.fullmatch(typed)
            and (score := replay.rules.read_score(typed)) is not None
        ):
            flags = {flag: data[flag] for flag in replay.rules.flags}
            return {"player": None, "score": score, **throws, **flags}
        if not DICE.fullmatch(typed):
            example = keypad.example
            if by_score:
                raise Refusal(
                    phrase("Type the dice, such as {example}, or the score.", example=example)
                )
            raise Refusal(phrase("Type the dice, such as {example}.", example=example))
        dice = list(map(int, re.findall("[0-9]", typed)))
        return {
            "player": None,
            "dice": dice,
            **throws,
            **{flag: data[flag] for flag in codec.known_flags()},
        }


def as_typed(turn: Turn, rules: Rulebook) -> dict[str, Any]:
    """What a TurnForm would hold for this turn."""
    score, dice, marks = rules.result_of(turn)
    typed = "".join(map(str, dice)) or said(rules.score_words(score))
    throws = (turn.throws or len(turn.rolls or ())) if rules.counts_throws else None
    return {"hand": typed, "throws": throws or None} | {f: True for f in rules.flags if f in marks}


class CallForm(EntryForm):
    """Its `named` are seats' ids, from one field or from several."""

    call = forms.CharField(widget=forms.HiddenInput)

    def read(self, replay: Replay) -> Call:
        kinds = {kind.key: kind for kind in replay.rules.entries if issubclass(kind, Call)}
        posted: Any = self.data
        if self.cleaned_data["call"] not in kinds:
            raise Refusal(UNREADABLE)
        return kinds[self.cleaned_data["call"]].naming(named_in(posted.getlist("named"), replay))


def named_in(seats: list[str], replay: Replay) -> list[str]:
    if not re.fullmatch(SEATS_OR_NONE, " ".join(seats)):
        raise Refusal(UNREADABLE)
    return [replay.name_of(int(seat)) for seat in " ".join(seats).split()]


class PenaltyForm(SlotForm):
    nth = Count(required=False)  # see scoring.record.record_penalty
    known = Count(required=False)  # likewise
    ordinal = Count(required=False)  # in its place, from an outbox of the first format
    penalty = forms.ChoiceField(
        choices=[("condo", later("Condo")), ("fine", later("Fine"))],
        label=later("Penalty"),
        widget=forms.RadioSelect,
    )
    amount = AmountField(required=False, label=later("The fine"))
    reason = TextField(required=False, max_length=limits.NOTE, label=later("What for"))

    def clean(self) -> None:
        fine = self.cleaned_data.get("penalty") == "fine"
        if fine and self.cleaned_data.get("amount", 0) is None:
            self.add_error("amount", say("Type how much the fine is."))

    def read(self, replay: Replay) -> Penalty:
        data = self.cleaned_data
        if data["penalty"] == "condo":
            return Penalty(self.whose(replay), "condo")
        return Penalty(self.whose(replay), "fine", data["amount"], data["reason"])
