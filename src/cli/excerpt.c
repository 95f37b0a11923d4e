#include "cli/excerpt.h"

#include <string.h>
#include <sys/stat.h>

/* A document may be one endless line, so only this many characters are shown on each side of the column. */
enum { CONTEXT = 60 };

static bool skip_to_line(FILE *in, unsigned line) {
    int byte = getc(in);
    for (; line > 1 && byte != EOF; byte = getc(in)) line -= byte == '\n';
    return ungetc(byte, in) != EOF;
}

static bool begins_character(int byte) {
    return (byte & 0xC0) != 0x80;
}

static void write_excerpt(FILE *in, unsigned line, unsigned column, FILE *out) {
    if (!skip_to_line(in, line)) return;
    size_t first = column > CONTEXT ? column - CONTEXT : 1, last = (size_t)column + CONTEXT, at = 0;
    const char *lead = first > 1 ? "    ..." : "    ";
    fputs(lead, out);
    for (int byte; at <= last && (byte = getc(in)) != EOF && byte != '\n' && byte != '\r';) {
        at += begins_character(byte);
        if (at >= first && at <= last) fputc(is_control(byte) ? ' ' : byte, out);
    }
    fprintf(out, "%s\n%*s^\n", at > last ? "..." : "", (int)(strlen(lead) + column - first), "");
}

static void write_and_close(FILE *in, unsigned line, unsigned column, FILE *out) {
    if (!in) return;
    write_excerpt(in, line, column, out);
    fclose(in);
}

void excerpt_text(const char *text, unsigned line, unsigned column, FILE *out) {
    write_and_close(fmemopen((void *)text, strlen(text), "r"), line, column, out);
}

/* A pipe can't be read a second time. */
void excerpt_file(const char *path, unsigned line, unsigned column, FILE *out) {
    struct stat info;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode)) write_and_close(fopen(path, "r"), line, column, out);
}
