/* An image has the objects, root first, and then a bit for each of their words, which is set for a pointer. That is
 * stored as twice its offset in the image, or as one more than twice its offset in the program. */
#include "base/image.h"

#include <limits.h>
#include <link.h>
#include <stdalign.h>

#include "base/map_slot.h"
#include "base/vec.h"

enum { WORD = sizeof(uintptr_t), WORD_BITS = WORD * CHAR_BIT, ALIGNMENT = alignof(uint64_t) };

const LavLayout lav_text_layout = {0};

static size_t rounded_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/* The program: the executable or the shared library that has this code */

typedef struct {
    uintptr_t start, end;
    uint64_t identity;
} Program;

static bool is_in(const Program *program, const void *address) {
    return (uintptr_t)address >= program->start && (uintptr_t)address < program->end;
}

static void *at_address(uintptr_t address) {
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static void read_notes(Program *program, const char *notes, size_t size, size_t alignment) {
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        size_t contents = rounded_up(at + sizeof *note + note->n_namesz, alignment);
        if (note->n_type == NT_GNU_BUILD_ID && lav_same_text((const char *)(note + 1), ELF_NOTE_GNU))
            program->identity = lav_hash(0, (LavStr){notes + contents, note->n_descsz});
        at = rounded_up(contents + note->n_descsz, alignment);
    }
}

static int examine(struct dl_phdr_info *object, size_t info_size, void *out) {
    (void)info_size;
    Program program = {.start = UINTPTR_MAX};
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        uintptr_t start = object->dlpi_addr + part->p_vaddr, end = start + part->p_memsz;
        if (part->p_type == PT_NOTE) read_notes(&program, at_address(start), part->p_memsz, part->p_align == 8 ? 8 : 4);
        if (part->p_type == PT_LOAD && start < program.start) program.start = start;
        if (part->p_type == PT_LOAD && end > program.end) program.end = end;
    }
    if (!is_in(&program, &lav_text_layout)) return false;
    *(Program *)out = program;
    return true;
}

static Program this_program(void) {
    Program program = {0};
    dl_iterate_phdr(examine, &program);
    return program;
}

uint64_t lav_program_identity(void) {
    return this_program().identity;
}

/* Packing */

typedef enum { OBJECTS, POINTERS, SLOTS } Items;

/* An array that is copied. It is followed later, so that a long chain of pointers takes no stack. */
typedef struct {
    struct {
        const char *start;
        size_t size;
    } original;
    size_t offset; /* in the image */
    Items items;
    const LavLayout *layout; /* of the objects, or of what the others point to */
} Copy;

struct LavPacker {
    LavArena *arena;
    Program program;
    LavBuf *image;
    LAV_VEC(uintptr_t) marks;
    LAV_VEC(const Copy *) copies;
    LavMap by_original, by_text;
    const Copy *current;
};

static size_t offset_of(const LavPacker *p, const void *field) {
    return p->current->offset + (size_t)((const char *)field - p->current->original.start);
}

static void set_pointer(LavPacker *p, const void *field, uintptr_t stored) {
    size_t word = offset_of(p, field) / WORD;
    while (p->marks.count <= word / WORD_BITS)
        if (!LAV_PUSH(p->arena, &p->marks, 0)) return;
    p->marks.items[word / WORD_BITS] |= (uintptr_t)1 << word % WORD_BITS;
    memcpy(p->image->data + word * WORD, &stored, WORD);
}

/* What the field leads to, if that has to be copied. */
static const char *target_of(LavPacker *p, const void *field) {
    const char *target;
    memcpy((void *)&target, field, sizeof target);
    if (!is_in(&p->program, target)) return target;
    set_pointer(p, field, ((uintptr_t)target - p->program.start) * 2 + 1);
    return NULL;
}

static void align(LavBuf *image) {
    static const char zeros[ALIGNMENT];
    lav_buf_add(image, (LavStr){zeros, rounded_up(image->length, ALIGNMENT) - image->length});
}

static const Copy *add_copy(LavPacker *p, Copy wanted) {
    Copy *copy = lav_memdup(p->arena, &wanted, sizeof wanted);
    if (!copy) return NULL;
    align(p->image);
    copy->offset = p->image->length;
    lav_buf_add(p->image, (LavStr){copy->original.start, copy->original.size});
    lav_map_put(p->arena, &p->by_original, (LavStr){(const char *)&copy->original, sizeof copy->original}, copy);
    if (copy->layout) LAV_PUSH(p->arena, &p->copies, copy);
    return copy;
}

