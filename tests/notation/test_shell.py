"""A command that we print reaches the program unchanged, through this system's real shell."""

import pytest

from sorry_rules import parse_state
from sorry_rules.notation.shell import command_line
from tests.commands import words_in


@pytest.mark.parametrize(
    "words",
    [
        ["--position", str(parse_state("red=12,safe3 yellow=40")), "--card", "7"],
        ["ann's work", "", "\u0141ukasz"],
        ["R&D", "a|b", "<a>", "(a)", "a^b", "a;b", "*", "$HOME", "a!"],
        ["C:\\games\\", "C:\\my games\\", "a\\b c"],
        ['say "yes" & go', '"', 'a\\"b'],
        ["%PATH%"],
        ["100% sure"],
    ],
    ids=["position", "names", "operators", "backslashes", "quotes", "variable", "percent"],
)
def test_the_shell_gives_back_the_words(words):
    assert words_in(command_line(words)) == words
