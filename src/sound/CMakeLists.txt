carom_layer(sound USES carom_game)
