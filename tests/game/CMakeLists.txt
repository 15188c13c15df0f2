carom_tests(game carom_game carom_lang carom_builtin)
