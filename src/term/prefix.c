#include "term/prefix.h"

#include <utf8proc.h>

#include "term/cursor.h"
#include "term/numeral.h"

const LavPrefix *lav_prefix_find(const LavPrefixes *prefixes, LavStr name) {
    for (size_t i = prefixes ? prefixes->count : 0; i--;)
        if (lav_str_is(name, prefixes->items[i].name)) return &prefixes->items[i];
    return NULL;
}

const char *lav_local_name(const char *iri) {
    const char *name = iri;
    for (const char *at = iri; *at; at++)
        if (*at == '#' || *at == '/' || *at == ':') name = at + 1;
    return name;
}

/* The grammar's PN_CHARS_BASE, as far as the basic plane's letters go. */
static bool is_wide_letter(utf8proc_int32_t c) {
    utf8proc_category_t category = utf8proc_category(c);
    return c >= 0xC0 && c <= 0xD7FF && category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

/* Whether it can follow a prefix without escapes. */
static bool is_local_name(LavStr name) {
    for (size_t i = 0; i < name.length;) {
        char c = name.data[i];
        utf8proc_int32_t code;
        utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)name.data + i, (utf8proc_ssize_t)(name.length - i), &code);
        bool inner = i > 0 && (c == '-' || (c == '.' && i + 1 < name.length));
        if (size < 0 || !(lav_ascii_is_alphanumeric(c) || c == '_' || inner || is_wide_letter(code))) return false;
        i += (size_t)size;
    }
    return true;
}

/* The usable prefix that covers the most, and of those the first. `*local` is what it leaves. */
static const LavPrefix *best_prefix(const LavPrefixes *prefixes, LavStr iri, LavStr *local) {
    const LavPrefix *best = NULL;
    for (size_t i = 0; prefixes && i < prefixes->count; i++) {
        const LavPrefix *prefix = &prefixes->items[i];
        LavStr name = iri;
        if (!prefix->iri || !lav_take_text(&name, lav_str(prefix->iri)) || !is_local_name(name)) continue;
        if (best && strlen(best->iri) >= strlen(prefix->iri)) continue;
        if (lav_prefix_find(prefixes, lav_str(prefix->name)) != prefix) continue;
        best = prefix;
        *local = name;
    }
    return best;
}

static void write_iri(LavBuf *out, const LavPrefixes *prefixes, LavStr iri) {
    LavStr local = {0};
    const LavPrefix *prefix = best_prefix(prefixes, iri, &local);
    if (!prefix) {
        lav_term_write(out, lav_iri(iri));
        return;
    }
    lav_buf_puts(out, prefix->name);
    lav_buf_putc(out, ':');
    lav_buf_add(out, local);
}

const char *lav_iri_short(LavArena *arena, const LavPrefixes *prefixes, const char *iri) {
    LavBuf out = {0};
    write_iri(&out, prefixes, lav_str(iri));
    return lav_buf_finish(&out, arena);
}

/* The type that the text has when it stands without quotes. */
static LavType bare_type(LavStr text) {
    LavScaled usual;
    LavNumeral numeral;
    if (lav_scaled_read(text, &usual)) return usual.scale ? LAV_TYPE_DECIMAL : LAV_TYPE_INTEGER;
    if (lav_str_is(text, "true") || lav_str_is(text, "false")) return LAV_TYPE_BOOLEAN;
    if (!lav_numeral_read(text, &numeral) || text.data[text.length - 1] == '.') return LAV_TYPE_NONE;
    if (numeral.has_exponent) return LAV_TYPE_DOUBLE;
    return numeral.has_point ? LAV_TYPE_DECIMAL : LAV_TYPE_INTEGER;
}

void lav_term_write_short(LavBuf *out, const LavPrefixes *prefixes, LavTerm term) {
    if (term.type == LAV_TYPE_IRI) {
        write_iri(out, prefixes, term.text);
    } else if (term.type <= LAV_TYPE_LANG_STRING) {
        lav_term_write(out, term);
    } else if (lav_datatype_equal(lav_datatype_of(bare_type(term.text)), (LavDatatype){term.type, term.datatype})) {
        lav_buf_add(out, term.text);
    } else {
        lav_write_quoted(out, term.text);
        lav_buf_puts(out, "^^");
        write_iri(out, prefixes, lav_str(term.datatype));
    }
}
