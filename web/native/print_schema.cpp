// Run by Node as the site is built, for the playground's completion.

#include <cstdio>

#include "lang/json_schema.hpp"

int main() { std::puts(carom::json_schema().c_str()); }
