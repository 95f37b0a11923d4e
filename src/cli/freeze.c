#include "cli/session.h"

const Command freeze_command = {.name = "freeze", .operands = "", .summary = "", .example = ""};
