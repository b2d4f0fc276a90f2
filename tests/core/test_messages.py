import pytest

from sorry_rules.core.messages import counted, excerpt, join_words, printable, quote, shorten


@pytest.mark.parametrize(
    ("made", "text"),
    [
        (lambda: shorten("abcdef", 6), "abcdef"),
        (lambda: shorten("abcdefg", 6), "abc..."),
        (lambda: shorten("x" * 61), "x" * 57 + "..."),
        (lambda: quote("a\n"), "'a\\n'"),
        (lambda: quote("abcdef", 6), "'abcdef'"),
        (lambda: quote("abcdefg", 6), "'abc...'"),
        (lambda: quote("\0" * 6, 6), "'\\x00..."),
        (lambda: quote(-(10**40) + 1), "-" + "9" * 40),
        (lambda: quote(-(10**40)), "of more than 40 digits"),
        (lambda: printable("Zo\xeb \x1b[2J"), "Zo\xeb \\x1b[2J"),
        (lambda: excerpt(ValueError("\n" * 9), 9), "\\n\\n\\n..."),
        (lambda: counted(0, "case"), "0 cases"),
        (lambda: counted(1, "case"), "1 case"),
        (lambda: counted(2300, "case"), "2,300 cases"),
        (lambda: join_words([1]), "1"),
        (lambda: join_words([1, 2, 3], "or"), "1, 2 or 3"),
    ],
)
def test_a_piece_of_a_message(made, text):
    assert made() == text
