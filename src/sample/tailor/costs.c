/* What a drawing cost: as rows, and in its datasheet. */
#include <math.h>

#include "engine/format/report.h"
#include "sample/datasheet.h"
#include "sample/tailor/tailor.h"
#include "term/real.h"

static const char *rounded_text(LavArena *arena, double amount, int digits) {
    return lav_real_plain(arena, lav_real_rounded(amount, digits), LAV_TYPE_DOUBLE).data;
}

const char *lav_amount_text(LavArena *arena, double amount) {
    enum { DIGITS = 13 };
    return rounded_text(arena, amount, DIGITS);
}

const char *lav_forecast_text(LavArena *arena, const LavForecast *forecast, double amount) {
    enum { SIMULATED = 4, COMPUTED = 8 };
    if (isnan(forecast->total)) return NULL;
    if (!(forecast->error > 0)) return rounded_text(arena, amount, COMPUTED);
    double digits = round(log10(forecast->total / forecast->error)) + 1;
    return rounded_text(arena, amount, (int)fmax(1, fmin(digits, SIMULATED)));
}

const char *lav_forecast_error_text(LavArena *arena, const LavForecast *forecast) {
    return isnan(forecast->error) ? NULL : rounded_text(arena, forecast->error, 2);
}

typedef struct {
    LavReceipt receipt;
    double cost, expected;
} Bill;

static Bill bill_of(const LavTailor *t, size_t seller) {
    LavReceipt receipt = t->purchase->receipts[seller];
    return (Bill){receipt, (double)receipt.drawn * t->market.sellers.items[seller]->cost,
                  t->forecast.by_seller[seller]};
}

static Bill whole_bill(const LavTailor *t) {
    Bill whole = {.expected = t->forecast.total};
    for (size_t seller = 0; seller < t->market.sellers.count; seller++) {
        Bill bill = bill_of(t, seller);
        whole.receipt.drawn += bill.receipt.drawn;
        whole.receipt.kept += bill.receipt.kept;
        whole.receipt.duplicates += bill.receipt.duplicates;
        whole.cost += bill.cost;
    }
    return whole;
}

/* Rows */

static void report_bill(LavReport *report, LavArena *arena, const LavTailor *t, Bill bill) {
    lav_report_count(report, bill.receipt.drawn);
    lav_report_count(report, bill.receipt.kept);
    lav_report_count(report, bill.receipt.duplicates);
    lav_report_decimal(report, lav_amount_text(arena, bill.cost));
    lav_report_decimal(report, lav_forecast_text(arena, &t->forecast, bill.expected));
}

LavStatus lav_report_costs(const LavTailor *t, LavRows **out, LavError **err) {
    static const char *const names[] = {"source", "row_cost", "drawn", "kept", "duplicates", "cost", "expected_cost"};
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    LAV_EACH (seller, t->market.sellers) {
        lav_report_text(report, seller->name);
        lav_report_decimal(report, lav_amount_text(arena, seller->cost));
        report_bill(report, arena, t, bill_of(t, seller_index));
    }
    lav_report_text(report, "total");
    lav_report_text(report, NULL);
    report_bill(report, arena, t, whole_bill(t));
    LavStatus st = lav_report_finish(report, lav_arena_status(arena, err), out, err);
    if (st == LAV_OK) (*out)->has_total = true;
    lav_arena_free(arena);
    return st;
}

/* The datasheet */

static void put_bill(LavJsonPen *pen, LavArena *arena, const LavTailor *t, Bill bill) {
    lav_json_put_count(pen, "drawn", bill.receipt.drawn);
    lav_json_put_count(pen, "kept", bill.receipt.kept);
    lav_json_put_count(pen, "duplicates", bill.receipt.duplicates);
    lav_json_put_raw(pen, "cost", lav_amount_text(arena, bill.cost));
    lav_json_put_raw(pen, "expected_cost", lav_forecast_text(arena, &t->forecast, bill.expected));
}

static void put_groups(LavJsonPen *pen, const LavTailor *t) {
    lav_json_begin(pen, "groups", '[');
    LAV_EACH (group, t->market.groups) {
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "group", group.name);
        lav_json_put_count(pen, "wanted", group.wanted);
        lav_json_put_count(pen, "rows", group.wanted - t->purchase->needs[group_index]);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}

static void put_sellers(LavJsonPen *pen, LavArena *arena, const LavTailor *t) {
    lav_json_begin(pen, "from", '[');
    LAV_EACH (seller, t->market.sellers) {
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "name", seller->name);
        lav_json_put_count(pen, "size", seller->size);
        lav_json_put_raw(pen, "row_cost", lav_amount_text(arena, seller->cost));
        put_bill(pen, arena, t, bill_of(t, seller_index));
        if (seller->releases.count) lav_datasheet_releases(pen, "sources", seller->releases);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}

const char *lav_tailor_datasheet(LavArena *arena, const LavTailor *t, uint64_t seed) {
    const LavPurchase *p = t->purchase;
    LavBuf text = {0};
    LavDatasheetHead head = {"tailor",      p->policy->method, t->query,          seed,
                             p->kept.count, t->market.columns, t->market.by_names};
    LavJsonPen pen = lav_datasheet_begin(&text, &head);
    lav_json_put_text(&pen, "strategy", p->policy->name);
    if (isfinite(t->budget)) lav_json_put_raw(&pen, "budget", lav_amount_text(arena, t->budget));
    lav_json_put_flag(&pen, "complete", !p->lacking);
    put_bill(&pen, arena, t, whole_bill(t));
    lav_json_put_raw(&pen, "standard_error", lav_forecast_error_text(arena, &t->forecast));
    put_groups(&pen, t);
    put_sellers(&pen, arena, t);
    if (t->releases.count) lav_datasheet_releases(&pen, "sources", t->releases);
    return lav_datasheet_finish(&pen, arena);
}
