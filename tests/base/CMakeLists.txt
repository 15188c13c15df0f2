carom_tests(base carom_base)
