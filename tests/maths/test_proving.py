"""prove against solve and against plain searches, on grids, tori, cubes and random lines."""

from collections import Counter
from functools import cache, lru_cache
from random import Random

import pytest

import tttlib as ttt
from tttlib import Board, Rules
from tttlib.maths import prove as proving
from tttlib.maths.kernels import transpositions
from tttlib.maths.kernels.bitboards import marks_of
from tttlib.maths.kernels.potential import defending_pairs
from tttlib.maths.kernels.tactics import open_lines
from tttlib.maths.kernels.threats import win_by_threats
from tttlib.maths.prove import game_arrays

pytestmark = pytest.mark.kernels


def amounts(few, many):
    return pytest.mark.parametrize("amount", [few, pytest.param(many, marks=pytest.mark.thorough)])


@lru_cache(maxsize=1)
def lines_of(rules):
    return [frozenset(line) for line in rules.lines]


def needs(board, player):
    """The free squares of each line that `player` could still make."""
    own = {square for square, mark in enumerate(board, 1) if mark == player}
    theirs = {square for square, mark in enumerate(board, 1) if mark not in (player, ".")}
    return frozenset([line - own for line in filter(theirs.isdisjoint, lines_of(board.rules))])


def take(square, mine, theirs):
    """The two players' needs after a move."""
    return (
        frozenset([line - {square} if square in line else line for line in mine]),
        frozenset([line for line in theirs if square not in line]),
    )


def wins_at_once(lines):
    return {square for line in lines if len(line) == 1 for square in line}


def plain_winner(board):
    """Minimax, which knows only to take a win and to block a threat."""

    @cache
    def value(mine, theirs):
        if wins_at_once(mine):
            return 1
        best = -1 if mine or theirs else 0
        for square in wins_at_once(theirs) or set().union(*mine, *theirs):
            best = max(best, -value(*take(square, mine, theirs)[::-1]))
            if best == 1:
                break
        return best

    if board.is_over:
        return board.winner
    other = "O" if board.turn == "X" else "X"
    return [None, board.turn, other][value(needs(board, board.turn), needs(board, other))]


def check_proof(board, winner_of):
    proof = ttt.prove(board)
    assert proof.winner == winner_of(board), board
    if not board.is_over and proof.winner in (None, board.turn):
        assert winner_of(board.play(proof.move)) == proof.winner, board
    return proof


def quiet_game(rules, rng):
    """The positions of a game whose players block, and put off making threats or lines."""
    board = Board(rules=rules)
    mine = theirs = needs(board, "X")
    while not board.is_over:
        yield board
        urgency = dict.fromkeys(rng.sample(board.moves, len(board.moves)), 0)
        for line in mine:
            if len(line) <= 2:
                urgency |= {square: max(urgency[square], 3 - len(line)) for square in line}
        move = min(wins_at_once(theirs) or urgency, key=urgency.get)
        board, (theirs, mine) = board.play(move), take(move, mine, theirs)


def random_lines(rng):
    squares = range(1, rng.randint(6, 12) + 1)
    lengths = rng.choice([(3,), (3, 4), (2, 3, 4, 5), (4,)])
    lines = {frozenset(rng.sample(squares, rng.choice(lengths))) for _ in range(rng.randint(1, 16))}
    return Rules.from_lines(sorted(map(sorted, lines)))


def crowded_lines(rng):
    """Rules that are neither won nor drawn at a glance."""
    lines = {frozenset(rng.sample(range(1, 12), 4)) for _ in range(rng.randint(20, 40))}
    return Rules.from_lines(sorted(map(sorted, lines)))


@amounts(200, 4000)
@pytest.mark.parametrize(
    "make_rules",
    [
        *[lambda rng, rules=rules: rules for rules in (Rules(4), Rules(3, 5), Rules(2, 8, k=3))],
        *[lambda rng, rules=rules: rules for rules in (Rules.torus(4), Rules.torus(3, 5, k=3))],
        random_lines,
    ],
)
def test_prove_agrees_with_solve(make_rules, amount):
    rng, proofs = Random(amount), []
    while len(proofs) < amount:
        for board in quiet_game(make_rules(rng), rng):
            proofs.append(check_proof(board, lambda b: ttt.solve(b).winner))
    assert len({proof.winner for proof in proofs}) > 1
    assert max(proof.nodes for proof in proofs) > 1


@amounts(300, 3000)
def test_positions_that_collide_in_the_table_are_told_apart(amount, monkeypatch):
    """With one slot for each player, every position meets the one that was stored before it."""
    monkeypatch.setattr(proving, "FIRST_TABLE", 2)
    monkeypatch.setattr(transpositions, "LARGEST_TABLE", 2)
    rng, searched = Random(amount), 0
    while searched < amount:
        for board in quiet_game(crowded_lines(rng), rng):
            searched += check_proof(board, lambda b: ttt.solve(b).winner).nodes > 5


