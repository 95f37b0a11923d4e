#include "term/iri.h"

#include <limits.h>
#include <unistd.h>

#include "base/block.h"
#include "term/cursor.h"

/* Each part keeps its punctuation, so that an absent one is empty. */
typedef struct {
    LavStr scheme, authority, path, query, fragment;
} Parts;

static bool is_scheme_char(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '+' || c == '-' || c == '.';
}

static size_t scheme_length(LavStr iri) {
    LavStr name = lav_take_while(&iri, is_scheme_char);
    return name.length && lav_ascii_is_letter(name.data[0]) && lav_take_char(&iri, ':') ? name.length + 1 : 0;
}

static size_t authority_length(LavStr rest) {
    return lav_take_text(&rest, LAV_STR("//")) ? 2 + lav_take_until(&rest, "/?#").length : 0;
}

static Parts split(LavStr iri) {
    Parts parts;
    parts.scheme = lav_take(&iri, scheme_length(iri));
    parts.authority = lav_take(&iri, authority_length(iri));
    parts.path = lav_take_until(&iri, "?#");
    parts.query = lav_take_until(&iri, "#");
    parts.fragment = iri;
    return parts;
}

/* Section 5.2.4, in place on the path that starts at `root`. */
static void remove_dot_segments(LavBuf *out, size_t root) {
    if (out->length == root) return;
    if (out->data[root] == '/') root++;
    LavStr rest = {out->data + root, out->length - root};
    out->length = root;
    while (rest.length) {
        LavStr segment = lav_take_until(&rest, "/");
        size_t length = segment.length + lav_take_char(&rest, '/');
        if (lav_str_is(segment, "..")) {
            if (out->length > root) out->length--;
            while (out->length > root && out->data[out->length - 1] != '/') out->length--;
        } else if (!lav_str_is(segment, ".")) {
            memmove(out->data + out->length, segment.data, length);
            out->length += length;
        }
    }
}

static LavStr folder_of(const Parts *base) {
    LavStr folder = base->path;
    if (base->authority.length && !folder.length) return LAV_STR("/");
    while (folder.length && folder.data[folder.length - 1] != '/') folder.length--;
    return folder;
}

LavStr lav_iri_resolve(LavArena *arena, LavStr base_iri, LavStr reference_iri) {
    if (!base_iri.length || scheme_length(reference_iri)) return lav_str_copy(arena, reference_iri);
    Parts base = split(base_iri), reference = split(reference_iri);
    LavBuf out = {0};
    lav_buf_add(&out, base.scheme);
    lav_buf_add(&out, reference.authority.length ? reference.authority : base.authority);
    if (reference.authority.length || reference.path.length) {
        size_t root = out.length;
        if (!reference.authority.length && reference.path.data[0] != '/') lav_buf_add(&out, folder_of(&base));
        lav_buf_add(&out, reference.path);
        remove_dot_segments(&out, root);
        lav_buf_add(&out, reference.query);
    } else {
        lav_buf_add(&out, base.path);
        lav_buf_add(&out, reference.query.length ? reference.query : base.query);
    }
    lav_buf_add(&out, reference.fragment);
    size_t length = out.length;
    const char *text = lav_buf_finish(&out, arena);
    return (LavStr){text, text ? length : 0};
}

/* The pairs < >, \ ^ and | } differ in one bit. */
static inline LavMarks is_forbidden(LavBlock block) {
    return (block <= ' ') | (block == '"') | ((block | 2) == '>') | ((block | 2) == '^') | (block == '`') |
           (block == '{') | ((block | 1) == '}');
}

bool lav_iri_is_forbidden(char c) {
    return lav_is_marked(c, is_forbidden);
}

size_t lav_iri_allowed_span(LavStr iri) {
    return lav_unmarked_span(iri, is_forbidden);
}

bool lav_iri_has_scheme(LavStr iri) {
    return scheme_length(iri) > 0;
}

bool lav_iri_is_absolute(LavStr iri) {
    return lav_iri_allowed_span(iri) == iri.length && lav_iri_has_scheme(iri);
}

bool lav_iri_is_unreserved(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '-' || c == '.' || c == '_' || c == '~';
}

void lav_iri_encode(LavBuf *out, LavStr text) {
    static const char hex[] = "0123456789ABCDEF";
    for (;;) {
        lav_buf_add(out, lav_take_while(&text, lav_iri_is_unreserved));
        if (!text.length) return;
        unsigned char byte = (unsigned char)*lav_take(&text, 1).data;
        lav_buf_add(out, (LavStr){(char[]){'%', hex[byte >> 4], hex[byte & 15]}, 3});
    }
}

const char *lav_iri_encoded(LavArena *arena, LavStr text) {
    LavBuf encoded = {0};
    lav_iri_encode(&encoded, text);
    return lav_buf_finish(&encoded, arena);
}

static void add_path(LavBuf *url, const char *path) {
    for (; *path; path++) {
        if (*path == '/') {
            lav_buf_putc(url, '/');
        } else {
            lav_iri_encode(url, (LavStr){path, 1});
        }
    }
}

const char *lav_file_url(LavArena *arena, const char *path) {
    char folder[PATH_MAX];
    LavBuf url = {0};
    lav_buf_puts(&url, "file://");
    size_t root = url.length;
    if (*path != '/') {
        if (getcwd(folder, sizeof folder) && folder[1]) add_path(&url, folder);
        lav_buf_putc(&url, '/');
    }
    add_path(&url, path);
    if (!url.failed) remove_dot_segments(&url, root);
    return lav_buf_finish(&url, arena);
}
