carom_layer(present USES carom_game carom_base PRIVATE fmt::fmt)
