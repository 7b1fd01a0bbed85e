from byhand.formats.pages.tokens import parse


def test_a_lettered_list_loses_its_bullets_and_a_plain_one_keeps_them():
    types = [token.type for token in parse("- **A.** one\n- **B.** two\n\nText\n\n- three")]
    assert (types.count("paragraph_open"), types.count("list_item_open")) == (4, 1)
