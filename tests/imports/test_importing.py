from contextlib import suppress
from datetime import date
from random import Random
from unittest.mock import patch

import pytest
from django.core.management import CommandError

from pubgames.imports import saving
from pubgames.imports.plan import ImportPlan
from pubgames.imports.saving import store, take_back
from pubgames.scoring import start
from pubgames.scoring.audit import audit
from pubgames.spreadsheets.reading import Choices
from pubgames.spreadsheets.table import BadSpreadsheet
from pubgames.web.appearance import spreadsheet_cards
from tests.clubfile.files import exported, imported
from tests.clubfile.test_commands import run
from tests.making import midnight
from tests.spreadsheets.samples import BY_NIGHT, BY_PLAYER, CARDS, EVERY, LONG, SPLITWISE, TOTALS
from tests.spreadsheets.test_files import damaged
from tests.tab.owing import owed, pay, who

each_layout = pytest.mark.parametrize("sheet", EVERY, ids=range(len(EVERY)))


def plan_of(club, sheet, same=None, owed=False, year=2023, **chosen):
    raw = sheet.encode() if isinstance(sheet, str) else sheet
    return ImportPlan(
        club, raw, Choices(year=year, **chosen), same or {}, owed, spreadsheet_cards()
    )


def bring_in(club, sheet, **options):
    return store(plan_of(club, sheet, **options), "sample.csv")


def test_splitwise_goes_on_the_tab_and_is_nobodys_winnings(club):
    pay(club, "Bo", "Ada", 100, "iou")
    plan = plan_of(club, SPLITWISE)
    assert [change[:3] for change in plan.changes] == [
        ("Ada", 100, 766),
        ("Bo", -100, 567),
        ("Zoé", 0, -1333),
    ]
    assert not club.players.filter(name="Zoé").exists()
    store(plan, "")
    assert owed(club) == {"Ada": 766, "Bo": 567, "Zoé": -1333}
    assert not club.games.exists() and not club.sessions.exists()


@pytest.mark.parametrize(("still_owed", "tab"), [(False, {}), (True, {"Ada": -500, "Zoé": 500})])
def test_nights_are_history_and_reach_the_tab_only_if_still_owed(club, still_owed, tab):
    bring_in(club, LONG, owed=still_owed)
    assert [str(session.day) for session in club.sessions.order_by("started")] == [
        "2024-02-24",
        "2024-03-02",
    ]
    assert [seat.net for seat in who(club, "Ada").seats.order_by("id")] == [1500, -2000]
    assert owed(club) == tab


def test_two_nights_on_one_date_stay_two(club):
    bring_in(club, BY_PLAYER)
    assert club.sessions.filter(day=date(2023, 12, 28)).count() == 2


def test_names_that_are_alike_are_pointed_out_and_joined_only_when_told(club):
    plan = plan_of(club, BY_NIGHT.replace(",Bo,Z", ",BO,Z"))
    assert (plan.matches["anne"].like, plan.matches["bo"][1:3]) == ("Ann", ("Bo", False))
    bring_in(club, BY_NIGHT, same={"anne": "ann", "zoé": "Cy"}, owed=True)
    assert {name.title(): n for name, n in owed(club).items()} == {
        "Ann": 750,
        "Bo": -1075,
        "Cy": 325,
    }


def test_cards_are_matched_by_421_name_and_leave_tonights_game_alone(club):
    game = midnight(club)
    club.players.filter(name="Ada").update(name_421="Le Baron")
    bring_in(club, CARDS)
    bring_in(club, TOTALS)
    winners = [game.seats.get(place=1).player.name for game in club.games.order_by("number")[1:]]
    assert winners == ["Zoé", "Bo", "Bo", "Bo", "Zoé"]
    assert list(who(club, "Ada").seats.values_list("score_sum", flat=True).order_by("id"))[1:4] == [
        40,
        8,
        33,
    ]
    assert start.current_game(club) == game


@each_layout
def test_it_is_sound_survives_the_club_file_and_is_added_once(club, sheet):
    bring_in(club, sheet, owed=True)
    file = exported(club)
    assert [fault for game in club.games.all() for fault in audit(game)] == []
    copy, warnings = imported(file)
    assert (exported(copy), warnings) == (file, [])
    for again in (club, copy):
        assert plan_of(again, sheet).planned == plan_of(again, sheet.upper()).planned == []


