"""Random play in other card engines, each through the calls that its own documentation shows.

Moves are drawn with `random.choice`, as ours are, which is quicker than the NumPy call in their examples.
"""

import warnings
from collections.abc import Callable
from random import Random

import numpy as np
import pyspiel
import rlcard
from pokerkit import Automation, FixedLimitTexasHoldem, Mode

Play = Callable[[int], int]
"""Plays so many hands, and says how many decisions they took."""

LIMIT_HOLDEM = (
    "universal_poker(betting=limit,numPlayers=2,numRounds=4,blind=20 10,raiseSize=20 20 40 40,"
    "firstPlayer=2 1 1 1,maxRaises=3 4 4 4,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1)"
)


def rlcard_step(game: str) -> Play:
    """`reset` and `step`: the quicker of RLCard's two ways."""
    env, choice = rlcard.make(game, config={"seed": 1}), Random(1).choice

    def play(hands: int) -> int:
        before = env.timestep
        for _ in range(hands):
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(choice(list(state["legal_actions"])))
            env.get_payoffs()
        return env.timestep - before

    return play


def rlcard_run(game: str) -> Play:
    """`run` with its own random agents, as in its first example and its tournaments."""
    # Importing the agents needs distutils, which from Python 3.12 comes with setuptools.
    from rlcard.agents import RandomAgent

    env = rlcard.make(game, config={"seed": 1})
    env.set_agents([RandomAgent(env.num_actions) for _ in range(env.num_players)])
    np.random.seed(1)

    def play(hands: int) -> int:
        before = env.timestep
        for _ in range(hands):
            env.run(is_training=False)
        return env.timestep - before

    return play


def pokerkit_holdem() -> Play:
    """One game makes every state, and everything but the betting is automated."""
    # In a cash game a fold may be made when checking is free, as in ours and RLCard's, but it warns.
    game = FixedLimitTexasHoldem(tuple(Automation), True, 0, (10, 20), 20, 40, mode=Mode.CASH_GAME)
    choice = Random(1).choice
    warnings.filterwarnings("ignore", module="pokerkit")

    def play(hands: int) -> int:
        decisions = 0
        for _ in range(hands):
            state = game(1000, 2)
            while state.status:
                moves = [state.fold, state.check_or_call]
                if state.can_complete_bet_or_raise_to():
                    moves.append(state.complete_bet_or_raise_to)
                choice(moves)()
                decisions += 1
        return decisions

    return play


def openspiel_holdem() -> Play:
    """Cards are equally likely, so they are drawn as moves are. It offers no fold when checking is free."""
    game, choice = pyspiel.load_game(LIMIT_HOLDEM), Random(1).choice

    def play(hands: int) -> int:
        decisions = 0
        for _ in range(hands):
            state = game.new_initial_state()
            while (player := state.current_player()) != terminal:
                state.apply_action(choice(state.legal_actions()))
                decisions += player >= 0
            state.returns()
        return decisions

    terminal = int(pyspiel.PlayerId.TERMINAL)
    return play
