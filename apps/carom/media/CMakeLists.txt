pkg_check_modules(audio_files REQUIRED IMPORTED_TARGET portSMF sndfile)
carom_layer(media USES carom_sound PRIVATE fmt::fmt PkgConfig::audio_files)
