"""How proofs, certificates and lists of solutions appear in a notebook."""

from binairo_lab.core.breaks import breaks
from binairo_lab.core.verdicts import Count
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.bundles import Bundle, boards_bundle, bundle
from binairo_lab.draw.marks import Marks
from binairo_lab.prover.certificates import Certificate
from binairo_lab.prover.counting import Solutions
from binairo_lab.prover.proof import Proof

_MOST_DRAWN = 6


@bundle.register
def _(proof: Proof) -> Bundle:
    puzzle, differing = proof.puzzle, Marks(filled=proof.differences())
    broken = [] if proof.solutions else breaks(puzzle)  # an open model may have a rule off
    boards = [board_svg(puzzle, marks=Marks(breaks=broken), numbers=True)]
    boards += [
        board_svg(solution, givens=puzzle, marks=differing, numbers=True)
        for solution in proof.solutions
    ]
    found = ["Its solution"] if proof.verdict == "unique" else ["One solution", "Another"]
    labels = ["The puzzle", *found][: len(boards)]
    return boards_bundle(
        proof, boards, proof.say(), title=f"CP-SAT: {proof.verdict}", labels=labels
    )


@bundle.register
def _(certificate: Certificate) -> Bundle:
    puzzle = certificate.puzzle
    boards = [board_svg(each, givens=puzzle) for each in (puzzle, *certificate.solutions)]
    title = f"Certificate: {certificate.verdict}"
    return boards_bundle(certificate, boards, certificate.say(), title=title)


@bundle.register
def _(solutions: Solutions) -> Bundle:
    boards = [board_svg(each, givens=solutions.puzzle) for each in solutions[:_MOST_DRAWN]]
    title = str(Count(len(solutions), solutions.complete)).capitalize()
    caption = f"The first {_MOST_DRAWN} are drawn." if len(solutions) > _MOST_DRAWN else ""
    return boards_bundle(solutions, boards or [solutions.puzzle], caption, title=title)
