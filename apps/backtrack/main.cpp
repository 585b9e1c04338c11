#include "commands.hpp"

int main(int argc, char** argv) { return backtrack::cli::run_program(argc, argv, backtrack::app::built_in_program()); }
