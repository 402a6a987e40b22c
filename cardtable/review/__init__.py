"""Judging decisions against an adviser, and taking a recorded hand somewhere new."""

from cardtable.review.adviser import COACH, Adviser
from cardtable.review.grading import Grade, Verdict, judge
from cardtable.review.wording import Wording

__all__ = ["COACH", "Adviser", "Grade", "Verdict", "Wording", "judge"]
