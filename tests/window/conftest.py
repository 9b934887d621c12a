import pytest


@pytest.fixture
def light_drawing(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('quality = "low"\n')
