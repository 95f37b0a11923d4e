/* An image is a copy of some objects, and of all that they point to, in one piece of memory that can be saved. Another
 * process of the very same program can use it where it lies, once the pointers are moved. */
#ifndef LAV_BASE_IMAGE_H
#define LAV_BASE_IMAGE_H

#include "base/buf.h"
#include "base/map.h"

typedef struct LavPacker LavPacker;

/* An object is copied byte for byte, and then `follow` names each of its pointers to the functions below. */
typedef struct {
    size_t size;
    void (*follow)(LavPacker *packer, const void *object); /* NULL if it has none */
    void (*clear_padding)(void *copy);                     /* which may hold anything; may be NULL */
} LavLayout;

/* That of a terminated text, whatever its length. */
extern const LavLayout lav_text_layout;

/* `field` is the address of a pointer in the object. What several lead to is copied once, and the program's own
 * constants not at all. */
void lav_pack_one(LavPacker *packer, const void *field, const LavLayout *layout);
void lav_pack_array(LavPacker *packer, const void *field, size_t count, const LavLayout *layout);
void lav_pack_pointers(LavPacker *packer, const void *field, size_t count, const LavLayout *layout);
void lav_pack_bytes(LavPacker *packer, const void *field, size_t size);
void lav_pack_str(LavPacker *packer, const LavStr *field);
void lav_pack_map(LavPacker *packer, const LavMap *field, const LavLayout *values);
/* Leaves any part of the object zero in the image. */
void lav_pack_zero(LavPacker *packer, const void *field, size_t size);

/* Differs between builds of the program. Zero if the linker gave it no build ID, and then no image may be saved. */
uint64_t lav_program_identity(void);

/* Fills an empty buffer. False if there is no memory. */
bool lav_image_make(const void *root, const LavLayout *layout, LavBuf *out);
/* Moves the pointers, and gives the root. Nothing is checked, so it must be exactly what this program made, in memory
 * that is aligned for any type. */
void *lav_image_settle(void *image, size_t size);

#endif
