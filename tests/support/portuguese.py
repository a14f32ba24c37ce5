"""A small third language, for the clients and for the shell game."""

CLIENTS = """
"language.name" = "Português"
"language.between_items" = " · "
"web.settings" = "Definições"
"cli.home.quit" = "Sair"
"notice.push.with" = "{game}, com {others}"
"""
GAME = '"game.name" = "Jogo dos copos"\n'


def write_portuguese(folder):
    """Gives the environment that puts it to use."""
    (folder / "pt.toml").write_text(CLIENTS, "utf-8")
    (folder / "shell-game.pt.toml").write_text(GAME, "utf-8")
    return {"FUSEFUDA_TRANSLATIONS": str(folder)}
