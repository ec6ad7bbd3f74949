import pytest

from svmgui.scene.text.words import enumerated


@pytest.mark.parametrize(("names", "text"), [("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")])
def test_only_the_last_of_several_names_follows_an_and(names, text):
    assert enumerated(list(names)) == text
