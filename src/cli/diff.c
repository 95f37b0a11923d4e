#include "cli/session.h"

const Command diff_command = {.name = "diff", .operands = "", .summary = "", .example = ""};
