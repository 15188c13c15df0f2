carom_layer(sound USES carom_game PRIVATE carom_base)
