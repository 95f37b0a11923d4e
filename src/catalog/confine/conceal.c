/* Messages and reports name locations: a file's with its variables expanded, and others with any secret in their text.
 */
#include "base/file.h"
#include "base/words.h"
#include "catalog/confine/confine.h"
#include "source/fetch/discreet.h"
#include "source/fetch/template.h"
#include "term/cursor.h"

static const char *replaced(LavArena *arena, const char *text, const char *old, const char *new) {
    /* A single word may stand for anything. */
    return old && strpbrk(old, "/ =") && strlen(old) >= 2 ? lav_replaced(arena, text, old, new) : text;
}

/* The start of a location, to the end of its last variable that is set. */
typedef struct {
    const char *path, *written; /* both NULL if there is none */
} Start;

static Start start_of(LavArena *arena, const char *location) {
    LavSettingPieces pieces;
    LavBuf path = {0}, written = {0};
    lav_pieces(arena, (LavSetting){.text = location}, &pieces, NULL);
    while (pieces.count && !(pieces.items[pieces.count - 1].variable && pieces.items[pieces.count - 1].text.length))
        pieces.count--;
    if (!pieces.count) return (Start){0};
    LAV_EACH (piece, pieces) {
        lav_buf_add(&path, piece.text);
        piece.variable ? lav_buf_printf(&written, "${%s}", piece.variable) : lav_buf_add(&written, piece.text);
    }
    while (path.length > 1 && path.data[path.length - 1] == '/') path.length--;
    Start start = {lav_buf_finish(&path, arena), lav_or_empty(lav_buf_finish(&written, arena))};
    if (start.path && lav_starts_with(start.path, LAV_SQLITE_SCHEME)) start.path += strlen(LAV_SQLITE_SCHEME);
    return start;
}

/* A path is named as it is joined, without its dots, or from the root. */
static const char *without_start(LavArena *arena, const char *root, Start start, const char *text) {
    const char *path = start.path, *tidy = NULL, *base = lav_path_base(path);
    if (*base != '.' && !strstr(text, base)) return text;
    text = replaced(arena, text, path, start.written);
    if (lav_path_resolve(arena, lav_path_folder(arena, path), &tidy, NULL) != LAV_OK) return text;
    tidy = lav_path_join(arena, tidy, lav_path_base(path));
    if (!tidy || lav_starts_with(root, tidy)) return text;
    return replaced(arena, replaced(arena, text, tidy, start.written), lav_path_relative(arena, root, tidy),
                    start.written);
}

static const char *without_arguments(LavArena *arena, const char *command, const char *text) {
    const char *shown = lav_show_setting(arena, (LavSetting){.text = command}, (LavArguments){0});
    LavStr discreet = lav_str(lav_discreet(arena, LAV_PHRASE(arena, "`%s`", command)));
    if (discreet.length < strlen("``")) return text;
    return replaced(arena, text, shown, LAV_PHRASE(arena, "%.*s", (int)discreet.length - 2, discreet.data + 1));
}

/* A page or a redirect has a URL that no wrapper spells out, so they are found by their form. */
static const char *without_keys(LavArena *arena, const char *text) {
    if (!strstr(text, "://")) return text;
    LavBuf out = {0};
    for (LavStr rest = lav_str(text); rest.length;) {
        LavStr word = lav_take_until(&rest, " \n\"\\`"), url = word;
        while (url.length && lav_ascii_is_one_of(url.data[url.length - 1], ".,:;)")) url.length--;
        if (memmem(url.data, url.length, "://", strlen("://"))) {
            lav_take(&word, url.length);
            lav_buf_puts(&out, lav_or_empty(lav_discreet(arena, lav_str_copy(arena, url).data)));
        }
        lav_buf_add(&out, word);
        lav_buf_add(&out, lav_take(&rest, rest.length > 0));
    }
    return lav_or_empty(lav_buf_finish(&out, arena));
}

/* A command, or else a start whose path is absolute. */
typedef struct {
    const char *command;
    Start start;
} Giveaway;

struct LavGiveaways {
    const char *root;
    LAV_VEC(Giveaway) all;
};

static void add_giveaway(LavArena *arena, LavGiveaways *giveaways, LavMap *known, const LavWrapper *wrapper,
                         LavLocation location) {
    Giveaway giveaway = {.command = location.is_command ? location.text : NULL};
    if (!location.is_command) {
        if (!lav_has_variable(location.text) || lav_location_scheme(arena, location) != LAV_SCHEME_FILE) return;
        giveaway.start = start_of(arena, location.text);
        if (!(giveaway.start.path = lav_path_join(arena, wrapper->folder, giveaway.start.path))) return;
    }
    const char *key = giveaway.command ? giveaway.command : giveaway.start.path;
    if (lav_map_get(known, lav_str(key))) return;
    lav_map_put(arena, known, lav_str(key), key);
    LAV_PUSH(arena, &giveaways->all, giveaway);
}

const LavGiveaways *lav_giveaways(LavArena *arena, const LavModel *model) {
    LavGiveaways giveaways = {.root = model->root};
    LavMap known = {0};
    LAV_EACH (each, model->wrappers) {
        const LavWrapper *wrapper = lav_as_written(each);
        LAV_EACH (location, wrapper->locations) add_giveaway(arena, &giveaways, &known, wrapper, location);
    }
    return lav_arena_failed(arena) ? NULL : lav_memdup(arena, &giveaways, sizeof giveaways);
}

const char *lav_conceal_giveaways(LavArena *arena, const LavGiveaways *giveaways, const char *text) {
    LAV_EACH (giveaway, giveaways->all) {
        text = giveaway.command ? without_arguments(arena, giveaway.command, text)
                                : without_start(arena, giveaways->root, giveaway.start, text);
    }
    return without_keys(arena, text);
}

const char *lav_conceal(LavArena *arena, const LavModel *model, const char *text) {
    const LavGiveaways *giveaways = lav_giveaways(arena, model);
    return giveaways ? lav_conceal_giveaways(arena, giveaways, text) : "";
}
