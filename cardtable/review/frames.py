"""A hand at each of its steps, worked out once so that stepping either way is instant."""

from copy import copy

from cardtable.engine import Hand


class Frames:
    """`frames[n]` is the hand after `n` moves. A frame is for reading: it cannot be played on."""

    def __init__(self, hand: Hand) -> None:
        self.hand, state = hand, hand.game.state(hand.setup)
        self._states = [state.copy()]
        for move in hand.moves:
            state.apply(move.action)
            self._states.append(state.copy())

    def __len__(self) -> int:
        return len(self._states)

    def __getitem__(self, step: int) -> Hand:
        whole, frame = self.hand, copy(self.hand)
        frame.state, frame.moves, frame.starts = self._states[step], whole.moves[:step], whole.starts[:step]
        frame.events = whole.events[: whole.starts[step]] if step < len(whole.starts) else whole.events
        return frame
