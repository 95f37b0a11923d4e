#include "lake/find/hits.h"

/* Puts `hit` in place of the top. */
static void sink(LavHit *heap, size_t count, LavHit hit) {
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && lav_hit_precedes(&heap[child], &heap[child + 1])) child++;
        if (!lav_hit_precedes(&hit, &heap[child])) break;
        heap[at] = heap[child];
    }
    heap[at] = hit;
}

void lav_hits_add(LavHits *hits, LavHit hit) {
    if (!lav_hits_admit(hits, hit)) return;
    if (hits->best.count == hits->most) {
        sink(hits->best.items, hits->best.count, hit);
    } else if (LAV_PUSH(hits->arena, &hits->best, hit)) {
        LavHit *heap = hits->best.items;
        size_t at = hits->best.count - 1;
        for (; at && lav_hit_precedes(&heap[(at - 1) / 2], &hit); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
        heap[at] = hit;
    }
}

LavHits lav_hits_copy(LavArena *arena, const LavHits *hits) {
    LavHits copy = {.arena = arena, .most = hits->most, .least = hits->least};
    LAV_EACH (hit, hits->best) LAV_PUSH(arena, &copy.best, hit);
    return copy;
}

void lav_hits_sort(LavHits *hits) {
    LavHit *heap = hits->best.items;
    for (size_t count = hits->best.count; count > 1; count--) {
        LavHit last = heap[0];
        sink(heap, count - 1, heap[count - 1]);
        heap[count - 1] = last;
    }
}
