pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
carom_layer(files USES carom_lang carom_builtin PRIVATE PkgConfig::stb)
