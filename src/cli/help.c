#include "cli/help.h"

#include <string.h>

#include "cli/request.h"

enum { MARGIN = 26, LINE_WIDTH = 100 };

/* Moves to the second column, on a line that already has `used` characters. */
static void write_beside(int used, const char *text, FILE *out) {
    fprintf(out, "%*s%s\n", used < MARGIN ? MARGIN - used : 1, "", text);
}

static void write_passes(FILE *out) {
    int used = 0;
    for (size_t i = 0; lav_pass_name(i); i++) {
        if (used + (int)strlen(lav_pass_name(i)) >= LINE_WIDTH - 1) {
            fputc('\n', out);
            used = 0;
        }
        used += fprintf(out, "%*s%s%s", used ? 1 : MARGIN, "", lav_pass_name(i), lav_pass_name(i + 1) ? "," : "\n");
    }
}

static void write_option(const Option *option, FILE *out) {
    char list[128];
    int used = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");
    used += fprintf(out, "--%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
    if (option->choices) {
        write_beside(used, option_list_choices(option, list, sizeof list), out);
        used = 0;
    }
    write_beside(used, option->help, out);
    if (option == &option_without) write_passes(out);
}

static void write_options(const Command *command, FILE *out) {
    fputs("\nOptions:\n", out);
    for (Options own = command ? command->options : NULL; own && *own; own++) write_option(*own, out);
    for (Options global = OPTIONS(GLOBAL_OPTIONS); *global; global++)
        if (!command || !command_option(command, (*global)->name)) write_option(*global, out);
}

static void write_overview(FILE *out) {
    fputs("Usage: lavish [-C DIR] COMMAND [OPTION...] [OPERAND...]\n\n"
          "Queries that keep working while the sources behind them change.\n\n"
          "Commands:\n",
          out);
    for (const Command *const *command = commands; *command; command++)
        write_beside(fprintf(out, "  %s %s", (*command)->name, (*command)->operands), (*command)->summary, out);
    write_options(NULL, out);
    fputs("\nExit status: 0 done, 1 a fault in the input, the sources or a check, 2 wrong usage.\n"
          "`lavish help COMMAND` gives a command's options and an example.\n",
          out);
}

static void write_command(const Command *command, FILE *out) {
    fprintf(out, "lavish %s: %s\n\n", command->name, command->summary);
    fprintf(out, "Usage: lavish %s [OPTION...]%s%s\n", command->name, *command->operands ? " " : "", command->operands);
    if (command->actions) fputs("\nActions, each with a help of its own:\n", out);
    for (const Command *const *action = command->actions; action && *action; action++)
        write_beside(fprintf(out, " %s %s", strchr((*action)->name, ' '), (*action)->operands), (*action)->summary,
                     out);
    if (command->details) fprintf(out, "\n%s\n", command->details);
    write_options(command, out);
    fprintf(out, "\nExample:\n  %s\n", command->example);
}

void help_write(const Command *command, FILE *out) {
    if (command) {
        write_command(command, out);
    } else {
        write_overview(out);
    }
}
