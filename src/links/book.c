#include "links/book.h"

#include "base/file.h"

static const char *const own_names[LAV_OWN_FILES] = {LAV_PROPOSED_LINKS, LAV_LINKS_FOLDER "/accepted.ttl",
                                                     LAV_LINKS_FOLDER "/rejected.ttl", LAV_ATTRIBUTE_LINKS};

/* Whatever their order. */
static uint64_t stamp_of(const LavOpenBook *open) {
    uint64_t stamp = 0;
    LAV_EACH (file, open->files) stamp += lav_hash(lav_hash(0, lav_str(file.path)), file.text);
    return stamp;
}

void lav_book_free(LavBook *book) {
    lav_arena_free(book->arena);
    *book = (LavBook){.root = book->root, .monitor = book->monitor};
}

/* NULL if there is no memory. */
static LavLinkRecord *find_or_add(LavBook *book, LavEnds ends) {
    LavLinkRecord *link = lav_link_new(book->arena, ends), *known = link ? lav_book_link(book, link->key) : NULL;
    if (!link || known) return known;
    lav_map_put(book->arena, &book->by_key, link->key, link);
    LAV_PUSH(book->arena, &book->links, link);
    return link;
}

static LavStatus take_statement(LavBook *book, const char *path, bool is_by_hand, LavLinkStatement statement,
                                LavError **err) {
    if (statement.score < 0 || statement.score > 1)
        return lav_fail(err, LAV_ERR_MAPPING, statement.where, "Write one such as 0.97.", "lav:score is from 0 to 1");
    LavLinkRecord *link = find_or_add(book, (LavEnds){statement.left, statement.right, statement.attribute});
    if (!link) return lav_fail_nomem(err);
    if (statement.says != LAV_SAYS_DESCRIBED) {
        *(statement.says == LAV_SAYS_SAME ? &link->is_accepted : &link->is_rejected) = true;
        link->where = (LavWhere){path, statement.where.line, 0};
    }
    link->is_by_hand |= is_by_hand;
    if (isnan(link->score)) link->score = statement.score;
    if (!link->evidence) link->evidence = lav_strdup(book->arena, statement.evidence);
    return LAV_OK;
}

static LavStatus parse_file(const LavOpenBook *open, LavLinkFile file, LavError **err) {
    LavBook *book = open->book;
    bool is_by_hand = true;
    for (LavOwnFile own = 0; own < LAV_OWN_FILES; own++) is_by_hand &= !lav_same_text(file.path, open->own_paths[own]);
    LavArena *arena = lav_arena_new();
    LavLinkStatements statements = {0};
    LavStatus st = arena ? lav_links_read(arena, file, &statements, err) : lav_fail_nomem(err);
    const char *path = lav_strdup(book->arena, file.path);
    for (size_t i = 0; st == LAV_OK && i < statements.count; i++)
        st = take_statement(book, path, is_by_hand, statements.items[i], err);
    lav_arena_free(arena);
    return st == LAV_OK ? lav_arena_status(book->arena, err) : st;
}

static LavStatus parse_files(const LavOpenBook *open, LavError **err) {
    if (!(open->book->arena = lav_arena_new())) return lav_fail_nomem(err);
    LAV_EACH (file, open->files) LAV_TRY(parse_file(open, file, err));
    return LAV_OK;
}

static LavStatus read_files(LavOpenBook *open, LavLockKind lock, LavError **err) {
    LavTexts paths = {0};
    if (lock == LAV_LOCK_EXCLUSIVE) LAV_TRY(lav_make_folders(open->folder, err));
    if (!lav_is_folder(open->folder)) return LAV_OK;
    LAV_TRY(lav_lock_folder(open->arena, open->folder, lock, open->book->monitor, err));
    LAV_TRY(lav_link_files(open->arena, open->book->root, &paths, err));
    LAV_EACH (path, paths) {
        LavLinkFile file = {.path = path, .monitor = open->book->monitor};
        LAV_TRY(lav_file_read(open->arena, path, &file.text, err));
        LAV_PUSH(open->arena, &open->files, file);
    }
    return lav_arena_status(open->arena, err);
}

LavStatus lav_book_open(LavArena *arena, LavBook *book, LavLockKind lock, LavOpenBook *out, LavError **err) {
    *out = (LavOpenBook){.book = book, .arena = arena, .folder = lav_path_join(arena, book->root, LAV_LINKS_FOLDER)};
    for (LavOwnFile own = 0; own < LAV_OWN_FILES; own++)
        out->own_paths[own] = lav_path_join(arena, book->root, own_names[own]);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(read_files(out, lock, err));
    uint64_t stamp = stamp_of(out);
    if (book->is_current && book->stamp == stamp) return LAV_OK;
    lav_book_free(book);
    LAV_TRY(parse_files(out, err));
    book->stamp = stamp;
    book->is_current = true;
    return LAV_OK;
}

LavStatus lav_book_read(LavBook *book, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? lav_book_open(arena, book, LAV_LOCK_SHARED, &(LavOpenBook){0}, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

void lav_book_note(LavOpenBook *open, LavChanges changes) {
    LavBook *book = open->book;
    book->is_current = false;
    LAV_EACH (change, changes) {
        LavLinkRecord *link = lav_book_link(book, change->link.key);
        if (!link || lav_link_state(&change->link) == lav_link_state(link)) return; /* more than its state is new */
        link->is_accepted = change->link.is_accepted;
        link->is_rejected = change->link.is_rejected;
    }
    book->stamp = stamp_of(open);
    book->is_current = true;
}
