"""A reading with no solution is looked at again: the prover says which uncertain clues to change.

A clear clue is never changed, since the player may have erred. The method is that of Mulamba,
Mandi, Canoy and Guns (2020) for Sudoku, with a greedy choice in place of their optimisation.
"""

from collections.abc import Mapping

from binairo_lab.core.clues import Clue, clues_of, contradicted, flipped, with_clues, without_clues
from binairo_lab.core.deadline import Deadline
from binairo_lab.core.grid import Grid
from binairo_lab.prover.proof import prove

_SECONDS = 3.0


def clashing_clues(position: Grid, certainty: Mapping[Clue, float]) -> list[Clue]:
    """Of these uncertain clues, the least certain ones that stand between it and a solution.

    With each of them flipped, the position has one. None is named if the other clues already have
    no solution, or if time runs out.
    """
    clues = clues_of(position)
    uncertain = sorted(certainty.keys() & clues.keys(), key=lambda at: (-certainty[at], str(at)))
    if not uncertain:
        return []
    deadline = Deadline(_SECONDS)
    kept = without_clues(position, uncertain)
    solutions = prove(kept, deadline).solutions
    if not solutions:
        return []
    clashing = []
    for clue in uncertain:
        kept = with_clues(kept, {clue: clues[clue]})
        if contradicted(kept, solutions[0]):
            proof = prove(kept, deadline)
            if proof.solutions:
                solutions = proof.solutions
            elif proof.verdict == "none":
                kept = flipped(kept, clue)
                clashing.append(clue)
            else:
                return []
    return clashing
