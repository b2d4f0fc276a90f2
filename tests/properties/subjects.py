"""The properties by name, for the tests that run them on whole games and on faulty engines."""

from importlib import import_module

RULE_SUBJECTS = [
    *("pawns", "distance", "start", "slides", "bumps", "special_cards", "saved_cards"),
    *("must_move", "turns", "no_move_is_missing"),
]
API_SUBJECTS = ["legality", "refusals", "symmetry", "values"]


def properties_of(subjects):
    modules = [import_module(f"tests.properties.test_{subject}") for subject in subjects]
    return {
        name.removeprefix("test_"): test
        for module in modules
        for name, test in vars(module).items()
        if hasattr(test, "check_move")
    }


RULE_PROPERTIES = properties_of(RULE_SUBJECTS)
API_PROPERTIES = properties_of(API_SUBJECTS)
