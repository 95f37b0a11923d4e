#include "rewrite/translate/automaton.h"

enum { WORD_BITS = 64 };

/* Position 0 is the start, and each other is "just after this link". */
typedef struct {
    uint64_t words[LAV_MOST_LINKS / WORD_BITS + 1];
} Positions;

typedef struct {
    LavArena *arena;
    LavAutomaton automaton; /* transition i leads to position i + 1 */
    Positions *next;        /* by position */
} Builder;

/* Where a part of the path can be entered and left. */
typedef struct {
    Positions first, last;
} Part;

size_t lav_path_links(const LavPath *path) {
    return !path ? 0 : path->left ? lav_path_links(path->left) + lav_path_links(path->right) : 1;
}

bool lav_path_may_be_empty(const LavPath *path) {
    switch (path->kind) {
    case LAV_PATH_ZERO_OR_MORE:
    case LAV_PATH_ZERO_OR_ONE: return true;
    case LAV_PATH_INVERSE:
    case LAV_PATH_ONE_OR_MORE: return lav_path_may_be_empty(path->left);
    case LAV_PATH_SEQUENCE: return lav_path_may_be_empty(path->left) && lav_path_may_be_empty(path->right);
    case LAV_PATH_ALTERNATIVE: return lav_path_may_be_empty(path->left) || lav_path_may_be_empty(path->right);
    default: return false;
    }
}

static bool has(const Positions *set, size_t position) {
    return set->words[position / WORD_BITS] >> position % WORD_BITS & 1;
}

static void add(Positions *set, size_t position) {
    set->words[position / WORD_BITS] |= UINT64_C(1) << position % WORD_BITS;
}

static void add_all(Positions *set, const Positions *more) {
    for (size_t i = 0; i < LAV_COUNT(set->words); i++) set->words[i] |= more->words[i];
}

static void connect(Builder *b, const Positions *from, const Positions *to) {
    for (size_t i = 0; i <= b->automaton.transitions.count; i++)
        if (has(from, i)) add_all(&b->next[i], to);
}

static Part build(Builder *b, const LavPath *path, bool backwards) {
    if (!path->left) {
        Part link = {0};
        LAV_PUSH(b->arena, &b->automaton.transitions, (LavTransition){.link = path, .backwards = backwards});
        add(&link.first, b->automaton.transitions.count);
        link.last = link.first;
        return link;
    }
    const LavPath *head = backwards && path->right ? path->right : path->left;
    Part part = build(b, head, backwards != (path->kind == LAV_PATH_INVERSE));
    if (path->kind == LAV_PATH_ZERO_OR_MORE || path->kind == LAV_PATH_ONE_OR_MORE) connect(b, &part.last, &part.first);
    if (!path->right) return part;

    const LavPath *tail = backwards ? path->left : path->right;
    Part rest = build(b, tail, backwards);
    bool in_turn = path->kind == LAV_PATH_SEQUENCE;
    if (in_turn) connect(b, &part.last, &rest.first);
    if (!in_turn || lav_path_may_be_empty(head)) add_all(&part.first, &rest.first);
    if (!in_turn || lav_path_may_be_empty(tail)) add_all(&rest.last, &part.last);
    return (Part){part.first, rest.last};
}

/* Positions that go on alike are one state, so (a|b)* has only one. */
static void number_states(Builder *b, const Positions *accepting) {
    LavAutomaton *a = &b->automaton;
    size_t states[LAV_MOST_LINKS + 1];
    for (size_t i = 0; i <= a->transitions.count; i++) {
        size_t twin = 0;
        while (has(accepting, twin) != has(accepting, i) || memcmp(&b->next[twin], &b->next[i], sizeof(Positions)) != 0)
            twin++;
        states[i] = twin < i ? states[twin] : a->state_count++;
        if (i) a->transitions.items[i - 1].to = states[i];
        if (twin < i) continue;
        if (has(accepting, i)) LAV_PUSH(b->arena, &a->accepting, states[i]);
        for (size_t j = 0; j < a->transitions.count; j++)
            if (has(&b->next[i], j + 1)) LAV_PUSH(b->arena, &a->transitions.items[j].from, states[i]);
    }
}

LavAutomaton lav_automaton(LavArena *arena, const LavPath *path, bool backwards) {
    Builder b = {.arena = arena, .next = LAV_NEW_ARRAY(arena, Positions, lav_path_links(path) + 1)};
    if (!b.next) return b.automaton;
    Part whole = build(&b, path, backwards);
    b.next[0] = whole.first;
    if (lav_path_may_be_empty(path)) add(&whole.last, 0);
    number_states(&b, &whole.last);
    return lav_arena_failed(arena) ? (LavAutomaton){0} : b.automaton;
}
