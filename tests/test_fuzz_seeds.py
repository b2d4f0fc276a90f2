import pytest

from sorry_rules import SorryError
from tools.fuzz.parsers import answer, output, request, rows
from tools.fuzz.seeds import SEEDS


@pytest.mark.parametrize("parse", SEEDS, ids=lambda parse: parse.__name__)
def test_the_fuzzers_seeds_are_valid_and_rubbish_is_not(parse):
    for seed in SEEDS[parse]:
        parse(seed)
    if parse not in (answer, output, request, rows):  # which answer bad input, and do not raise
        with pytest.raises(SorryError):
            parse(b"\xff{")
