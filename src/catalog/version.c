/* strverscmp() orders leading zeros and "~" differently, so this follows the manual of GNU coreutils. */
#include "catalog/version.h"

#include <limits.h>

#include "base/ascii.h"

static void drop(LavStr *text, size_t count) {
    text->data += count;
    text->length -= count;
}

/* Of the next character in a run without digits: "~", then the run's end, then letters, then the rest. */
static int rank(LavStr text) {
    if (!text.length || lav_ascii_is_digit(*text.data)) return 0;
    if (*text.data == '~') return -1;
    return (unsigned char)*text.data + (lav_ascii_is_letter(*text.data) ? 0 : UCHAR_MAX + 1);
}

static LavStr take_number(LavStr *text) {
    while (text->length && *text->data == '0') drop(text, 1);
    LavStr digits = {text->data, 0};
    while (digits.length < text->length && lav_ascii_is_digit(digits.data[digits.length])) digits.length++;
    drop(text, digits.length);
    return digits;
}

static int compare_runs(LavStr a, LavStr b) {
    while (a.length || b.length) {
        for (; rank(a) || rank(b); drop(&a, 1), drop(&b, 1))
            if (rank(a) != rank(b)) return rank(a) - rank(b);
        LavStr left = take_number(&a), right = take_number(&b);
        if (left.length != right.length) return left.length < right.length ? -1 : 1;
        int order = lav_str_compare(left, right);
        if (order) return order;
    }
    return 0;
}

/* Without endings that look like a file's extensions, such as ".beta2". */
static LavStr stem(const char *version) {
    size_t length = strlen(version);
    for (size_t at = length; at-- > 1;) {
        char c = version[at], next = version[at + 1];
        if (c == '.' && (lav_ascii_is_letter(next) || next == '~')) {
            length = at;
        } else if (!lav_ascii_is_letter(c) && !lav_ascii_is_digit(c) && c != '~') {
            break;
        }
    }
    return (LavStr){version, length};
}

int lav_version_compare(const char *a, const char *b) {
    int order = compare_runs(stem(a), stem(b));
    if (!order) order = compare_runs(lav_str(a), lav_str(b));
    return order ? order : strcmp(a, b);
}
