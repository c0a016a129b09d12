"""Why a run was flagged, in a sentence."""

from math import ceil

from django.utils.translation import gettext, ngettext

from coach.models import Flag
from solver.judging import Case, Sign


def describe(flag: Flag) -> str:
    sentences = [_knew_too_much(flag.case)] if flag.case else []
    if flag.ms_a_move is not None:
        too_fast = gettext("Moved a card every %(ms)d ms, which is faster than a person can.")
        sentences.append(too_fast % {"ms": flag.ms_a_move})
    return " ".join(sentences)


def _knew_too_much(case: Case) -> str:
    trials = case.trials
    figures = {"passed": trials.passed, "count": trials.count, "allowed": ceil(trials.allowed)}
    return _sentence(case.sign, trials.count) % figures


def _sentence(sign: Sign, count: int) -> str:
    match sign:
        case Sign.PAR_LINE:
            return ngettext(
                "Followed the par line at %(passed)d of %(count)d choice where honest play goes "
                "other ways; chance explains about %(allowed)d.",
                "Followed the par line at %(passed)d of %(count)d choices where honest play goes "
                "other ways; chance explains about %(allowed)d.",
                count,
            )
        case Sign.PRO_LINE:
            return ngettext(
                "Followed the pro’s line at %(passed)d of %(count)d choice where honest play goes "
                "other ways; chance explains about %(allowed)d.",
                "Followed the pro’s line at %(passed)d of %(count)d choices where honest play goes "
                "other ways; chance explains about %(allowed)d.",
                count,
            )
        case Sign.BEST_RUN:
            return ngettext(
                "Followed the leader’s run at %(passed)d of %(count)d choice where honest play "
                "goes other ways; chance explains about %(allowed)d.",
                "Followed the leader’s run at %(passed)d of %(count)d choices where honest play "
                "goes other ways; chance explains about %(allowed)d.",
                count,
            )
        case Sign.FORESIGHT:
            return ngettext(
                "Saved the strokes that take knowing the hidden cards in %(passed)d of %(count)d "
                "daily; the seen cards allow about %(allowed)d.",
                "Saved the strokes that take knowing the hidden cards in %(passed)d of %(count)d "
                "dailies; the seen cards allow about %(allowed)d.",
                count,
            )
