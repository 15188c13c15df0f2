carom_tests(player carom_player carom_lang carom_builtin)
