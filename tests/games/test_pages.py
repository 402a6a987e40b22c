import pytest

from cardtable.games import GAMES
from cardtable.paths import shipped


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_games_page_has_its_title_and_every_option(game):
    page = shipped("assets", "rules", f"{game.name}.md").read_text("utf-8")
    assert page.startswith(f"# {game.title}\n")
    assert [key for key in game.rules.model_fields if f"`{key}`" not in page] == []
