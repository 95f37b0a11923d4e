#include "wrangle/custom.h"

#include "align/words.h"
#include "base/file.h"
#include "wrangle/vocabulary.h"

enum { LONGEST_STAMPED = 1 << 20 };

typedef struct {
    LavArena *arena;
    LavSymbols *symbols;
    LavTexts own;   /* the relations that hints and the user's transducers give */
    LavMap arities; /* to a LavPredicateUse of each */
    LavError **err;
} Loader;

/* These describe the transducer, and are no part of the knowledge base. */
static bool is_setting(const char *name) {
    return lav_word_is_in(name, LAV_READY " program reads writes");
}

static LavStatus check_setting(const Loader *l, LavPredicateUse use) {
    if (strcmp(use.name, LAV_READY) == 0)
        return use.arity ? lav_fail(l->err, LAV_ERR_MAPPING, use.where, "Write: ready :- match(_, _, _).",
                                    "ready has no arguments")
                         : LAV_OK;
    if (use.arity == 1 && !use.is_derived && !use.is_read) return LAV_OK;
    return lav_fail(l->err, LAV_ERR_MAPPING, use.where, "Write: program(\"./check.py\"). reads(value). writes(fix).",
                    "%s is stated as a fact with one argument", use.name);
}

static LavStatus check_use(Loader *l, const LavPredicateUse *use) {
    const LavPredicateUse *first = lav_map_get(&l->arities, lav_str(use->name));
    LAV_TRY(lav_check_arity(l->arena, use->name, use->arity, use->where, l->err));
    if (first && first->arity != use->arity)
        return lav_fail(l->err, LAV_ERR_MAPPING, use->where, "Rename one of the two.",
                        "%s has another number of arguments in %s", use->name, lav_path_base(first->where.file));
    lav_map_put(l->arena, &l->arities, lav_str(use->name), use);
    return LAV_OK;
}

static LavStatus add_written(Loader *l, LavTransducer *transducer, const char *name, LavWhere where) {
    lav_texts_add_new(l->arena, &transducer->writes, name);
    if (!lav_built_in_relation(name)) lav_texts_add_new(l->arena, &l->own, name);
    return lav_check_authorship(name, false, where, l->err);
}

/* A change to a script that the command names is a change to the transducer. */
static void stamp_scripts(LavArena *arena, LavTransducer *transducer) {
    const char *folder = lav_path_folder(arena, transducer->file);
    for (const char *at = transducer->command; *(at += strspn(at, " '\""));) {
        size_t length = strcspn(at, " '\"");
        const char *path = lav_path_join(arena, folder, lav_format(arena, "%.*s", (int)length, at));
        LavStr text;
        if (path && *at != '/' && lav_is_file(path) &&
            lav_file_read_start(arena, path, LONGEST_STAMPED, &text, NULL) == LAV_OK)
            transducer->digest = lav_hash(transducer->digest, text);
        at += length;
    }
}

static LavStatus read_settings(Loader *l, LavTransducer *transducer) {
    LAV_EACH (fact, transducer->rules.facts) {
        if (!is_setting(fact.name) || !fact.arity) continue;
        const char *text = lav_symbol_text(l->symbols, fact.tuple[0]).data;
        if (strcmp(fact.name, "reads") == 0) lav_texts_add_new(l->arena, &transducer->reads, text);
        if (strcmp(fact.name, "writes") == 0) LAV_TRY(add_written(l, transducer, text, fact.where));
        if (strcmp(fact.name, "program") != 0) continue;
        if (transducer->command)
            return lav_fail(l->err, LAV_ERR_MAPPING, fact.where, "Give each a file of its own.",
                            "a transducer has one program");
        transducer->command = text;
        transducer->run = lav_run_program;
        stamp_scripts(l->arena, transducer);
    }
    return LAV_OK;
}

