"""The acrobat, the ball game and the astronauts: their scenario files, and what those rest on.

`posts` says who performs where, `company` brings them on and plays their clips, and `ball_game`
carries out a play. The words are in `life/words/acts.py`.
"""
