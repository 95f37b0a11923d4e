/* Prints the first column of a query's answer.
 *
 *   cc first-column.c $(pkg-config --cflags --libs lavish) -o first-column
 *   ./first-column WORKSPACE 'Player(playerName)' */
#include <lavish.h>

static LavStatus print_column(LavRows *rows, LavError **err) {
    LavStatus st;
    for (bool found; (st = lav_rows_next(rows, &found, err)) == LAV_OK && found;) {
        size_t length;
        const char *text = lav_rows_text(rows, 0, &length);
        printf("%.*s\n", (int)length, text ? text : "");
    }
    return st;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: first-column WORKSPACE QUERY\n", stderr);
        return 2;
    }
    LavWorkspace *workspace = NULL;
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    LavError *err = NULL;
    LavStatus st = lav_workspace_open(argv[1], NULL, &workspace, &err);
    if (st == LAV_OK) st = lav_query_new(workspace, argv[2], NULL, NULL, &query, &err);
    if (st == LAV_OK) st = lav_query_run(query, &rows, &err);
    if (st == LAV_OK) st = print_column(rows, &err);
    for (const LavError *fault = err; fault; fault = lav_error_next(fault))
        fprintf(stderr, "error: %s\n", lav_error_message(fault));

    lav_error_free(err);
    lav_rows_free(rows);
    lav_query_free(query);
    lav_workspace_free(workspace);
    return st == LAV_OK ? 0 : 1;
}
