#include "wrangle/network.h"

#include <inttypes.h>

#include "base/words.h"

/* A state has a part for each transducer, and these two, whose names none can have. The second has
 * seen(Transducer, Relation, Digest) and ready(Transducer). */
#define GIVEN "/given"
#define MEMORY "/memory"
#define DEFINITION "its definition"

enum { MOST_RUNS = 25 };

typedef struct {
    const LavTransducer *transducer;
    LavKnowledge output;
    LavSymbol *seen; /* the digest of each relation that it reads and then of itself, when it last ran; or NULL */
    bool is_ready;
    bool *feeds; /* for each other: whether it reads what this writes, directly or not */
    unsigned runs;
} Member;

typedef struct {
    const LavNetwork *network;
    LavArena *arena;
    LAV_VEC(Member *) members;
    LAV_VEC(uint64_t) visited; /* a digest of all that was known before each step, and of who took it */
    LavError **err;
} Run;

static const LavKnowledge *part_named(LavKnowledgeList state, const char *name) {
    static const LavKnowledge nothing;
    LAV_EACH (part, state)
        if (strcmp(part.name, name) == 0) return &state.items[part_index].knowledge;
    return &nothing;
}

static LavSymbol symbol_of(const Run *r, const char *text) {
    return lav_symbol(r->network->symbols, lav_str(text));
}

/* Who has changed */

static const char *input_name(const Member *member, size_t input) {
    LavTexts reads = member->transducer->reads;
    return input < reads.count ? reads.items[input] : DEFINITION;
}

static size_t input_count(const Member *member) {
    return member->transducer->reads.count + 1;
}

static LavSymbol input_digest(const Run *r, const Member *member, size_t input) {
    const char *name = input_name(member, input);
    uint64_t digest = input == member->transducer->reads.count ? member->transducer->digest : 0;
    digest += lav_known(&r->network->given, name)->digest;
    LAV_EACH (other, r->members)
        if (other != member) digest += lav_known(&other->output, name)->digest;
    char text[sizeof digest * 2 + 1];
    snprintf(text, sizeof text, "%" PRIx64, digest);
    return symbol_of(r, text);
}

static bool is_stale(const Run *r, const Member *member) {
    for (size_t i = 0; member->seen && i < input_count(member); i++)
        if (member->seen[i] != input_digest(r, member, i)) return true;
    return !member->seen;
}

static const char *why_stale(const Run *r, const Member *member) {
    LavTexts changed = {0};
    if (!member->seen) return "it starts anew";
    for (size_t i = 0; i < input_count(member); i++)
        if (member->seen[i] != input_digest(r, member, i)) LAV_PUSH(r->arena, &changed, input_name(member, i));
    return LAV_PHRASE(r->arena, "%s changed", lav_or_empty(lav_some_of(r->arena, changed)));
}

/* The policy */

static bool feeds_directly(const LavTransducer *from, const LavTransducer *to) {
    LAV_EACH (name, from->writes)
        if (from != to && lav_texts_have(to->reads, lav_str(name))) return true;
    return false;
}

static void find_feeding(const Run *r) {
    LAV_EACH (from, r->members)
        LAV_EACH (to, r->members) from->feeds[to_index] = feeds_directly(from->transducer, to->transducer);
    LAV_EACH (via, r->members)
        LAV_EACH (from, r->members)
            for (size_t to = 0; from->feeds[via_index] && to < r->members.count; to++)
                from->feeds[to] |= via->feeds[to];
}

static Member *next_to_run(const Run *r, bool *stale) {
    LAV_EACH (member, r->members) stale[member_index] = is_stale(r, member);
    LAV_EACH (member, r->members) {
        bool must_wait = !stale[member_index];
        LAV_EACH (other, r->members)
            must_wait |= stale[other_index] && other->feeds[member_index] && !member->feeds[other_index];
        if (!must_wait) return member;
    }
    return NULL;
}

/* What a transducer on a cycle wrote may be all that makes it write that again. So after any change it starts anew. */
static void restart_cycles(const Run *r) {
    bool has_news = false;
    LAV_EACH (member, r->members) has_news |= is_stale(r, member);
    LAV_EACH (member, r->members) {
        if (!has_news || !member->transducer->file || !member->feeds[member_index]) continue;
        member->output = lav_knowledge(r->network->symbols);
        member->seen = NULL;
    }
}

/* Where all is as it was before an earlier step of the same transducer, the same steps would follow for ever. */
static bool goes_round(Run *r, const Member *next) {
    uint64_t digest = lav_hash(0, lav_str(next->transducer->name));
    LAV_EACH (member, r->members) {
        LAV_EACH (name, member->transducer->writes)
            digest = lav_hash_number(digest, lav_known(&member->output, name)->digest);
        for (size_t i = 0; member->seen && i < input_count(member); i++)
            digest = lav_hash_number(digest, member->seen[i]);
    }
    LAV_EACH (earlier, r->visited)
        if (earlier == digest) return true;
    LAV_PUSH(r->arena, &r->visited, digest);
    return next->runs == MOST_RUNS;
}

