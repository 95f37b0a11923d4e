#include "stream/join/sets/dictionary.h"

#include "base/heap.h"

typedef struct LavTokenSlot Slot;

static LavStr text_of(const LavSetToken *token) {
    return (LavStr){token->length <= LAV_SHORT_TOKEN ? token->text.within : token->text.apart, token->length};
}

uint32_t lav_dictionary_find(const LavDictionary *dictionary, LavStr text, uint32_t hash) {
    size_t mask = dictionary->slot_count - 1;
    for (size_t at = hash & mask; dictionary->used && dictionary->slots[at].number; at = (at + 1) & mask) {
        Slot slot = dictionary->slots[at];
        if (slot.hash == hash && lav_str_equal(text_of(&dictionary->tokens.items[slot.number - 1]), text))
            return slot.number - 1;
    }
    return LAV_NO_TOKEN;
}

static void insert(Slot *slots, size_t count, Slot slot) {
    size_t at = slot.hash & (count - 1);
    while (slots[at].number) at = (at + 1) & (count - 1);
    slots[at] = slot;
}

static bool make_room(LavDictionary *dictionary) {
    enum { FIRST_COUNT = 256 };
    if (2 * dictionary->used < dictionary->slot_count) return true;
    size_t count = dictionary->slot_count ? 2 * dictionary->slot_count : FIRST_COUNT;
    Slot *slots = LAV_HEAP_ARRAY(Slot, count);
    if (!slots) return false;
    for (size_t i = 0; i < dictionary->slot_count; i++)
        if (dictionary->slots[i].number) insert(slots, count, dictionary->slots[i]);
    free(dictionary->slots);
    dictionary->slots = slots;
    dictionary->slot_count = count;
    return true;
}

uint32_t lav_dictionary_add(LavDictionary *dictionary, LavStr text, uint32_t hash) {
    LavSetToken token = {.length = (uint32_t)text.length, .hash = hash};
    if (!make_room(dictionary) || !LAV_HEAP_RESERVE(&dictionary->tokens, 1)) return LAV_NO_TOKEN;
    char *copy =
        text.length <= LAV_SHORT_TOKEN ? token.text.within : (token.text.apart = lav_realloc(NULL, text.length));
    if (!copy) return LAV_NO_TOKEN;
    memcpy(copy, text.data, text.length);
    uint32_t number = dictionary->first_spare ? dictionary->first_spare - 1 : (uint32_t)dictionary->tokens.count++;
    if (dictionary->first_spare) dictionary->first_spare = dictionary->tokens.items[number].hash;
    dictionary->tokens.items[number] = token;
    insert(dictionary->slots, dictionary->slot_count, (Slot){hash, number + 1});
    dictionary->used++;
    return number;
}

static void free_token(LavSetToken *token) {
    if (token->length > LAV_SHORT_TOKEN) free(token->text.apart);
    free(token->postings.items);
}

/* The slots after it close the gap, so the table needs no tombstones (Knuth's algorithm 6.4R). */
void lav_dictionary_drop(LavDictionary *dictionary, uint32_t number) {
    LavSetToken *token = &dictionary->tokens.items[number];
    Slot *slots = dictionary->slots;
    size_t mask = dictionary->slot_count - 1, gap = token->hash & mask;
    while (slots[gap].number != number + 1) gap = (gap + 1) & mask;
    for (size_t at = (gap + 1) & mask; slots[at].number; at = (at + 1) & mask) {
        if (((at - slots[at].hash) & mask) < ((at - gap) & mask)) continue;
        slots[gap] = slots[at];
        gap = at;
    }
    slots[gap].number = 0;
    dictionary->used--;
    free_token(token);
    *token = (LavSetToken){.hash = dictionary->first_spare};
    dictionary->first_spare = number + 1;
}

void lav_dictionary_free(LavDictionary *dictionary) {
    for (size_t i = 0; i < dictionary->tokens.count; i++) free_token(&dictionary->tokens.items[i]);
    free(dictionary->tokens.items);
    free(dictionary->slots);
}
