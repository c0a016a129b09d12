"""Checking a day's file with the rules engine alone."""

from collections import Counter
from collections.abc import Iterator

from coach.audit.dayfile import DayFile, Digest, RankedRun, deal_hash
from engine import (
    RULE_SETS,
    Attempt,
    Cards,
    IllegalError,
    MalformedError,
    Outcome,
    Rules,
    Status,
    parse_deal,
    ranking,
)


def faults(
    day: DayFile, published_hash: str | None = None, published_digest: str | None = None
) -> Iterator[str]:
    """Everything that is wrong with the file, a sentence each."""
    yield from _digest_faults(day, published_digest)
    found = deal_hash(day.salt, day.day, day.rules, day.deal)
    if found != day.hash:
        yield f"The deal was changed: with its salt, date and rules it hashes to {found}."
    elif published_hash and found != published_hash.lower():
        yield f"The deal was changed: it hashes to {found}, and not to the published hash."
    if day.rules not in RULE_SETS:
        yield f"There is no rule set {day.rules[:40]!r}."
        return
    rules = RULE_SETS[day.rules]
    try:
        deal, par_line = parse_deal(day.deal), rules.parse_line(day.par_line)
    except MalformedError as error:
        yield f"The deal or its par line cannot be read. {error}"
        return
    if day.par is not None and not (
        len(par_line) == day.par and rules.start(deal).is_won_by(par_line)
    ):
        yield f"The par line is not a win in {day.par} moves."
    yield from _board_faults(day, rules, deal)


def _digest_faults(day: DayFile, published: str | None) -> Iterator[str]:
    found = str(Digest(day))
    if day.digest is not None and found != day.digest:
        yield f"The file was changed after it was made: its contents have the digest {found}."
    elif published is not None and found != published.lower():
        yield (
            f"This is not the published file: its digest is {found}. Either it was changed, or "
            "the board has been since, as by a ban or a new name. Download it again and compare."
        )


def _board_faults(day: DayFile, rules: Rules, deal: Cards) -> Iterator[str]:
    for player, runs in Counter(run.player for run in day.runs).items():
        if runs > 1:
            yield f"{player!r} has {runs} runs, where one is allowed."
    keys = []
    for run in day.runs:
        outcome = Outcome(*(getattr(run, name) for name in Outcome._fields))
        try:
            outcome = _replay(run, rules, deal)
        except IllegalError as error:
            yield f"{run.player!r}: {error}"
        else:
            yield from _figure_faults(run, outcome, day.par)
        keys.append(ranking.standard_key(outcome))
    rank_of = dict(zip(sorted(keys), ranking.ranks(sorted(keys)), strict=True))
    for run, key in zip(day.runs, keys, strict=True):
        if run.rank != rank_of[key]:
            yield f"{run.player!r}: rank {run.rank} does not follow. The run ranks {rank_of[key]}."


def _replay(run: RankedRun, rules: Rules, deal: Cards) -> Outcome:
    attempt = Attempt(rules, deal)
    for number, logged in enumerate(run.log, 1):
        try:
            attempt.apply(logged.entry)
        except (IllegalError, MalformedError) as error:
            move = logged.command[:20]
            raise IllegalError(f"illegal move {move!r} at command {number}. {error}") from None
    if attempt.status is Status.PLAYING:
        raise IllegalError("the run is neither won nor resigned.")
    attempt.run.hints = run.hints
    return attempt.outcome()


def _figure_faults(run: RankedRun, outcome: Outcome, par: int | None) -> Iterator[str]:
    for name, value in {**outcome._asdict(), "points": ranking.points(outcome, par)}.items():
        if (given := getattr(run, name)) != value:
            yield f"{run.player!r}: {name} is given as {given}, but the replay makes it {value}."
