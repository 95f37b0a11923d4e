#include "links/save.h"

#include <unistd.h>

#include "base/file.h"
#include "catalog/install.h"

static const char *const titles[LAV_OWN_FILES] = {
    [LAV_FILE_PROPOSED] = "Links that wait for `lavish links accept` or `reject`. Queries do not follow them.",
    [LAV_FILE_ACCEPTED] = "Instances that are the same. Queries join through these links.",
    [LAV_FILE_REJECTED] = "Instances that are not the same. These links are never proposed again.",
    [LAV_FILE_ATTRIBUTES] = "Links from wrappers' attributes to features: proposed, accepted and rejected.",
};

typedef struct {
    const char *path;
    LavStr old_text; /* none if there is no such file */
    LavLines lines;
    bool is_plain;    /* it has only the command's lines, so that editing it is sure to do what is meant */
    LavChanges added; /* by key */
    LavStr text;      /* as it is to be; none if nothing changes */
} Draft;

typedef struct {
    const LavOpenBook *open;
    LavArena *arena;
    LavMap changes;      /* by key */
    LavChanges reversed; /* as proposals, by key */
    bool overrules;      /* some decision */
    Draft drafts[LAV_OWN_FILES];
} Saving;

/* Drafting */

static LavOwnFile file_of(const LavLinkRecord *link) {
    return link->ends.attribute ? LAV_FILE_ATTRIBUTES : (LavOwnFile)lav_link_state(link);
}

static int by_key(const void *a, const void *b) {
    return lav_str_compare((*(LavChange *const *)a)->link.key, (*(LavChange *const *)b)->link.key);
}

static bool contradicts(const LavLinkRecord *link, bool says_same, bool says_different) {
    return (says_same && !link->is_accepted) || (says_different && !link->is_rejected);
}

/* Gives whether it has the line of a link that changes, whose comment is then taken along. */
static bool read_draft(Saving *s, LavOwnFile own) {
    Draft *draft = &s->drafts[own];
    bool loses_line = false;
    draft->path = s->open->own_paths[own];
    LAV_EACH (file, s->open->files)
        if (lav_same_text(file.path, draft->path)) draft->old_text = file.text;
    draft->lines = lav_str_trim(draft->old_text).length ? lav_lines_split(s->arena, draft->old_text)
                                                        : lav_lines_new(s->arena, titles[own]);
    draft->is_plain = !draft->lines.has_other_statements;
    LAV_EACH (line, draft->lines.lines) {
        if (!line.key.data) continue;
        LavChange *change = lav_map_get(&s->changes, line.key);
        if (change && !change->comment.length) change->comment = line.comment;
        loses_line |= change != NULL;
        draft->is_plain &= lav_book_link(s->open->book, line.key) != NULL;
    }
    return loses_line;
}

static void list_reversals(Saving *s, LavChanges changes) {
    LAV_EACH (change, changes) {
        const LavLinkRecord *old = lav_book_link(s->open->book, change->link.key);
        if (!old || !contradicts(&change->link, old->is_accepted, old->is_rejected)) continue;
        s->overrules = true;
        LavChange *proposal = old->ends.attribute ? NULL : lav_memdup(s->arena, change, sizeof *change);
        if (!proposal) continue;
        proposal->link.is_accepted = proposal->link.is_rejected = false;
        LAV_PUSH(s->arena, &s->reversed, proposal);
    }
}

static LavStatus draft_all(Saving *s, LavChanges changes, LavError **err) {
    bool loses_line[LAV_OWN_FILES];
    LAV_SORT(changes, by_key);
    LAV_EACH (change, changes) {
        lav_map_put(s->arena, &s->changes, change->link.key, change);
        if (!change->is_dropped) LAV_PUSH(s->arena, &s->drafts[file_of(&change->link)].added, change);
    }
    for (LavOwnFile own = 0; own < LAV_OWN_FILES; own++) loses_line[own] = read_draft(s, own);
    for (LavOwnFile own = 0; own < LAV_OWN_FILES; own++) {
        Draft *draft = &s->drafts[own];
        if (loses_line[own] || draft->added.count)
            draft->text = lav_lines_edit(s->arena, &draft->lines, &s->changes, draft->added);
    }
    list_reversals(s, changes);
    return lav_arena_status(s->arena, err);
}

