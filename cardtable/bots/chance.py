"""The player that needs no knowledge of any game."""

from random import Random

from cardtable.engine import Action, Decision, Player, View


def random_action(legal: tuple[Action, ...], rng: Random) -> Action:
    """A kind of action chosen uniformly, then one action of that kind, at any size that it allows."""
    kind = rng.choice(list(dict.fromkeys([action.kind for action in legal])))
    action = rng.choice([action for action in legal if action.kind == kind])
    return action.sized(rng.choice(action.sizes)) if len(action.sizes) > 1 else action


class RandomPlayer(Player):
    """Chooses uniformly among the legal kinds of action."""

    def decide(self, view: View, rng: Random) -> Decision:
        return Decision(random_action(view.legal, rng), "I chose at random.")
