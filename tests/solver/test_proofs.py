import pickle
from random import Random

import pytest

from game.errors import quote
from game.messages import Language, msg
from game.solver.budget import UNLIMITED
from game.solver.guess_sentences import round_risk
from game.solver.hints import find_hint
from game.solver.proof_data import Proof, StepKind
from game.solver.sentences import shorten_for_storage
from game.variants import VARIANTS
from tests.support.boards import play_game
from tests.support.positions import random_game


def test_a_proof_is_stored_as_cells_and_kinds():
    found = find_hint(play_game(".*..*", "reveal:0,0 reveal:2,0 flag:3,0").view(), False, UNLIMITED)
    assert found.advice.to_json() == (
        '[[["tight",[[0,1]],0,[[4,1,[1]]],[],[],[],null],'
        '["full",[[2,1]],0,[[2,1,[3]]],[[4,1,[1]]],[],[],null]],false,3,0,null]'
    )


def test_a_proof_says_the_same_once_it_is_pickled_or_shortened_and_stored():
    random, seen = Random(8), set()
    for variant in [*VARIANTS] * 60:
        game, _ = random_game(random, variant, 6, 5, random.randint(3, 9), random.randint(2, 14))
        if game.state.is_over:
            continue
        found = find_hint(game.view(), False, UNLIMITED)
        assert pickle.loads(pickle.dumps(found)) == found
        if isinstance(proof := found.advice, Proof):
            assert Proof.from_json(proof.to_json()) == proof
            assert Proof.from_json(shorten_for_storage(proof).to_json()) == proof
            seen.update(step.why for step in proof.steps)
            assert shorten_for_storage(proof) == proof
    assert seen >= {
        StepKind.ADDS_UP,
        StepKind.BOTH_ADD_UP,
        StepKind.SHARES,
        StepKind.SEARCH,
        StepKind.HAS_ITS_MINES,
    }


def test_a_long_quotation_is_cut():
    assert quote("abc", 2) == "“ab…”"


def test_a_quotation_takes_the_marks_of_the_message_that_holds_it():
    class Angled(Language):
        def gettext(self, text):
            return text.replace("“", "«").replace("”", "»")

    message = pickle.loads(pickle.dumps(msg("Not %(text)s.", text=quote("“5%s”"))))
    assert Angled().translate(message) == "Not «“5%s”»."


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "1%"), (0.29, "29%"), (0.999, "99%"), (1, "100%")]
)
def test_only_a_certainty_is_shown_as_one(chance, shown):
    assert str(round_risk(chance)) == shown
