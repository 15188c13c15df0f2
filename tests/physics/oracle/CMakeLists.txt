carom_layer(oracle USES carom_physics PRIVATE fmt::fmt)