@amounts(40, 3000)
@pytest.mark.parametrize(
    ("rules", "most_usable"),
    [
        *[(Rules.cube(4), 10), (Rules.cube(3), 20), (Rules.torus(5, k=4), 10)],
        *[(Rules(8, k=5), 10), (Rules(4, 9, k=4), 10), (Rules(6, k=4), 10)],
    ],
    ids=repr,
)
def test_prove_agrees_with_plain_minimax_late_in_large_games(rules, most_usable, amount):
    rng, winners = Random(amount), Counter()
    while winners.total() < amount:
        for board in quiet_game(rules, rng):
            xs, os = needs(board, "X"), needs(board, "O")
            at_once = wins_at_once(xs if board.turn == "X" else os)
            if 0 < len(set().union(*xs, *os)) <= most_usable and not at_once:
                winners[check_proof(board, plain_winner).winner] += 1
    assert len(winners) > 1


@amounts(15, 600)
def test_prove_and_certify_are_right_when_they_try_blocks_from_the_start(amount, monkeypatch):
    monkeypatch.setattr(proving, "_BLOCKERS", ((0, 1), (0, 64)))
    monkeypatch.setattr(proving, "_LINES_PER_SLICE", 0)
    monkeypatch.setattr(proving, "_PAIRING_STEPS", 0)
    rng, blocked = Random(amount), 0
    while blocked < amount:
        for board in quiet_game(crowded_lines(rng), rng):
            proof = check_proof(board, lambda b: ttt.solve(b).winner)
            certificate = ttt.verify(ttt.certify(board))
            assert certificate.winner == proof.winner
            blocked += "\nplan " in str(certificate)


def plainly_wins_by_threats(mine, theirs, seen, only=None):
    if wins_at_once(mine):
        return True
    if len(must_block := wins_at_once(theirs)) > 1 or (mine, theirs) in seen:
        return False
    seen.add((mine, theirs))
    for square in {square for line in mine if len(line) == 2 for square in line}:
        if must_block <= {square} and square in only:
            after, against = take(square, mine, theirs)
            reply = min(wins_at_once(after))
            if plainly_wins_by_threats(*take(reply, against, after)[::-1], seen, only):
                return True
    return False


@amounts(5, 60)
@pytest.mark.parametrize("rules", [Rules.cube(4), Rules(4, 9, k=4), Rules(8, k=5)], ids=repr)
def test_a_win_by_threats_survives_any_mark_outside_its_zone(rules, amount):
    rng, (lines, through, _) = Random(amount), game_arrays(rules)
    while amount > 0:
        board = rng.choice(list(quiet_game(rules, rng))[6:30])
        player, other = ("X", "O") if board.turn == "X" else ("O", "X")
        mine, theirs = needs(board, player), needs(board, other)
        win, zone = win_by_threats(lines, through, marks_of(board, player), marks_of(board, other))
        if win:
            amount -= 1
            inside = {square for square in board.moves if zone >> (square - 1) & 1}
            for square in set(board.moves) - inside:
                assert plainly_wins_by_threats(*take(square, theirs, mine)[::-1], set(), inside)


def test_the_defending_pairs_leave_a_weight_below_one():
    rng, rules, paired = Random(0), Rules(6, k=5), 0
    for board in [board for _ in range(10) for board in quiet_game(rules, rng)]:
        lines = open_lines(game_arrays(rules)[0], marks_of(board, "X"), marks_of(board, "O"))
        if pairs := defending_pairs(lines, False):
            taken = sum(pairs)
            assert taken.bit_count() == 2 * len(pairs)
            left = [line for line in lines.tolist() if all(pair & ~line for pair in pairs)]
            assert sum(0.5 ** (line & ~taken).bit_count() for line in left) < 1
            paired += 1
    assert paired


def test_known_results_on_other_boards():
    fano = Rules.from_lines([[(i + step) % 7 + 1 for step in (0, 1, 3)] for i in range(7)])
    order_3 = Rules.from_lines([[(i + step) % 13 + 1 for step in (0, 1, 3, 9)] for i in range(13)])
    found = [ttt.prove(rules).winner for rules in (fano, order_3, Rules.torus(4), Rules.cube(3))]
    assert found == ["X", None, None, "X"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("rules", "winner"),
    [
        (Rules(7, k=5), None),
        (Rules(6, 9, k=5), None),
        (Rules(4, 8, k=4), None),
        (Rules(4, 9, k=4), "X"),
    ],
    ids=repr,
)
def test_the_hardest_published_grids(rules, winner):
    assert ttt.prove(rules, seconds=600).winner == winner


@pytest.mark.thorough
def test_qubic_is_won_against_random_blocking_and_stubborn_opponents():
    def stubborn(board):
        """Blocks, and if it can, leaves X no win by threats."""
        lines, through, _ = game_arrays(board.rules)
        after = {move: board.play(move) for move in board.moves}
        marks = {move: (marks_of(b, "X"), marks_of(b, "O")) for move, b in after.items()}
        safe = [move for move in after if not win_by_threats(lines, through, *marks[move])[0]]
        return sorted(wins_at_once(needs(board, "X"))) or safe or board.moves

    def blocker(board):
        urgent = wins_at_once(needs(board, "O")) or wins_at_once(needs(board, "X"))
        return sorted(urgent) or board.moves

    prove, rng = cache(lambda board: ttt.prove(board, seconds=600)), Random(0)
    for opponent in [lambda board: board.moves, blocker, stubborn] * 8:
        board = Board(rules=Rules.cube(4))
        while not board.is_over:
            assert prove(board).winner == "X"
            board = board.play(prove(board).move)
            if not board.is_over:
                board = board.play(rng.choice(opponent(board)))
        assert board.winner == "X"
