#include "engine/sql/standard.h"

#include <inttypes.h>

void lav_standard_quote(LavBuf *out, const char *identifier) {
    lav_buf_quote(out, lav_str(identifier), '"');
}

void lav_standard_slice(LavBuf *out, int64_t limit, int64_t offset) {
    if (offset) lav_buf_printf(out, "OFFSET %" PRId64 "%s", offset, limit < 0 ? "" : " ");
    if (limit >= 0) lav_buf_printf(out, "LIMIT %" PRId64, limit);
}

void lav_standard_hex(LavBuf *out, const char *before, LavStr bytes, const char *after) {
    static const char digits[] = "0123456789abcdef";
    lav_buf_puts(out, before);
    for (size_t i = 0; i < bytes.length; i++) {
        lav_buf_putc(out, digits[(unsigned char)bytes.data[i] >> 4]);
        lav_buf_putc(out, digits[bytes.data[i] & 15]);
    }
    lav_buf_puts(out, after);
}

static void write_exact_type(LavBuf *out, LavDomain domain) {
    int digits = domain.whole + domain.scale;
    lav_buf_printf(out, "DECIMAL(%d, %d)", digits ? digits : 1, domain.scale);
}

static void write_cast_start(LavBuf *out, LavDomain domain, LavValue value) {
    char room[LAV_DOMAIN_ROOM];
    lav_buf_puts(out, "CAST('");
    lav_buf_add(out, lav_domain_numeral(domain, value, room));
    lav_buf_puts(out, "' AS ");
}

static void write_number(LavBuf *out, LavDomain domain, LavValue value) {
    char room[LAV_DOMAIN_ROOM];
    if (domain.kind == LAV_DOMAIN_REAL) {
        write_cast_start(out, domain, value);
        lav_buf_puts(out, "DOUBLE PRECISION)");
    } else {
        lav_buf_add(out, lav_domain_numeral(domain, value, room));
    }
}

bool lav_standard_literal(LavBuf *out, LavValue value) {
    if (value.kind == LAV_VALUE_TEXT) return false;
    LavDomain domain = lav_domain_of_value(value);
    if (domain.kind == LAV_DOMAIN_BYTES) return false;
    if (domain.kind == LAV_DOMAIN_NULL) {
        lav_buf_puts(out, "NULL");
    } else {
        write_number(out, domain, value);
    }
    return true;
}

void lav_dialect_type(LavBuf *out, const LavDialect *dialect, LavDomain domain) {
    const LavSqlTypes *typing = dialect->typing;
    switch (domain.kind) {
    case LAV_DOMAIN_EXACT: typing->most_digits ? write_exact_type(out, domain) : lav_buf_puts(out, "NUMERIC"); break;
    case LAV_DOMAIN_REAL: lav_buf_puts(out, "DOUBLE PRECISION"); break;
    case LAV_DOMAIN_TEXT: lav_buf_puts(out, typing->text); break;
    case LAV_DOMAIN_BYTES: lav_buf_puts(out, typing->bytes); break;
    case LAV_DOMAIN_DATE: lav_buf_puts(out, "DATE"); break;
    case LAV_DOMAIN_DATE_TIME: lav_buf_puts(out, typing->date_time); break;
    default: lav_buf_puts(out, "BIGINT");
    }
}

/* Its type is spelt out, since engines work out that of a bare numeral in ways that may round. */
static void write_exact(LavBuf *out, const LavDialect *dialect, LavDomain domain, LavValue value) {
    if (!dialect->typing->most_digits) {
        write_number(out, domain, value);
        return;
    }
    write_cast_start(out, domain, value);
    lav_dialect_type(out, dialect, domain);
    lav_buf_putc(out, ')');
}

static void write_moment(LavBuf *out, LavDomain domain, LavStr text) {
    size_t start = out->length;
    if (domain.odd && text.length) text.length--; /* the Z */
    lav_buf_quote(out, text, '\'');
    size_t between = start + strlen("'2020-03-01");
    if (domain.kind == LAV_DOMAIN_DATE_TIME && between < out->length && out->data[between] == 'T')
        out->data[between] = ' ';
}

void lav_dialect_constant(LavBuf *out, const LavDialect *dialect, LavDomain domain, LavValue value) {
    if (value.kind == LAV_VALUE_NULL) {
        lav_buf_puts(out, "CAST(NULL AS ");
        lav_dialect_type(out, dialect, domain);
        lav_buf_putc(out, ')');
        return;
    }
    switch (domain.kind) {
    case LAV_DOMAIN_EXACT: write_exact(out, dialect, domain, value); break;
    case LAV_DOMAIN_REAL: write_number(out, domain, value); break;
    case LAV_DOMAIN_DATE:
    case LAV_DOMAIN_DATE_TIME:
        lav_buf_puts(out, domain.kind == LAV_DOMAIN_DATE ? "DATE " : "TIMESTAMP ");
        write_moment(out, domain, value.bytes);
        break;
    default: dialect->literal(out, value);
    }
}
