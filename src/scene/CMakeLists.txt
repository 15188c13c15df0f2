carom_layer(scene USES carom_base fmt::fmt)
