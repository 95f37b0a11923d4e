#include "source/text/charset.h"

#include <errno.h>

#include "term/cursor.h"

/* Names */

/* Whether `name`, in lower case and without punctuation, is one of the `labels`, each of which is between spaces. */
static bool is_among(const char *name, const char *labels) {
    char key[32] = " ";
    size_t length = 1;
    for (; *name && length < sizeof key - 2; name++)
        if (lav_ascii_is_alphanumeric(*name)) key[length++] = lav_ascii_lower(*name);
    key[length] = ' ';
    return strstr(labels, key) != NULL;
}

/* Programs write these whatever follows, so the bytes know better. */
static bool names_unicode(const char *name) {
    return is_among(name, " utf8 utf16 utf16le utf16be utf32 utf32le utf32be ucs2 ucs4 iso10646ucs2 unicode ");
}

static bool names_western(const char *name) {
    return is_among(name, " windows1252 cp1252 iso88591 latin1 isolatin1 usascii ascii ansi ");
}

/* As browsers do, it takes these names for the larger sets that Windows writes under them. In Shift_JIS proper, JSON's
 * backslash would be a yen sign. */
static const char *iconv_name(const char *name) {
    if (is_among(name, " shiftjis sjis xsjis ")) return "CP932";
    if (is_among(name, " euckr ksc56011987 ")) return "CP949";
    return is_among(name, " gb2312 ") ? "GBK" : name;
}

/* After a slash, iconv takes options that drop or replace what it can't read. */
static bool open_iconv(const char *name, iconv_t *out) {
    errno = EINVAL;
    if (!lav_ascii_is_alphanumeric(*name) || strchr(name, '/')) return false;
    *out = iconv_open(LAV_UTF8, iconv_name(name));
    return (intptr_t)*out != -1;
}

static void close_iconv(void *conversion) {
    iconv_close(conversion);
}

LavStatus lav_charset_open(LavArena *arena, const char *name, LavWhere where, iconv_t *out, LavError **err) {
    if (open_iconv(name, out)) return lav_arena_own(arena, *out, close_iconv) ? LAV_OK : lav_fail_nomem(err);
    if (errno == ENOMEM) return lav_fail_nomem(err);
    return lav_fail(err, LAV_ERR_UNSUPPORTED, where,
                    "Give lav:charset a name that `iconv -l` lists, such as \"windows-1251\" or \"Shift_JIS\".",
                    "the encoding \"%s\" is unknown", name);
}

static bool is_known(const char *name) {
    iconv_t conversion;
    return open_iconv(name, &conversion) && iconv_close(conversion) == 0;
}

/* UTF-16 and UTF-32 */

typedef struct {
    const char *name;
    LavStr mark;
    size_t width, lowest; /* a unit's size, and which of its bytes is ASCII's */
} WideForm;

static const WideForm wide_forms[] = {{"UTF-32LE", {"\xFF\xFE\0\0", 4}, 4, 0},
                                      {"UTF-32BE", {"\0\0\xFE\xFF", 4}, 4, 3},
                                      {"UTF-16LE", {"\xFF\xFE", 2}, 2, 0},
                                      {"UTF-16BE", {"\xFE\xFF", 2}, 2, 1}};

/* Zero if the unit is no ASCII character. */
static char ascii_of(const WideForm *form, const char *unit) {
    for (size_t i = 0; i < form->width; i++)
        if (i == form->lowest ? unit[i] & 0x80 : unit[i]) return '\0';
    return unit[form->lowest];
}

/* Data in any script has ASCII's separators and line ends. Zero if there are too few to tell them from stray zeros. */
static size_t count_ascii_bytes(const WideForm *form, LavStr start) {
    size_t count = 0, units = start.length / form->width;
    bool has_line_end = false;
    for (size_t i = 0; i < units; i++) {
        char c = ascii_of(form, start.data + i * form->width);
        count += c >= ' ' || lav_ascii_is_space(c);
        has_line_end |= c == '\n' || c == '\r';
    }
    bool is_enough = 2 * count > units || (count > 1 && (has_line_end || ascii_of(form, start.data)));
    return is_enough ? count * form->width : 0;
}

/* NULL if it is in none. */
static const WideForm *unmarked_wide_form(LavStr start) {
    enum { SAMPLE = 4096 };
    if (start.length > SAMPLE) start.length = SAMPLE;
    if (!memchr(start.data, '\0', start.length)) return NULL;
    const WideForm *best = NULL;
    size_t most = 0;
    for (const WideForm *form = wide_forms; form < wide_forms + LAV_COUNT(wide_forms); form++) {
        size_t count = count_ascii_bytes(form, start);
        if (count > most) best = form, most = count;
    }
    return best;
}

/* XML */

LavStr lav_xml_encoding(LavStr start) {
    if (!lav_take_text(&start, LAV_STR("<?xml"))) return (LavStr){0};
    for (LavStr rest = lav_take_until(&start, "?>"); lav_take_while(&rest, lav_ascii_is_space).length;) {
        LavStr name = lav_take_until(&rest, "\"'");
        if (!rest.length) break;
        const char quote[] = {lav_take(&rest, 1).data[0], '\0'};
        lav_take_until(&rest, quote);
        if (!lav_take_char(&rest, *quote)) break;
        LavStr whole = {name.data, (size_t)(rest.data - name.data)};
        if (lav_take_text(&name, LAV_STR("encoding"))) return whole;
    }
    return (LavStr){0};
}

static const char *declared_name(LavArena *arena, LavStr start) {
    LavStr part = lav_xml_encoding(start);
    lav_take_until(&part, "\"'");
    return part.length ? lav_str_copy(arena, (LavStr){part.data + 1, part.length - 2}).data : NULL;
}

/* Weighing them */

static bool is_telling(const char *name) {
    return name && !names_unicode(name) && !names_western(name);
}

static LavCharset unmarked_charset(LavArena *arena, LavStr start, const char *given, const char *served) {
    const WideForm *wide = unmarked_wide_form(start);
    if (wide && (!given || is_among(given, " utf16 utf32 "))) return (LavCharset){.name = wide->name};
    if (given) return (LavCharset){.name = is_among(given, " utf8 ") ? LAV_UTF8 : given};
    const char *declared = declared_name(arena, start);
    if (is_telling(declared)) return (LavCharset){.name = declared};
    /* ISO 2022 is all in bytes of ASCII, which would pass for UTF-8. */
    if (is_telling(served) && is_known(served))
        return (LavCharset){served, .trust = strstr(served, "2022") ? LAV_CHARSET_CERTAIN : LAV_CHARSET_CLAIMED};
    return (LavCharset){LAV_WESTERN,
                        .trust = declared && names_western(declared) ? LAV_CHARSET_CLAIMED : LAV_CHARSET_GUESSED};
}

LavCharset lav_charset_of(LavArena *arena, LavStr start, const char *given, const char *served) {
    LavStr rest = start;
    for (const WideForm *form = wide_forms; form < wide_forms + LAV_COUNT(wide_forms); form++)
        if (lav_take_text(&rest, form->mark)) return (LavCharset){form->name, .mark = form->mark.length};
    /* A program that keeps the mark as text writes it twice, and some put it before other encodings. */
    while (lav_take_text(&rest, LAV_STR(LAV_BYTE_ORDER_MARK))) continue;
    size_t mark = start.length - rest.length;
    if (!mark) return unmarked_charset(arena, start, given, served);
    return given ? (LavCharset){given, LAV_CHARSET_CLAIMED, mark} : (LavCharset){LAV_UTF8, LAV_CHARSET_CERTAIN, mark};
}