/* Validating */

static LavStatus fail_by_hand(const Saving *s, const LavChange *change, LavLinkStatement statement, LavError **err) {
    LavWhere where = statement.where;
    const LavLinkRecord *old = lav_book_link(s->open->book, change->link.key);
    if (old && lav_same_text(old->where.file, where.file)) where = old->where; /* a draft's lines have moved */
    return lav_fail(err, LAV_ERR_MAPPING, lav_only_line(where),
                    "Lavish changes only the lines that it writes. Remove that statement, and run this again.",
                    "link %.*s is %s by a statement that was written by hand", LAV_SHORT_ID, change->link.id,
                    statement.says == LAV_SAYS_SAME ? "accepted" : "rejected");
}

/* That it reads as it is meant to, with the user's statements and prefixes among ours. */
static LavStatus check_text(const Saving *s, LavLinkFile file, LavChanges added, LavError **err) {
    LavLinkStatements statements = {0};
    LavMap said = {0};
    LAV_TRY(lav_links_read(s->arena, file, &statements, err));
    LAV_EACH (statement, statements) {
        const LavLinkRecord *link =
            lav_link_new(s->arena, (LavEnds){statement.left, statement.right, statement.attribute});
        const LavChange *change = link ? lav_map_get(&s->changes, link->key) : NULL;
        if (!change) continue;
        if (contradicts(&change->link, statement.says == LAV_SAYS_SAME, statement.says == LAV_SAYS_DIFFERENT))
            return fail_by_hand(s, change, statement, err);
        if (statement.says != LAV_SAYS_DESCRIBED || lav_link_state(&change->link) == LAV_LINK_PROPOSED)
            lav_map_put(s->arena, &said, link->key, change);
    }
    LAV_TRY(lav_arena_status(s->arena, err));
    LAV_EACH (change, added)
        if (!lav_map_get(&said, change->link.key))
            return lav_fail(err, LAV_ERR_MAPPING, LAV_IN_FILE(file.path),
                            "Move what was written by hand to another file in links/.",
                            "a line that is added to this file would not be read as a link");
    return LAV_OK;
}

static Draft *draft_at(Saving *s, const char *path) {
    for (LavOwnFile own = 0; own < LAV_OWN_FILES; own++)
        if (lav_same_text(s->drafts[own].path, path)) return &s->drafts[own];
    return NULL;
}

static LavStatus validate(Saving *s, LavError **err) {
    LAV_EACH (file, s->open->files) {
        const Draft *draft = draft_at(s, file.path);
        if (draft && draft->is_plain) continue;
        if (draft && draft->text.data) {
            file.text = draft->text;
            LAV_TRY(check_text(s, file, draft->added, err));
        } else if (s->overrules) {
            LAV_TRY(check_text(s, file, (LavChanges){0}, err));
        }
    }
    return LAV_OK;
}

/* The catalog */

static LavStatus stop_before_writing(void *loads, const LavModel *model, LavWrappers added, LavError **err) {
    (void)model, (void)added, (void)err;
    *(bool *)loads = true;
    return LAV_ERR_INTERRUPTED;
}

