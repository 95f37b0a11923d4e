#include "source/natural.h"

#include "base/ascii.h"
#include "term/term.h"

typedef struct {
    LavNatural natural;
    const char *datatype;
    const char *sql_words; /* each followed by a space */
} Type;

static const Type types[] = {
    {LAV_NATURAL_STRING, LAV_XSD "string", "CHAR CHARACTER VARCHAR NCHAR NVARCHAR TEXT CLOB "},
    {LAV_NATURAL_BOOLEAN, LAV_XSD "boolean", "BOOLEAN BOOL "},
    {LAV_NATURAL_INTEGER, LAV_XSD "integer", "INTEGER INT TINYINT SMALLINT MEDIUMINT BIGINT "},
    {LAV_NATURAL_DECIMAL, LAV_XSD "decimal", "NUMERIC DECIMAL DEC "},
    {LAV_NATURAL_DOUBLE, LAV_XSD "double", "FLOAT REAL DOUBLE "},
    {LAV_NATURAL_DATE, LAV_XSD "date", "DATE "},
    {LAV_NATURAL_TIME, LAV_XSD "time", "TIME TIMETZ "},
    {LAV_NATURAL_DATE_TIME, LAV_XSD "dateTime", "TIMESTAMP TIMESTAMPTZ DATETIME "},
    {LAV_NATURAL_BINARY, LAV_XSD "hexBinary", "BINARY VARBINARY BLOB BYTEA "},
};

static LavStr first_word(const char *text) {
    LavStr word = {text, 0};
    while (lav_ascii_is_letter(text[word.length])) word.length++;
    return word;
}

LavNatural lav_natural_of_sql(const char *type) {
    LavStr wanted = first_word(type ? type : "");
    for (size_t i = 0; i < LAV_COUNT(types); i++)
        for (const char *word = types[i].sql_words; *word; word = strchr(word, ' ') + 1)
            if (lav_ascii_equal_in_any_case(first_word(word), wanted)) return types[i].natural;
    return LAV_NATURAL_UNKNOWN;
}

const char *lav_natural_datatype(LavNaturals naturals) {
    if (naturals & (LAV_NATURAL_DECIMAL | LAV_NATURAL_DOUBLE)) naturals &= (LavNaturals)~LAV_NATURAL_INTEGER;
    for (size_t i = 0; i < LAV_COUNT(types); i++)
        if (naturals == types[i].natural) return types[i].datatype;
    return LAV_XSD "string";
}
