#include "cli/excerpt.h"

#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

/* A document may be one endless line, so only this many characters are shown on each side of the column. */
enum { CONTEXT = 60 };
enum { LONGEST_CHARACTER = 4, REPLACEMENT = 0xFFFD };

static int peek(FILE *in) {
    return ungetc(getc(in), in);
}

static void skip_byte_order_mark(FILE *in) {
    char start[3];
    if (fread(start, 1, sizeof start, in) < sizeof start || memcmp(start, "\xEF\xBB\xBF", sizeof start) != 0)
        fseek(in, 0, SEEK_SET);
}

static bool skip_to_line(FILE *in, unsigned line) {
    skip_byte_order_mark(in);
    for (int byte; line > 1 && (byte = getc(in)) != EOF;) line -= byte == '\n' || (byte == '\r' && peek(in) != '\n');
    return peek(in) != EOF;
}

/* EOF at the end of the line. */
static utf8proc_int32_t read_character(FILE *in) {
    int first = getc(in);
    if (first == EOF || first == '\n' || first == '\r') return EOF;
    utf8proc_uint8_t bytes[LONGEST_CHARACTER] = {(utf8proc_uint8_t)first};
    utf8proc_ssize_t size = 1;
    while (first >= 0xC0 && size < LONGEST_CHARACTER && (peek(in) & 0xC0) == 0x80)
        bytes[size++] = (utf8proc_uint8_t)getc(in);
    utf8proc_int32_t c;
    return utf8proc_iterate(bytes, size, &c) > 0 ? c : REPLACEMENT;
}

/* Returns the cells that it takes. What would steer the terminal, as a tab or a change of direction does, is a space.
 */
static int write_character(utf8proc_int32_t c, FILE *out) {
    utf8proc_category_t category = utf8proc_category(c);
    if (category >= UTF8PROC_CATEGORY_ZL && category <= UTF8PROC_CATEGORY_CF) c = ' ';
    utf8proc_uint8_t bytes[LONGEST_CHARACTER];
    fwrite(bytes, 1, (size_t)utf8proc_encode_char(c, bytes), out);
    return utf8proc_charwidth(c);
}

static void write_excerpt(FILE *in, unsigned line, unsigned column, FILE *out) {
    if (!skip_to_line(in, line)) return;
    size_t first = column > CONTEXT ? column - CONTEXT : 1, last = (size_t)column + CONTEXT, at = 0;
    int indent = fprintf(out, "    %s", first > 1 ? "..." : "");
    for (utf8proc_int32_t c; (c = read_character(in)) != EOF && ++at <= last;) {
        int width = at >= first ? write_character(c, out) : 0;
        if (at < column) indent += width;
    }
    fprintf(out, "%s\n%*s^\n", at > last ? "..." : "", indent, "");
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