/* The built-in transducers have no cycle among themselves, so one of the user's is on it. */
static LavStatus fail_unsettled(const Run *r, const Member *next) {
    LavTexts names = {0};
    const LavTransducer *blamed = next->transducer;
    LAV_EACH (member, r->members) {
        if (!member->transducer->file || !member->feeds[member_index] || member->runs < 2) continue;
        if (!names.count) blamed = member->transducer;
        LAV_PUSH(r->arena, &names, member->transducer->name);
    }
    lav_trace_failure(r->network->trace, blamed->name, "what it reads keeps changing", "it never settles");
    return lav_fail(r->err, LAV_ERR_MAPPING, LAV_IN_FILE(blamed->file),
                    "What it writes changes what it reads. Read an earlier relation, such as value and not clean. The "
                    "last good result stays.",
                    "the transducer%s %s never settle%s", names.count > 1 ? "s" : "",
                    names.count ? lav_or_empty(lav_joined(r->arena, names)) : blamed->name, names.count > 1 ? "" : "s");
}

/* One step */

static LavStatus gather(const Run *r, const Member *member, LavKnowledge *in) {
    LAV_EACH (name, member->transducer->reads) {
        const LavTuples *given = lav_known(&r->network->given, name);
        if (given->count) lav_knowledge_include(in, given);
        LAV_EACH (other, r->members) {
            const LavTuples *written = lav_known(&other->output, name), *earlier = lav_known(in, name);
            if (other == member || !written->count) continue;
            size_t arity = earlier->count ? earlier->arity : written->arity;
            LAV_EACH (use, member->transducer->rules.uses)
                if (strcmp(use.name, name) == 0) arity = use.arity;
            if (arity != written->arity)
                return lav_fail(r->err, LAV_ERR_MAPPING, LAV_IN_FILE(other->transducer->file), "Rename one of the two.",
                                "it gives %s %zu arguments, where others have %zu", name, written->arity, arity);
            lav_knowledge_include(in, written);
        }
    }
    return lav_arena_status(r->arena, r->err);
}

static bool says_ready(const LavTransducer *transducer, const LavKnowledge *derived) {
    LAV_EACH (use, transducer->rules.uses)
        if (strcmp(use.name, LAV_READY) == 0) return lav_known(derived, LAV_READY)->count > 0;
    return true;
}

static LavStatus fire(const LavFiring *f, bool *is_ready) {
    const LavTransducer *transducer = f->transducer;
    LavKnowledge derived = lav_knowledge(f->in->symbols);
    lav_progress(f->around->monitor, transducer->name, 0, 0);
    LAV_TRY(lav_datalog_run(&transducer->rules, f->in, f->around->monitor, &derived, f->err));
    if (!(*is_ready = says_ready(transducer, &derived))) return LAV_OK;
    if (transducer->run) LAV_TRY(transducer->run(f));
    LAV_EACH (name, transducer->writes)
        if (!transducer->run && lav_known(&derived, name)->count)
            lav_knowledge_include(f->out, lav_known(&derived, name));
    return lav_firing_status(f);
}

static LavStatus fail_step(const Run *r, const LavTransducer *transducer, const char *why, LavError *fault) {
    LavStatus st = lav_error_status(fault);
    lav_trace_failure(r->network->trace, transducer->name, why, lav_error_message(fault));
    lav_error_append(r->err, fault);
    if (st == LAV_ERR_NOMEM || st == LAV_ERR_INTERRUPTED) return st;
    return lav_fail(r->err, st, LAV_NOWHERE, "Nothing was changed: the last good result stays.",
                    "the transducer %s failed", transducer->name);
}

static LavStatus take_step(const Run *r, Member *member) {
    const LavNetwork *network = r->network;
    LavKnowledge in = lav_knowledge(network->symbols), out = lav_knowledge(network->symbols);
    LavError *fault = NULL;
    const char *why = why_stale(r, member);
    LAV_TRY(gather(r, member, &in));
    LavFiring firing = {lav_arena_new(), member->transducer, &in, &out, network->around, &fault};
    LavStatus st = firing.arena ? lav_arena_outcome(firing.arena, fire(&firing, &member->is_ready), &fault)
                                : lav_fail_nomem(&fault);
    if (st == LAV_OK) lav_trace_step(network->trace, &firing, why, member->is_ready, &member->output);
    lav_arena_free(firing.arena);
    if (st != LAV_OK) return fail_step(r, member->transducer, why, fault);
    member->output = out;
    member->runs++;
    member->seen = LAV_NEW_ARRAY(r->arena, LavSymbol, input_count(member));
    for (size_t i = 0; member->seen && i < input_count(member); i++) member->seen[i] = input_digest(r, member, i);
    return lav_arena_status(r->arena, r->err);
}

