pkg_check_modules(graphics REQUIRED IMPORTED_TARGET pangocairo stb libexif libpng)
carom_layer(graphics USES carom_render PRIVATE PkgConfig::epoxy PkgConfig::graphics fmt::fmt)
