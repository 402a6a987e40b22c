from collections import Counter
from random import Random

import pytest

from cardtable.bots.holdem.bayes import Bayes
from cardtable.bots.holdem.posterior import posterior, sampler
from cardtable.bots.holdem.stubborn import HoldemCaller, HoldemRaiser
from cardtable.cards import DECK, parse_card, parse_cards
from cardtable.cards.equity import HOLDINGS, equity, range_of
from cardtable.engine import Setup
from cardtable.engine.seeds import shuffled
from cardtable.games.holdem import GAME
from cardtable.records.files import read_hands
from tests.games.hands import hand_of

TO_THE_RIVER = "call" + ",check" * 5


def view_of(cards, board="", actions="", stacks=(1000, 1000), **rules):
    """The view of the seat to act, which holds these cards."""
    seat = hand_of("holdem", "", actions, stacks, rules).state.to_act
    deck = [card if other == seat else "??" for card in cards.split() for other in range(len(stacks))]
    return hand_of("holdem", f"{' '.join(deck)} {board}", actions, stacks, rules).state.view(seat)


def advice(*position, bot=None, **more):
    return (bot or Bayes()).decide(view_of(*position, **more), Random(0))


def used_to(foe, names, **options):
    """A player that has met this opponent for twenty hands, under each of the names."""
    bots, rules, rng = [Bayes(), foe], GAME.make_rules(options), Random(0)
    for number in range(20):
        state = GAME.state(Setup(rules, ("Me", "Foe"), (1000, 1000), shuffled(DECK, 3, number), number % 2))
        while not state.finished:
            state.apply(bots[state.to_act].decide(state.view(state.to_act), rng).action)
        bots[0].learn(state.view(0))
    known = bots[0].memory["opponents"]
    known.update(dict.fromkeys(names, known["Foe"]))
    return bots[0]


def test_a_raise_moves_belief_toward_strong_cards():
    aces, junk = (range_of(parse_cards(cards)) for cards in ("As Ad", "7s 2d"))
    raised, called = (posterior(view_of("9c 8c", "", move))[1] for move in ("raise 20", "call"))
    assert raised @ aces > 3 * (raised @ junk)
    assert raised @ aces > 3 * (called @ aces)


def test_samples_follow_the_posterior():
    view, rng = view_of("9c 8c", "Kd 7h 2s", "raise 20,call,raise 20,raise 20"), Random(0)
    sample, king = sampler(view), parse_card("Ks")
    dealt = Counter(card for _ in range(2000) for card in sample(rng).hands[1])
    believed = posterior(view)[1] @ (king == HOLDINGS).any(axis=1)
    assert believed > 2 * 2 / 47
    assert dealt[king] / 2000 == pytest.approx(believed, abs=0.025)


@pytest.mark.parametrize(("board", "before", "within"), [("Qd 8d 3c 5h 9s", 5, 1e-6), ("Qd 8d 3c", 1, 25)])
def test_calling_an_all_in_is_worth_its_equity_against_the_posterior(board, before, within):
    view = view_of("Ah Qs", board, "call" + ",check" * before + ",raise 980", limit="none")
    share = equity(view.cards, view.board, [posterior(view)[0]], exact_up_to=2_000_000).share
    assert Bayes().decide(view, Random(0)).options["call"] == pytest.approx(2000 * share - 1000, abs=within)


def test_a_short_stack_with_the_nuts_wins_only_the_main_pot():
    actions = "call,call,check" + ",check" * 6 + ",raise 500,call"
    options = advice("As Ks", "Qs Js Ts 2d 3c", actions, (1000, 1000, 100), limit="none").options
    assert options == pytest.approx({"fold": -20, "call": 200})


def test_a_board_that_everybody_plays_is_split():
    options = advice("2c 3d", "As Ks Qs Js Ts", TO_THE_RIVER + ",raise 40").options
    assert options["call"] == pytest.approx(0)


def test_a_dead_ante_counts_in_every_value():
    options = advice("7c 2d", "", "raise 20", antes=[15], dead_antes=True).options
    assert options["fold"] == pytest.approx(-35)


@pytest.mark.parametrize("limit", ["fixed", "none"])
def test_folding_aces_and_playing_junk_first_of_six_are_clear_mistakes(limit):
    aces, junk = (advice(cards, stacks=(2000,) * 6, limit=limit) for cards in ("As Ah", "8s 3h"))
    assert aces.options["raise 20"] - aces.options["fold"] > aces.margin
    assert junk.action == "fold"
    assert junk.options["fold"] - junk.options["call"] > junk.margin


def test_checking_the_nuts_last_on_the_river_is_a_clear_mistake():
    decision = advice("As Ks", "Qs Js Ts 3h 4h", TO_THE_RIVER + ",check")
    assert decision.options["check"] == pytest.approx(20)
    assert decision.options["raise 40"] - 20 > decision.margin


def test_it_does_not_advise_a_huge_bet_for_the_blinds():
    decision = advice("As Qd", stacks=(2000,) * 6, limit="none")
    assert decision.options[decision.action] - decision.options["raise 1980"] > decision.margin


def test_a_strangers_all_in_is_believed_and_a_maniacs_is_not():
    view = view_of("Ks Td", "", "raise 980", limit="none")
    assert Bayes().decide(view, Random(0)).action == "fold"
    decision = used_to(HoldemRaiser(), view.names, limit="none").decide(view, Random(0))
    assert decision.action == "call"


def test_it_bluffs_a_stranger_but_not_somebody_who_never_folds():
    view = view_of("4c 3d", "Qs Js 7d 2h 9c", TO_THE_RIVER + ",check", limit="none")
    bluff = Bayes().decide(view, Random(0))
    assert bluff.action.kind == "raise" and "as a bluff" in bluff.reason
    decision = used_to(HoldemCaller(), view.names, limit="none").decide(view, Random(0))
    assert decision.action == "check" and "hardly ever folded" in decision.reason


def test_cards_that_a_record_does_not_show():
    assert not advice("?? ??").options
    assert advice("As Ah", "Ad ?? 7c", "call,check").options["check"] > 0


def test_real_hands_get_a_price_for_each_move(shared):
    bot, priced = Bayes(deals=200), 0
    for folder in ("famous", "handhq", "wsop", "pluribus"):
        for path in sorted((shared / "data" / "phh" / folder).glob("*.phh*"))[:4]:
            for hand in [each.hand for each in read_hands(path) if each.hand][:2]:
                for step, move in enumerate(hand.moves):
                    view = hand.at(step).state.view(move.seat)
                    options = bot.decide(view, Random(0)).options
                    assert set(view.legal) <= set(options) or min(view.cards) < 0
                    priced += bool(options)
                bot.learn(hand.state.view(0))
    assert priced > 30