/* With `loads`, it only finds that out. The catalog's warnings were heard when it was opened. */
static LavStatus install_attributes(const Saving *s, bool *loads, LavError **err) {
    const Draft *draft = &s->drafts[LAV_FILE_ATTRIBUTES];
    LavInstall install = {.files = &draft->path, .texts = &draft->text, .count = 1, .replace = true};
    install.verify = loads ? stop_before_writing : NULL;
    install.context = loads;
    LavMonitor deaf = {.outer = s->open->book->monitor};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? lav_catalog_install(arena, s->open->book->root, &install, &deaf, &(LavInstalled){0}, err)
                         : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

LavStatus lav_book_would_load(const LavOpenBook *open, const LavLinkRecord *link, bool *loads, LavError **err) {
    Saving s = {.open = open, .arena = open->arena};
    Draft *draft = &s.drafts[LAV_FILE_ATTRIBUTES];
    LavChange accepted = {.link = *link}, *change = &accepted;
    accepted.link.is_accepted = true;
    *loads = false;
    read_draft(&s, LAV_FILE_ATTRIBUTES);
    draft->text = lav_lines_edit(s.arena, &draft->lines, &s.changes, (LavChanges){&change, 1, 1});
    LAV_TRY(lav_arena_status(s.arena, err));
    if (install_attributes(&s, loads, NULL) == LAV_ERR_NOMEM) return lav_fail_nomem(err);
    return lav_check_interrupt(open->book->monitor, err);
}

/* Writing */

typedef struct {
    const Draft *draft;
    LavStr text;
} Write;
typedef LAV_VEC(Write) Writes;

/* A decision counts for more than a proposal. So a reversed link is a proposal first, then leaves its old decision's
 * file, then enters the new one's, and last stops being a proposal. */
static Writes plan_writes(Saving *s) {
    const Draft *proposed = &s->drafts[LAV_FILE_PROPOSED], *accepted = &s->drafts[LAV_FILE_ACCEPTED],
                *rejected = &s->drafts[LAV_FILE_REJECTED];
    const Draft *order[] = {accepted->added.count ? rejected : accepted, accepted->added.count ? accepted : rejected,
                            proposed};
    Writes writes = {0};
    if (s->reversed.count) {
        LAV_PUSH(s->arena, &writes,
                 (Write){proposed, lav_lines_edit(s->arena, &proposed->lines, &(LavMap){0}, s->reversed)});
        s->drafts[LAV_FILE_PROPOSED].text = lav_lines_edit(s->arena, &proposed->lines, &s->changes, proposed->added);
    }
    for (size_t i = 0; i < LAV_COUNT(order); i++)
        if (order[i]->text.data) LAV_PUSH(s->arena, &writes, (Write){order[i], order[i]->text});
    return writes;
}

static void undo(const Draft *draft) {
    if (draft->old_text.data) {
        lav_file_replace(draft->path, draft->old_text, NULL);
    } else {
        unlink(draft->path);
    }
}

static LavStatus write_all(Saving *s, LavError **err) {
    const Draft *attributes = &s->drafts[LAV_FILE_ATTRIBUTES];
    Writes writes = plan_writes(s);
    LAV_TRY(lav_arena_status(s->arena, err));
    if (attributes->text.data) LAV_TRY(install_attributes(s, NULL, err));
    LAV_EACH (write, writes) {
        LavStatus st = lav_file_replace(write.draft->path, write.text, err);
        if (st == LAV_OK) continue;
        for (size_t done = write_index; done > 0; done--) undo(writes.items[done - 1].draft);
        if (attributes->text.data) undo(attributes);
        return st;
    }
    return LAV_OK;
}

static void note_files(const Saving *s, LavOpenBook *open) {
    for (const Draft *draft = s->drafts; draft < s->drafts + LAV_OWN_FILES; draft++) {
        if (!draft->text.data) continue;
        LAV_EACH (file, open->files)
            if (lav_same_text(file.path, draft->path)) open->files.items[file_index].text = draft->text;
        if (!draft->old_text.data)
            LAV_PUSH(s->arena, &open->files, (LavLinkFile){.path = draft->path, .text = draft->text});
    }
}

LavStatus lav_book_save(LavOpenBook *open, LavChanges changes, LavError **err) {
    Saving s = {.open = open, .arena = open->arena};
    if (!changes.count) return LAV_OK;
    LAV_TRY(draft_all(&s, changes, err));
    LAV_TRY(validate(&s, err));
    LAV_TRY(lav_check_interrupt(open->book->monitor, err));
    LAV_TRY(write_all(&s, err));
    note_files(&s, open);
    lav_book_note(open, changes);
    return LAV_OK;
}
