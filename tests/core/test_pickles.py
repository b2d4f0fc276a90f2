import pickle

from sorry_rules import parse_state


def test_a_position_comes_back_from_a_pickle_whole():
    state = parse_state("red=20,safe2 green=home turn=green saved=red rules=family+overshoot")
    assert pickle.loads(pickle.dumps(state)) == state
