/* Times queries within one process that has the workspace open: answer WORKSPACE. For each query file named on a line
 * of standard input, it prints the milliseconds from reading that file to the last row of CSV. */
#include <limits.h>
#include <string.h>

#include "clock.h"
#include "lavish.h"

static LavStatus answer(LavWorkspace *workspace, const char *file, FILE *out, LavError **err) {
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    LavStatus st = lav_query_open(workspace, file, NULL, &query, err);
    if (st == LAV_OK) st = lav_query_run(query, &rows, err);
    if (st == LAV_OK) st = lav_rows_write(rows, LAV_FORMAT_CSV, out, err);
    lav_rows_free(rows);
    lav_query_free(query);
    return st;
}

int main(int argc, char **argv) {
    FILE *out = argc == 2 ? fopen("/dev/null", "w") : NULL;
    if (!out) {
        fputs("usage: answer WORKSPACE\n", stderr);
        return 2;
    }
    LavError *err = NULL;
    LavWorkspace *workspace = NULL;
    LavStatus st = lav_workspace_open(argv[1], NULL, &workspace, &err);
    for (char file[PATH_MAX]; st == LAV_OK && fgets(file, sizeof file, stdin);) {
        file[strcspn(file, "\n")] = '\0';
        double start = milliseconds();
        st = answer(workspace, file, out, &err);
        if (st == LAV_OK) printf("%.4f\n", milliseconds() - start);
        fflush(stdout);
    }
    if (st != LAV_OK) fprintf(stderr, "answer: %s\n", lav_error_message(err));
    lav_error_free(err);
    lav_workspace_free(workspace);
    fclose(out);
    return st != LAV_OK;
}
