from mastermind_client.text.words import rules_name, sentence
from mastermind_shared import Rules


def test_a_peg_at_the_start_of_a_sentence_keeps_its_case():
    assert sentence("a is not one of 1-6") == "a is not one of 1-6."
    assert sentence("a name is too long") == "A name is too long."


def test_rules_have_the_name_of_the_preset_that_they_play_as():
    assert rules_name(Rules.of(symbols="654321")) == "classic"
    assert rules_name(Rules.of(repeats=False)) == "4 of 1-6, no repeats, 12 turns"
