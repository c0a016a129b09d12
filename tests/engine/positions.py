from engine import DECK, KlondikePosition, KlondikeRules, Run


def klondike(*piles, stock="", waste="", home=(0, 0, 0, 0), draw=1, passes=None, score=0):
    """A pile is written "KS 9D | 8C 7H", with its face-down cards before the bar."""
    rules = KlondikeRules(draw, passes)
    parts = [pile.rpartition("|") for pile in (*piles, *[""] * (7 - len(piles)))]
    return KlondikePosition(
        rules,
        piles=tuple((*down.split(), *up.split()) for down, _, up in parts),
        hidden=tuple(len(down.split()) for down, _, _ in parts),
        stock=tuple(stock.split()),
        waste=tuple(waste.split()),
        foundations=home,
        turns_left=rules.start(DECK).turns_left,
        score=score,
    )


def after(position, line):
    return position.play_line(position.rules.parse_line(line))


def run_from(position):
    class Rigged:
        def start(self, deal):
            return position

    run = Run(Rigged(), ())
    run.rules = position.rules
    return run


def play(run, line, auto=False):
    for move in run.rules.parse_line(line):
        run.play(move, auto=auto)