/* States */

static void recall(Run *r, const LavTransducer *transducer, LavKnowledgeList state) {
    const LavKnowledge *memory = part_named(state, MEMORY);
    const LavTuples *seen = lav_known(memory, "seen");
    LavSymbol name = symbol_of(r, transducer->name);
    Member *member = LAV_NEW(r->arena, Member);
    if (!member) return;
    *member = (Member){.transducer = transducer,
                       .output = *part_named(state, transducer->name),
                       .is_ready = LAV_RECALL(lav_known(memory, LAV_READY), name) != NULL,
                       .feeds = LAV_NEW_ARRAY(r->arena, bool, r->network->transducers.count)};
    if (LAV_RECALL(seen, name)) member->seen = LAV_NEW_ARRAY(r->arena, LavSymbol, input_count(member));
    for (size_t i = 0; member->seen && i < input_count(member); i++) {
        const LavSymbol *tuple = LAV_RECALL(seen, name, symbol_of(r, input_name(member, i)));
        member->seen[i] = tuple ? tuple[2] : LAV_EMPTY_SYMBOL;
    }
    /* A transducer that has been rewritten may no longer write what it did. */
    if (member->seen && member->seen[transducer->reads.count] != input_digest(r, member, transducer->reads.count))
        member->output = lav_knowledge(r->network->symbols);
    LAV_PUSH(r->arena, &r->members, member);
}

static LavKnowledgeList state_of(const Run *r) {
    LavKnowledgeList state = {0};
    LavKnowledge memory = lav_knowledge(r->network->symbols);
    LAV_PUSH(r->arena, &state, (LavNamedKnowledge){GIVEN, r->network->given});
    LAV_EACH (member, r->members) {
        LavSymbol name = symbol_of(r, member->transducer->name);
        for (size_t i = 0; i < input_count(member); i++)
            LAV_TELL(&memory, "seen", name, symbol_of(r, input_name(member, i)), member->seen[i]);
        if (member->is_ready) LAV_TELL(&memory, LAV_READY, name);
        LAV_PUSH(r->arena, &state, (LavNamedKnowledge){member->transducer->name, member->output});
    }
    LAV_PUSH(r->arena, &state, (LavNamedKnowledge){MEMORY, memory});
    return state;
}

static uint64_t digest_of(const LavKnowledge *knowledge) {
    uint64_t digest = 0;
    LAV_EACH (tuples, knowledge->relations) digest += lav_hash(tuples->digest, lav_str(tuples->name));
    return digest;
}

LavStatus lav_network_run(const LavNetwork *network, LavKnowledgeList *state, bool *has_worked, LavError **err) {
    Run r = {.network = network, .arena = network->arena, .err = err};
    bool *stale = LAV_NEW_ARRAY(r.arena, bool, network->transducers.count);
    LAV_EACH (transducer, network->transducers) recall(&r, transducer, *state);
    LAV_TRY(lav_arena_status(r.arena, err));
    find_feeding(&r);
    restart_cycles(&r);
    for (Member *next; (next = next_to_run(&r, stale));) {
        LAV_TRY(lav_check_interrupt(network->around->monitor, err));
        LAV_TRY(goes_round(&r, next) ? fail_unsettled(&r, next) : take_step(&r, next));
    }
    LavKnowledgeList reached = state_of(&r);
    LAV_TRY(lav_arena_status(r.arena, err));
    *has_worked = r.visited.count || reached.count != state->count ||
                  digest_of(part_named(*state, GIVEN)) != digest_of(&network->given);
    *state = reached;
    return LAV_OK;
}

LavKnowledge lav_network_knowledge(LavSymbols *symbols, LavKnowledgeList state) {
    LavKnowledge all = lav_knowledge(symbols);
    LAV_EACH (part, state) {
        if (strcmp(part.name, MEMORY) == 0) continue;
        LAV_EACH (tuples, part.knowledge.relations) {
            const LavTuples *earlier = lav_known(&all, tuples->name);
            if (tuples->count && (!earlier->count || earlier->arity == tuples->arity))
                lav_knowledge_include(&all, tuples);
        }
    }
    return all;
}

bool lav_network_was_ready(LavSymbols *symbols, LavKnowledgeList state, const char *name) {
    return LAV_RECALL(lav_known(part_named(state, MEMORY), LAV_READY), lav_symbol(symbols, lav_str(name))) != NULL;
}
