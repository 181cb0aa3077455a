"""Small games for tests of the rules, with no database."""

from hypothesis import strategies as st

from pubgames.rules import entries as e
from pubgames.rules.four21 import Four21Rules
from pubgames.rules.games import FOUR21, GAMES, MIDNIGHT, play
from pubgames.rules.midnight import MidnightRules
from pubgames.rules.refusal import Refusal

SAMPLES = ["Ada", "Bo", "Cy", "Dee", "Eli"]


def midnight(players, *steps, **rules):
    """A step is an entry, or the next player's score, with None for a bust."""
    return _play(MIDNIGHT, MidnightRules(**rules), players, steps)


def four21(players, *steps, **rules):
    """A step is an entry, or the next player's hand, such as "421" or "221 called"."""
    return _play(FOUR21, Four21Rules(**rules), players, steps)


def game(rules, players, *steps):
    """Any game. A step is as for either of those."""
    kind = next(kind for kind, each in GAMES.items() if each.rules is type(rules))
    return _play(kind, rules, players, steps)


def hand(player, text):
    dice, *flags = text.split()
    return e.Turn(player, tuple(map(int, dice)), flags=frozenset(flags))


def _play(kind, rules, players, steps):
    scorer = play(kind, rules, players.split(), {})
    for number, step in enumerate(steps, 1):
        player = scorer.state().next
        if isinstance(step, str):
            step = hand(player, step)
        elif step is None or isinstance(step, int):
            step = e.Turn(player, score=step, bust=step is None)
        scorer.apply(step, number)
    return scorer.state()


amounts = st.sampled_from([0, 1, 33, 100])
RULES = {
    MIDNIGHT: st.builds(
        MidnightRules,
        ante=amounts,
        bust_penalty=st.none() | amounts,
        condo_penalty=st.none() | amounts,
        double_on_24=st.booleans(),
        late_join=st.sampled_from(["ante", "match"]),
        cash=st.booleans(),
    ),
    FOUR21: st.builds(Four21Rules, turns=st.sampled_from([(1, 2), (2, 3)]), stake=amounts),
}


@st.composite
def games(draw, most=40):
    """(kind, rules, players, entries) of a legal game, as untidy as the rules allow."""
    kind = draw(st.sampled_from([MIDNIGHT, FOUR21]))
    rules, players, entries = draw(RULES[kind]), SAMPLES[: draw(st.integers(2, 4))], {}
    chance = draw(st.randoms(use_true_random=False))
    state = play(kind, rules, players, {}).state()
    for _ in range(draw(st.integers(5, most))):
        tried = {**entries, len(entries) + 1: _anything(kind, state, chance)}
        try:
            state, entries = play(kind, rules, players, tried).state(), tried
        except Refusal:
            continue
    return kind, rules, players, list(entries.values())


def _anything(kind, state, chance):
    anyone, due = chance.choice(SAMPLES), chance.choice(state.waiting or SAMPLES)
    order = e.Order(tuple(chance.sample(state.seated, len(state.seated))))
    moves = [e.Join(anyone), e.Join(due), e.Leave(anyone), order]
    if kind == MIDNIGHT:
        turns = [e.Turn(due, score=s, bust=s is None) for s in (None, 18, 18, 18, 20, 24)] * 2
        moves += [e.Penalty(anyone, "condo"), e.Penalty(anyone, "fine", 7), e.NewAnte(55)]
    else:
        turns = [
            hand(due, text) for text in ("421", "221", "221 called", "642", "642 first_roll")
        ] * 3
        moves += [e.NewLengths((1, 3)), e.NewLengths((2, 4))]
    endings = [e.End("refund"), e.End("split")] if len(state.laps) > 3 else []
    return chance.choice(turns + moves + endings)
