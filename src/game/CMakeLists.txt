carom_layer(game USES carom_scene carom_physics PRIVATE fmt::fmt)
