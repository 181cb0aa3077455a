from pubgames.rules.house import Four21Rules
from pubgames.scoring.replay import Replay

from .access import ClubRequest


def card_is_hidden(request: ClubRequest, replay: Replay) -> bool:
    """Whether this is a secret card, still in play, and the reader is not a scorer."""
    rules = replay.rules
    secret = isinstance(rules, Four21Rules) and rules.secret_card and not replay.state.over
    return secret and not request.scorer
