import pytest
from django.core.exceptions import ValidationError

from economy.amounts import AmountField


@pytest.mark.parametrize(
    "typed",
    ["1000", " 1000 ", "1,000", "1 000", "1\u202f000", "+1000", "１０００", "１，０００", 1000],
)
def test_every_way_of_typing_a_thousand(typed):
    assert AmountField().clean(typed) == 1000


@pytest.mark.parametrize("typed", ["1.000", "1,00", "0,500", "10.5", "1e3", "1_000", "½", "--1"])
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(ValidationError, match="whole number"):
        AmountField().clean(typed)


@pytest.mark.parametrize("typed", ["0", "-5", "−5", "1,000,000,001"])
def test_amounts_out_of_range_are_refused(typed):
    with pytest.raises(ValidationError, match="than or equal"):
        AmountField().clean(typed)
