/* A wrapper as a table: its signature, after all the steps. */
#include "table/rdf.h"
#include "table/relay.h"

typedef struct {
    LavRecords records;
    LavTexts names;
} Signature;

static LavStatus scan_records(const LavTable *table, const LavMonitor *monitor, LavCellSink *sink, LavError **err) {
    LavRecords records = ((const Signature *)table->state)->records;
    records.job.monitor = monitor;
    return lav_records_read(&records, sink, err);
}

static LavStatus read_records(const LavTable *table, LavRows **out, LavError **err) {
    return lav_relay(table, ((const Signature *)table->state)->names, scan_records, out, err);
}

static LavStatus describe(const LavTable *table, LavArena *arena, LavTableColumns *out, LavError **err) {
    const Signature *signature = table->state;
    LAV_EACH (attribute, signature->records.job.wrapper->attributes)
        LAV_PUSH(arena, out,
                 (LavTableColumn){attribute->name, attribute->feature ? lav_attribute_datatype(attribute).iri : NULL});
    return lav_arena_status(arena, err);
}

LavStatus lav_table_of_wrapper(LavTable *table, const LavModel *model, const LavWrapper *wrapper, LavError **err) {
    Signature *signature = LAV_NEW(table->arena, Signature);
    LavFetcher *fetcher = lav_fetcher_new(table->arena, model, table->fetching, table->monitor);
    if (!signature || !fetcher) return lav_fail_nomem(err);
    LAV_TRY(lav_fetcher_require(fetcher, (LavWrappers){&wrapper, 1, 1}, err));
    LavRecordsJob job = {model, wrapper, table->monitor, table->strict, lav_fetcher_documents(fetcher)};
    LAV_TRY(lav_records_find(table->arena, &job, &signature->records, err));
    table->prefixes = &model->prefixes;
    table->model = model;
    table->wrapper = wrapper;
    table->stamp = lav_stamp_documents(signature->records.documents, &wrapper->selection);
    if (wrapper->rdf) return lav_table_of_rdf(table, signature->records.documents, &wrapper->selection, err);
    LAV_EACH (attribute, wrapper->attributes) LAV_PUSH(table->arena, &signature->names, attribute->name);
    table->read = read_records;
    table->describe = describe;
    table->state = signature;
    return lav_arena_status(table->arena, err);
}
