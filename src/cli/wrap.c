#include "cli/session.h"

const Command wrap_command = {.name = "wrap", .operands = "", .summary = "", .example = ""};
