#include "sample/shares.h"

#include <math.h>

static double share_at(const LavShare *share, double rate) {
    return fmax((double)share->least, fmin(rate * share->weight, (double)share->most));
}

/* The least rate, in rows for each unit of weight, at which the shares reach `total`; or one that fills them all. */
static double find_rate(const LavShare *shares, size_t count, uint64_t total) {
    enum { HALVINGS = 64 };
    double low = 0x1p-200, high = 0x1p100;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = sqrt(low * high), sum = 0;
        for (size_t at = 0; at < count; at++) sum += share_at(&shares[at], middle);
        *(sum < (double)total ? &low : &high) = middle;
    }
    return high;
}

/* The parts of rows are laid end to end, and each that covers one of the points `luck`, `luck` + 1… is rounded up. */
void lav_share_out(LavShare *shares, size_t count, uint64_t total, double luck) {
    const double noise = 1e-6;
    double rate = find_rate(shares, count, total), parts = 0;
    uint64_t given = 0;
    for (size_t i = 0; i < count; i++) given += shares[i].rows = (uint64_t)(share_at(&shares[i], rate) + noise);
    for (size_t i = 0; i < count && given < total; i++) {
        double part = share_at(&shares[i], rate) - (double)shares[i].rows;
        if (part <= noise || (parts += part) <= luck) continue;
        shares[i].rows++;
        given++;
        luck++;
    }
    for (size_t i = 0; i < count && given < total; i++) /* one that was lost to rounding */
        if (shares[i].weight > 0 && shares[i].rows < shares[i].most) shares[i].rows++, given++;
}
