import pytest
from hypothesis import given
from hypothesis import strategies as st

from citectx.text.quantities import quantities


def agree(claimed, stated):
    (first,), (second,) = quantities(claimed), quantities(stated)
    return first.agrees_with(second)


@pytest.mark.parametrize(
    ("claimed", "stated", "expected"),
    [
        ("42%", "41.7 percent", True),
        ("42%", "43.1%", False),
        ("42%", "0.42", True),
        ("42%", "42 days", False),
        ("two weeks", "14 days", True),
        ("0.5 g", "500 mg", True),
        ("5 g", "5 mg", False),
        ("1,200 mice", "1234 mice", True),
        ("10 mice", "14 mice", False),
        ("about 2 million", "2.1 × 10⁶", True),
        ("more than 40%", "47%", True),
        ("less than 40%", "47%", False),
        ("a third", "34%", True),
    ],
)
def test_rounding_and_units_are_allowed_for(claimed, stated, expected):
    assert agree(claimed, stated) == expected


def test_names_years_and_labels_are_no_quantities():
    assert quantities("IL-6 and COVID-19 in 2020, on 5 May (Table 2), type 2, H1N1, per 100,000") == []


def test_a_range_shares_its_unit():
    assert [each.dimension for each in quantities("5 to 7 days")] == ["time", "time"]


@given(st.floats(1, 999), st.integers(0, 2))
def test_a_rounded_number_agrees_with_its_source(value, digits):
    assert agree(f"{round(value, 3):.{digits}f}%", f"{value:.3f}%")
