carom_tests(lang carom_lang carom_files)