static void pack(LavPacker *p, const void *field, size_t size, Items items, const LavLayout *layout) {
    Copy wanted = {{target_of(p, field), size}, .items = items, .layout = layout};
    if (!wanted.original.start) return;
    const Copy *copy = lav_map_get(&p->by_original, (LavStr){(const char *)&wanted.original, sizeof wanted.original});
    if (copy || (copy = add_copy(p, wanted))) set_pointer(p, field, copy->offset * 2);
}

static void pack_text(LavPacker *p, const void *field, LavStr text) {
    size_t *offset = lav_map_get(&p->by_text, text);
    if (!offset) {
        if (!(offset = lav_memdup(p->arena, &p->image->length, sizeof *offset))) return;
        lav_map_put(p->arena, &p->by_text, text, offset);
        lav_buf_add(p->image, text);
        lav_buf_putc(p->image, '\0');
    }
    set_pointer(p, field, *offset * 2);
}

void lav_pack_one(LavPacker *packer, const void *field, const LavLayout *layout) {
    if (layout != &lav_text_layout) {
        lav_pack_array(packer, field, 1, layout);
        return;
    }
    const char *text = target_of(packer, field);
    if (text) pack_text(packer, field, lav_str(text));
}

void lav_pack_array(LavPacker *packer, const void *field, size_t count, const LavLayout *layout) {
    pack(packer, field, count * layout->size, OBJECTS, layout->follow ? layout : NULL);
}

void lav_pack_pointers(LavPacker *packer, const void *field, size_t count, const LavLayout *layout) {
    pack(packer, field, count * WORD, POINTERS, layout);
}

void lav_pack_bytes(LavPacker *packer, const void *field, size_t size) {
    pack(packer, field, size, OBJECTS, NULL);
}

void lav_pack_str(LavPacker *packer, const LavStr *field) {
    if (target_of(packer, (const void *)&field->data)) pack_text(packer, (const void *)&field->data, *field);
}

void lav_pack_map(LavPacker *packer, const LavMap *field, const LavLayout *values) {
    pack(packer, (const void *)&field->slots, field->capacity * sizeof *field->slots, SLOTS, values);
}

void lav_pack_zero(LavPacker *packer, const void *field, size_t size) {
    memset(packer->image->data + offset_of(packer, field), 0, size);
}

/* Gives the item's size. */
static size_t follow_item(LavPacker *p, const void *item) {
    const LavLayout *layout = p->current->layout;
    const LavMapSlot *slot = item;
    switch (p->current->items) {
    case POINTERS: lav_pack_one(p, item, layout); return WORD;
    case SLOTS:
        lav_pack_str(p, &slot->key);
        lav_pack_one(p, (const void *)&slot->value, layout);
        return sizeof *slot;
    default:
        if (layout->clear_padding) layout->clear_padding(p->image->data + offset_of(p, item));
        layout->follow(p, item);
        return layout->size;
    }
}

static bool is_sound(const LavPacker *p) {
    return !p->image->failed && !lav_arena_failed(p->arena);
}

static void pack_all(LavPacker *p, const void *root, const LavLayout *layout) {
    add_copy(p, (Copy){{root, layout->size}, .items = OBJECTS, .layout = layout});
    LAV_EACH (copy, p->copies) {
        p->current = copy;
        for (size_t at = 0; at < copy->original.size && is_sound(p);) at += follow_item(p, copy->original.start + at);
    }
    while (p->image->length % ((size_t)WORD * WORD_BITS) && is_sound(p)) lav_buf_putc(p->image, '\0');
    while (p->marks.count < p->image->length / WORD / WORD_BITS && is_sound(p)) LAV_PUSH(p->arena, &p->marks, 0);
    lav_buf_add(p->image, (LavStr){(const char *)p->marks.items, p->marks.count * WORD});
}

bool lav_image_make(const void *root, const LavLayout *layout, LavBuf *out) {
    LavPacker packer = {lav_arena_new(), this_program(), .image = out};
    if (!packer.arena) return false;
    pack_all(&packer, root, layout);
    bool is_whole = is_sound(&packer);
    lav_arena_free(packer.arena);
    return is_whole;
}

/* Using it */

void *lav_image_settle(void *image, size_t size) {
    const uintptr_t bases[] = {(uintptr_t)image, this_program().start};
    size_t mark_count = size / WORD / (WORD_BITS + 1);
    uintptr_t *words = image;
    const uintptr_t *marks = words + mark_count * WORD_BITS;
    for (size_t i = 0; i < mark_count; i++, words += WORD_BITS) {
        for (uintptr_t left = marks[i]; left; left &= left - 1) {
            uintptr_t *pointer = &words[__builtin_ctzl(left)];
            *pointer = bases[*pointer % 2] + *pointer / 2;
        }
    }
    return image;
}
