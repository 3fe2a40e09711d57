import pytest

from tests.support.editor import Writer


@pytest.fixture
def writer(site):
    """With a titled fantasy adventure of one scene, "start"."""
    writer = Writer.at_home(site, "fantasy")
    writer.type("title", "The Well")
    writer.type("scenes/start/title", "Village")
    return writer