/* The rules of a program only say when it is ready. */
static LavStatus read_uses(Loader *l, LavTransducer *transducer) {
    LAV_EACH (use, transducer->rules.uses) {
        if (is_setting(use.name)) continue;
        bool is_given = use.is_derived || use.is_stated;
        LAV_TRY(check_use(l, &transducer->rules.uses.items[use_index]));
        if (use.is_read) lav_texts_add_new(l->arena, &transducer->reads, use.name);
        if (is_given && transducer->command) lav_texts_add_new(l->arena, &l->own, use.name);
        if (is_given && !transducer->command) LAV_TRY(add_written(l, transducer, use.name, use.where));
    }
    if (transducer->writes.count) return LAV_OK;
    return lav_fail(l->err, LAV_ERR_MAPPING, LAV_IN_FILE(transducer->file),
                    transducer->command ? "Name what the program gives, as in writes(fix)."
                                        : "Add a rule, or take the file out of this folder.",
                    "this transducer writes nothing");
}

static LavStatus load(Loader *l, const char *path, LavTransducers *out) {
    LavStr text;
    LavTransducer *transducer = LAV_NEW(l->arena, LavTransducer);
    if (!transducer) return lav_fail_nomem(l->err);
    LAV_TRY(lav_file_read(l->arena, path, &text, l->err));
    *transducer = (LavTransducer){.name = lav_path_base(path), .file = path, .digest = lav_hash(0, text)};
    LAV_TRY(lav_datalog_parse(l->symbols, text, path, &transducer->rules, l->err));
    LAV_EACH (use, transducer->rules.uses)
        if (is_setting(use.name)) LAV_TRY(check_setting(l, use));
    LAV_TRY(read_settings(l, transducer));
    LAV_PUSH(l->arena, out, transducer);
    return read_uses(l, transducer);
}

/* A misspelt relation would be empty, and so go unnoticed. */
static LavStatus check_reads(const Loader *l, const LavTransducer *transducer) {
    LAV_EACH (use, transducer->rules.uses)
        if (!is_setting(use.name)) LAV_TRY(lav_check_relation_known(l->arena, use.name, l->own, use.where, l->err));
    LAV_EACH (fact, transducer->rules.facts)
        if (strcmp(fact.name, "reads") == 0)
            LAV_TRY(lav_check_relation_known(l->arena, lav_symbol_text(l->symbols, fact.tuple[0]).data, l->own,
                                             fact.where, l->err));
    return LAV_OK;
}

static void note_hinted(Loader *l, const LavHints *hints) {
    LAV_EACH (hint, hints->all) {
        LavPredicateUse use = {.name = hint->fact.name, .arity = hint->fact.arity, .where = hint->fact.where};
        if (hint->is_forgotten || lav_built_in_relation(use.name) || lav_texts_have(l->own, lav_str(use.name)))
            continue;
        const LavPredicateUse *kept = lav_memdup(l->arena, &use, sizeof use);
        if (kept) lav_map_put(l->arena, &l->arities, lav_str(use.name), kept);
        LAV_PUSH(l->arena, &l->own, use.name);
    }
}

/* A misspelt hint would do nothing. */
static LavStatus check_hints_read(LavArena *arena, const LavHints *hints, LavTransducers transducers, LavError **err) {
    LavTexts read = {0};
    LAV_EACH (transducer, transducers)
        LAV_EACH (name, transducer->reads) lav_texts_add_new(arena, &read, name);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (hint, hints->all) {
        const char *name = hint->fact.name;
        if (hint->is_forgotten || lav_built_in_relation(name) || lav_texts_have(read, lav_str(name))) continue;
        return lav_fail(err, LAV_ERR_MAPPING, hint->fact.where, lav_advise_relation(arena, name, read),
                        "no transducer reads %s", name);
    }
    return LAV_OK;
}

LavStatus lav_custom_transducers(const LavHints *hints, const char *folder, LavTransducers *out, LavError **err) {
    LavArena *arena = hints->arena;
    Loader loader = {.arena = arena, .symbols = hints->symbols, .err = err};
    LavTexts paths = {0};
    note_hinted(&loader, hints);
    LAV_TRY(lav_list_files(arena, folder, &paths, err));
    LAV_EACH (path, paths) {
        const char *name = path + strlen(folder) + 1;
        if (lav_ends_with(name, ".dl") && !strchr(name, '/') && strcmp(name, LAV_HINTS_FILE) != 0)
            LAV_TRY(load(&loader, path, out));
    }
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (transducer, *out)
        if (transducer->file) LAV_TRY(check_reads(&loader, transducer));
    return check_hints_read(arena, hints, *out, err);
}
