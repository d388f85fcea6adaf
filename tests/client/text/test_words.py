from mastermind_client.text.words import sentence


def test_a_peg_at_the_start_of_a_sentence_keeps_its_case():
    assert sentence("a is not one of 1-6") == "a is not one of 1-6."
    assert sentence("a name is too long") == "A name is too long."
