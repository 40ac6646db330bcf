"""A review and the ratings of moves, as the browser shows them."""

from __future__ import annotations

import math
from functools import lru_cache

from ...solver.fair.chance import in_percent
from ...solver.losses import on_table
from ...study.review.ratings import Ratings
from ...study.review.results import Review
from ...text import Series, localize
from ...text import review as say
from .messages import blamed
from .protocol import LossData, RatingsData, ReviewData


@lru_cache(maxsize=4)
def review_data(review: Review, lang: str) -> ReviewData:
    def readout(step: int, chance: float) -> str:
        is_open = not (math.isnan(chance) or review.line.positions[step].is_won)
        estimate = [say.CHANCE_IS(share=in_percent(chance))] if is_open else []
        return Series([*estimate, say.LEGEND[review.verdict_at(step)]], separator=" · ").text(lang)

    return {
        "graph": review.to_svg(lang),
        "readouts": [readout(*each) for each in enumerate(review.chances)],
        "summary": review.summary().text(lang),
        "moments": [
            {
                "kind": each.kind,
                "step": each.step,
                "remark": each.remark.text(lang),
                "advice": each.advice.text(lang),
            }
            for each in review.moments
        ],
        "loss": _loss_data(review, lang),
        "offersPuzzle": review.puzzle is not None,
        "isSettled": review.is_settled,
        "method": review.method().text(lang),
    }


def _loss_data(review: Review, lang: str) -> LossData | None:
    step, proof = review.first_lost, review.proof
    if step is None or proof is None:
        return None
    position = review.line.positions[step]
    said = on_table(position, proof)
    return {
        "step": step,
        "reason": localize(review.why_lost(said.text), lang),
        "marks": [mark[:] for mark in blamed(position, said)],
        "offersFurthest": bool(proof.furthest),
    }


def ratings_data(ratings: Ratings, lang: str) -> RatingsData:
    return {
        "columns": [column.text(lang) for column in say.RATING_COLUMNS],
        "rows": [
            (str(each.move), each.verdict, [words.text(lang) for words in ratings.in_words(each)])
            for each in ratings.rows()
        ],
        "method": ratings.method().text(lang),
    }
