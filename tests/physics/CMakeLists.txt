find_package(rapidcheck REQUIRED)

# What the tests measure with, and the mechanics that they check against. It runs on every tick of
# every random scene, so unlike the tests themselves it is optimised.
add_subdirectory(oracle)
carom_tests(physics carom_physics carom_oracle rapidcheck)