def test_the_same_file_read_another_way_adds_nothing_either(club):
    bring_in(club, BY_PLAYER)
    plan = plan_of(club, BY_PLAYER, year=None)
    assert (plan.planned, plan.questions) == ([], [])


def test_a_longer_export_adds_only_its_new_rows_though_one_is_like_an_old_one(club):
    bring_in(club, SPLITWISE)
    wings = SPLITWISE.splitlines()[2]
    bring_in(club, SPLITWISE.replace(wings, f"{wings}\n{wings}"))
    assert (club.bills.count(), owed(club)["Ada"]) == (4, 2666)


def test_a_reworded_row_is_known_and_a_changed_one_is_warned_of(club):
    bring_in(club, SPLITWISE)
    reworded = SPLITWISE.replace("Wings", "Hot wings").replace(",Bo,", ",Bo (removed),")
    assert plan_of(club, reworded, same={"bo (removed)": "Bo"}).planned == []
    changed = plan_of(club, SPLITWISE.replace("20.00,-10.00", "21.00,-11.00"))
    assert (len(changed.planned), changed.warnings[-1].place) == (1, "24 February 2024")


@each_layout
def test_taking_it_back_leaves_the_club_as_it_was(club, sheet):
    midnight(club, scores=[20, 9, 9])
    before = exported(club)
    take_back(bring_in(club, sheet, owed=True))
    assert exported(club) == before


def test_a_newcomer_who_has_paid_since_is_kept(club):
    sheet = bring_in(club, SPLITWISE)
    pay(club, "Zoé", "Ada", 300)
    take_back(sheet)
    assert owed(club) == {"Zoé": 300, "Ada": -300}


def test_two_phones_at_once_and_one_cut_short_store_each_row_once(club, monkeypatch):
    monkeypatch.setattr("pubgames.batches.ROWS", 1)
    first, second, real = (
        plan_of(club, SPLITWISE),
        plan_of(club, SPLITWISE),
        saving.bills.store,
    )
    failing = iter([real, lambda some: 1 / 0])
    with (
        patch.object(saving.bills, "store", lambda some: next(failing)(some)),
        pytest.raises(ZeroDivisionError),
    ):
        store(first, "")
    assert (club.bills.count(), club.sheets.get().finished) == (1, False)
    store(second, ""), store(first, "")
    assert (club.bills.count(), club.sheets.get().finished) == (3, True)


def test_whatever_the_preview_promises_of_a_damaged_sheet_is_what_is_stored(club):
    chance, stored = Random(421), 0
    for _ in range(80):
        with suppress(BadSpreadsheet):
            plan = plan_of(club, damaged(chance), owed=True, order="month", day=date(2024, 1, 1))
            changes, sheet = plan.changes, store(plan, "")
            assert owed(club) == {change.name: change.after for change in changes if change.after}
            stored += len(plan.planned)
            take_back(sheet)
    assert stored > 50


@pytest.fixture
def file(tmp_path):
    def written(sheet):
        (tmp_path / "sample.csv").write_text(sheet, encoding="utf-8")
        return tmp_path / "sample.csv"

    return written


def test_the_command_tries_it_then_stores_it_once(club, file):
    out, _ = run("import_sheet", club.pk, file(LONG), "--owed", "--dry-run")
    assert "Ada: $0 → −$5" in out and "Zoé is new" in out and not club.games.exists()
    run("import_sheet", club.pk, file(LONG), "--owed")
    out, _ = run("import_sheet", club.pk, file(LONG), "--owed")
    assert "It adds nothing." in out and owed(club) == {"Ada": -500, "Zoé": 500}


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        (BY_PLAYER, ["--year", "2023"]),
        (LONG.replace("2/24", "2/4"), ["--day-first"]),
        ("Ada,Bo\n17,22", ["--date", "2024-01-01"]),
    ],
)
def test_where_it_would_ask_the_command_stores_nothing_and_names_the_flag(
    club, file, sheet, answer
):
    with pytest.raises(CommandError, match=answer[0]) as stopped:
        run("import_sheet", club.pk, file(sheet))
    assert (stopped.value.returncode, club.games.exists(), club.sheets.exists()) == (
        1,
        False,
        False,
    )
    run("import_sheet", club.pk, file(sheet), *answer)
    assert club.games.exists()
