"""From a replay to its review. Pure: the same replay gives the same review, however the work is spread."""

from fusefuda.library import can_review
from fusefuda.review.opening import NotReviewable, game_of
from fusefuda.review.work import Progress, begin_review, continue_review, review_replay

__all__ = [
    "NotReviewable",
    "Progress",
    "begin_review",
    "can_review",
    "continue_review",
    "game_of",
    "review_replay",
]
