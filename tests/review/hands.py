"""Seeded hands of every game, played by bots."""

from cardtable import Bot, new_table, play_hand
from cardtable.records import replay

SEATS = {"stud": 4, "holdem": 4, "draw": 2, "blackjack": 3, "rummy": 3}


def played(game, seed, player="caller", **rules):
    player = player if game in ("stud", "holdem", "draw") else "steady"
    table = new_table(game, [player] * SEATS[game], rules, seed)
    with Bot(player, game, isolated=False) as bot:
        return play_hand(table, [bot] * SEATS[game])


def hand_of(**record):
    result = replay(record)
    assert result.error == ""
    return result.hand


# 5 and 6 against the dealer's 6, from a new shoe of six decks.
ELEVEN = {"game": "blackjack", "seats": [{"name": "You", "player": "human"}], "deck": "5c 6h 6d Td 9s 8s"}
