import pytest

from tests.kit.party import Party
from tests.support.parties import GAMES


@pytest.fixture(params=GAMES)
def party(request, tmp_path):
    party = Party(tmp_path, request.param)
    yield party
    party.close()
