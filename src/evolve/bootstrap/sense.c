/* What the name of a column says that it identifies. */
#include "evolve/bootstrap/schema.h"

#define IDENTIFIERS "id ids uid uuid guid key code no nr num number pk fk ref sku isbn ean slug"
#define OWN_KIND "parent predecessor successor"
#define OWN_KIND_OF_ID "reply previous next" /* only as in reply_to and next_id */
#define SUPERIORS "manager mgr boss supervisor mentor superior reports"
#define ROLES "owner author creator assignee rep head lead"
#define MEASURES "rating score price stock discount rank level size amount cost fee tax salary balance weight"
#define STAFF "employee emp staff person user worker member agent teacher instructor professor doctor"

bool lav_names_identifier(LavTexts name) {
    return lav_word_is_in(lav_last_word(name), IDENTIFIERS);
}

static LavTexts with_word(LavArena *arena, LavTexts words, const char *word) {
    return lav_words_after(arena, words, (LavTexts){&word, 1, 1});
}

bool lav_names_subject(LavArena *arena, LavTexts stem, LavTexts subject) {
    static const char *const customary[][2] = {{"acct", "account"},     {"addr", "address"},     {"cat", "category"},
                                               {"cust", "customer"},    {"dept", "department"},  {"emp", "employee"},
                                               {"org", "organization"}, {"org", "organisation"}, {"prod", "product"},
                                               {"proj", "project"},     {"txn", "transaction"}};
    for (size_t i = 0; i < LAV_COUNT(customary); i++)
        if (strcmp(lav_last_word(stem), customary[i][0]) == 0 &&
            lav_words_end_with(with_word(arena, lav_words_but_last(stem), customary[i][1]), subject))
            return true;
    return lav_words_end_with(stem, subject);
}

bool lav_names_other_lot(const LavSchema *s, const LavEntity *entity, LavTexts stem) {
    LAV_EACH (lot, s->lots)
        if (lav_names_subject(s->arena, stem, lot->subject) && !lav_words_equal(lot->subject, entity->subject))
            return true;
    return false;
}

/* Only the name of a table can tell deptno from casino. */
static LavTexts unglued(const LavSchema *s, const LavEntity *entity, LavTexts name) {
    static const char *const endings[] = {"id", "uid", "uuid", "guid", "key", "code", "no", "nr", "num", "number"};
    const char *last = lav_last_word(name);
    for (size_t i = 0; i < LAV_COUNT(endings); i++) {
        if (!lav_ends_with(last, endings[i])) continue;
        const char *start = LAV_PHRASE(s->arena, "%.*s", (int)(strlen(last) - strlen(endings[i])), last);
        LavTexts stem = with_word(s->arena, lav_words_but_last(name), start);
        if (lav_names_subject(s->arena, stem, entity->subject) || lav_names_other_lot(s, entity, stem))
            return with_word(s->arena, stem, endings[i]);
    }
    return name;
}

LavTexts lav_sense_of(const LavSchema *s, const LavEntity *entity, LavTexts name, const char *path) {
    if (!name.count || lav_names_identifier(name)) return name;
    LavTexts rest = {name.items + 1, name.count - 1, 0};
    if (rest.count && strcmp(name.items[0], "id") == 0) return with_word(s->arena, rest, "id");
    if (rest.count && (lav_starts_with(path, "N°") || lav_starts_with(path, "n°")))
        return with_word(s->arena, rest, "no");
    return unglued(s, entity, name);
}

/* References */

static bool names_target(LavArena *arena, LavTexts name, LavTexts stem, const LavEntity *target) {
    return lav_names_subject(arena, stem, target->subject) ||
           (stem.count < name.count && lav_words_end_with(stem, target->name)) ||
           (target->key.count &&
            lav_words_end_with(name, lav_words_after(arena, target->subject, target->key.items[0]->sense))) ||
           lav_words_end_with(name, with_word(arena, target->subject, "id"));
}

/* In shop_order, customer_id means shop_customer, and in product, size_id means product_size. */
static bool names_relative(LavArena *arena, const LavEntity *entity, LavTexts stem, const LavEntity *target) {
    LavTexts family = {entity->subject.items, entity->subject.count > 0, 0};
    return target != entity && stem.count && lav_words_equal(lav_words_after(arena, family, stem), target->subject);
}

static bool is_staff(const LavEntity *entity) {
    return lav_word_is_in(lav_last_word(entity->subject), STAFF);
}

/* A store's manager is no store. Records of unknown things may be people, if one is at the top. */
static LavNaming naming_of_superior(const LavEntity *entity, const LavSchemaColumn *column, const LavEntity *target) {
    if (is_staff(target) && (target == entity || !is_staff(entity))) return LAV_NAMES_SUPERIOR;
    return target == entity && column->filled < entity->rows ? LAV_NAMES_OWN_KIND : LAV_UNNAMED;
}

/* Small numbers may be counts or ranks, as in sort_order and manager_level, unless the name leaves no room for that. */
LavNaming lav_naming_of(LavArena *arena, const LavEntity *entity, const LavSchemaColumn *column,
                        const LavEntity *target, bool is_telling) {
    LavTexts key = target->key.count ? target->key.items[0]->sense : (LavTexts){0};
    LavTexts name = column->is_list ? lav_words_singular(arena, column->sense) : column->sense;
    bool is_reference = lav_names_identifier(name) || lav_word_is_in(lav_last_word(name), "by to");
    LavTexts stem = is_reference ? lav_words_but_last(name) : name;
    bool is_generic = key.count == 1 && lav_word_is_in(key.items[0], "id uid uuid guid key code pk name");
    bool is_bare = name.count == 1 || lav_words_equal(name, target->subject);
    bool is_plain = is_reference || is_telling || (is_bare && !lav_word_is_in(lav_last_word(name), MEASURES));
    if (is_plain && names_target(arena, name, stem, target)) return LAV_NAMES_TARGET;
    if (!is_generic && lav_words_end_with(name, key)) return LAV_NAMES_KEY;
    if (is_reference && names_relative(arena, entity, stem, target)) return LAV_NAMES_RELATIVE;
    bool is_own_kind = lav_mentions(stem, OWN_KIND) || (is_reference && lav_mentions(stem, OWN_KIND_OF_ID));
    if (is_plain && is_own_kind && target == entity) return LAV_NAMES_OWN_KIND;
    bool is_superior =
        is_plain && lav_mentions(stem, SUPERIORS) && (is_reference || !lav_word_is_plural(arena, lav_last_word(name)));
    LavNaming naming = is_superior ? naming_of_superior(entity, column, target) : LAV_UNNAMED;
    if (naming || !is_reference || !stem.count) return naming;
    bool is_role = lav_word_is_in(lav_last_word(stem), ROLES) || strcmp(lav_last_word(name), "by") == 0;
    return is_role && is_staff(target) ? LAV_NAMES_ROLE : LAV_NAMES_SOMETHING;
}
