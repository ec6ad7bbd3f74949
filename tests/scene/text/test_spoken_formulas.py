import pytest

from svmgui.scene.text.spoken_formulas import spoken


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        (r"f(x) = w \cdot x + b", "f of x equals w dot x plus b"),
        (r"\tfrac12 \Vert w \Vert^2", "one half the norm of w squared"),
        (r"0 \leq \alpha_i \leq C", "0 is at most alpha sub i is at most C"),
        (r"\sum_i \xi_i^*", "the sum over i of xi sub i star"),
        (r"\sum_{i=1}^n y_i", "the sum from i equals 1 to n of y sub i"),
        (r"\min C \sum \xi_i", "the minimum of C the sum of xi sub i"),
        (r"k(x_i, x)", "k of x sub i, x"),
        (r"2 (a - 1.5)^d", "2 open bracket a minus 1.5 close bracket to the power d"),
        (r"\frac{a + b}{2} = \sqrt{3}", "the fraction a plus b, over 2, equals the square root of 3"),
        (r"\|x - z\|", "the norm of x minus z, end norm"),
        (r"\hat{\mathbf{w}} \quad \text{for all } \varepsilon", "w hat, for all epsilon"),
    ],
)
def test_a_formula_is_said_in_words(formula, words):
    assert spoken(formula) == words
