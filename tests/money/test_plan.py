from functools import cache
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from pubgames.money.plan import Line, Plan, clears, fewest_payments


def tab(*amounts):
    """The last player holds whatever brings the tab to zero."""
    return dict(enumerate([*amounts, -sum(amounts)]))


def random_tab(players, reach, seed):
    random = Random(seed)
    return tab(*(random.randint(-reach, reach) for _ in range(players - 1)))


@cache
def fewest_by_trying_everything(amounts):
    """The first player squares up with each possible other in turn."""
    if not amounts:
        return 0
    first, *rest = amounts
    return 1 + min(
        fewest_by_trying_everything(
            tuple(sorted(filter(None, [*rest[:index], other + first, *rest[index + 1 :]])))
        )
        for index, other in enumerate(rest)
        if other * first < 0
    )


def assert_sound(plan, balances):
    amounts = [line.amount for line in plan.lines]
    assert clears(plan.lines, balances)
    assert amounts == sorted(amounts, reverse=True)
    for payer, payee, amount in plan.lines:
        assert balances[payer] < 0 < balances[payee]
        assert amount > 0


def test_a_tab_that_largest_first_settles_in_four_needs_three():
    plan = fewest_payments({1: 8, 2: 7, 3: -3, 4: -5, 5: -7})
    assert plan == Plan((Line(5, 2, 7), Line(4, 1, 5), Line(3, 1, 3)), proven=True)


@pytest.mark.parametrize("balances", [{}, {1: 0, 2: 0}])
def test_a_square_tab_needs_no_payments(balances):
    assert fewest_payments(balances) == Plan((), proven=True)


def test_a_tab_that_does_not_balance_is_refused():
    with pytest.raises(ValueError, match="sum to zero"):
        fewest_payments({1: 5, 2: -4})


@settings(max_examples=300)
@given(st.integers(2, 11), st.sampled_from([3, 6, 12, 40]), st.integers())
def test_no_plan_has_fewer_payments(players, reach, seed):
    balances = random_tab(players, reach, seed)
    plan = fewest_payments(balances)
    assert_sound(plan, balances)
    assert plan.proven
    assert len(plan.lines) == fewest_by_trying_everything(tuple(filter(None, balances.values())))


@given(st.integers())
def test_the_order_of_the_balances_changes_nothing(seed):
    balances = random_tab(14, 8, seed)
    assert fewest_payments(dict(reversed(balances.items()))) == fewest_payments(balances)


@pytest.mark.parametrize("reach", [5, 30, 200, 5000, 10**12])
@pytest.mark.parametrize("seed", range(4))
def test_a_full_table_is_proven(reach, seed):
    balances = random_tab(24, reach, seed)
    plan = fewest_payments(balances)
    assert_sound(plan, balances)
    assert plan.proven


def test_six_tables_that_never_mixed_settle_apart():
    amounts = [amount * 100**table for table in range(6) for amount in (9, 2, -5, -6)]
    assert len(fewest_payments(tab(*amounts)).lines) == 6 * 3


def test_a_search_cut_short_still_clears_the_tab_and_says_so():
    balances = random_tab(24, 200, seed=1)
    plan = fewest_payments(balances, steps=100)
    assert_sound(plan, balances)
    assert not plan.proven


def test_a_huge_tab_gets_a_good_plan_without_proof():
    balances = random_tab(500, 5000, seed=1)
    plan = fewest_payments(balances)
    assert_sound(plan, balances)
    assert not plan.proven
    assert len(plan.lines) < 400


def test_a_huge_tab_with_one_winner_is_proven():
    plan = fewest_payments(tab(*range(-99, 0)))
    assert (len(plan.lines), plan.proven) == (99, True)


@pytest.mark.parametrize(
    ("lines", "cleared"),
    [
        ([Line(2, 1, 7)], True),
        ([Line(2, 1, 5), Line(2, 1, 2)], True),
        ([Line(2, 1, 5)], False),
        ([Line(1, 2, 7)], False),
        ([Line(2, 1, 7), Line(3, 4, 1)], False),
        ([], False),
    ],
)
def test_lines_clear_a_tab_only_exactly(lines, cleared):
    assert clears(lines, {1: 7, 2: -7}) is cleared
