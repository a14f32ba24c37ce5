"""`make bench`: one reference game on Fusefuda, boardgame.io, Colyseus and a bare relay."""
