import pytest
from daily import ALL, Shop


@pytest.fixture(scope="session")
def fresh_shop(tmp_path_factory):
    return Shop.build(tmp_path_factory.mktemp("fresh"))


@pytest.fixture(scope="session")
def known_shop(fresh_shop, tmp_path_factory):
    shop = fresh_shop.copy(tmp_path_factory.mktemp("known") / "shop")
    assert shop.ran() == ALL
    return shop


@pytest.fixture
def shop(known_shop, tmp_path):
    """With a baseline of all its tests, which was made in another directory."""
    return known_shop.copy(tmp_path / "my shop")
