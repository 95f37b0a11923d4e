#include "source/text/evidence.h"

#include "source/text/utf8.h"

/* Characters of Windows-1252. */
#define AFTER_WORDS "\x85\x91\x92\x93\x94\x96\x97\x99\xA0\xAB\xAE\xBB" /* … ‘ ’ “ ” – — ™ no-break space « ® » */
#define WITHIN_WORDS                                                                                                   \
    "\x85\x91\x92\x95\x96\x97\x99\xA0\xAD\xAE\xB0\xB2\xB4\xB5\xB7\xBA\xD7" /* … ‘ ’ • – — ™ ® ° ² ´ µ · º × */
#define NEVER_BY_LETTERS "\x82\x83\x87\x88\x89\x98\xA4\xA8\xAC\xAF\xB8" /* ‚ ƒ ‡ ˆ ‰ ˜ ¤ ¨ ¬ ¯ ¸ */
#define LOW_CAPITALS "\x8A\x8C\x8E\x9F"                                 /* Š Œ Ž Ÿ */
#define LOW_LETTERS LOW_CAPITALS "\x9A\x9C\x9E"                         /* and š œ ž */
#define UNASSIGNED "\x81\x8D\x8F\x90\x9D"

static void note(LavClue *clue, LavStr bytes) {
    if (!clue->count++) clue->first = bytes;
}

static bool is_high(char c) {
    return c & 0x80;
}

static bool is_letter(char c) {
    return ((unsigned char)c >= 0xC0 && !lav_ascii_is_one_of(c, "\xD7\xF7")) || lav_ascii_is_one_of(c, LOW_LETTERS);
}

/* One that no word ends in. */
static bool is_sign(char c) {
    return !is_letter(c) && !lav_ascii_is_one_of(c, AFTER_WORDS WITHIN_WORDS);
}

/* The ends of „groß“ and « café » are valid UTF-8. What starts with Â, Ã, Ä or Å is too common there to be chance. */
static bool may_be_chance(LavStr character) {
    if (character.data[0] == '\xDF') return true; /* as in Fuß², which would be N'Ko */
    for (size_t i = 1; i < character.length; i++)
        if (!lav_ascii_is_one_of(character.data[i], AFTER_WORDS)) return false;
    return (unsigned char)character.data[0] > 0xC5;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* JOSÉ’S and NESTLÉ® are valid UTF-8 too, but only accents and Greek (0xCC to 0xCF) follow Latin capitals there. */
static bool ends_capitals_by_chance(LavLastBytes before, LavStr run) {
    unsigned char lead = (unsigned char)run.data[0];
    return run.length == 2 && lead < 0xDF && (lead < 0xCC || lead > 0xCF) && may_be_chance(run) &&
           is_capital(before.second_last) && is_capital(before.last);
}

static void weigh_as_utf8(LavEncodingClues *evidence, LavLastBytes before, LavStr run) {
    if (ends_capitals_by_chance(before, run)) note(&evidence->unlikely, run);
    while (run.length) {
        size_t length = lav_utf8_sequence(run);
        LavStr bytes = lav_take(&run, length ? length : 1);
        if (!length || !may_be_chance(bytes)) note(length ? &evidence->utf8 : &evidence->stray, bytes);
    }
}

/* The letters of DOS, the Mac and Central Europe come out as signs, or as capitals amid a word. */
static bool is_misplaced(char c, char before, char after) {
    bool follows = lav_ascii_is_letter(before), precedes = lav_ascii_is_letter(after);
    if (lav_ascii_is_one_of(c, UNASSIGNED)) return true;
    if (lav_ascii_is_one_of(c, LOW_CAPITALS)) return follows && (before >= 'a' || (precedes && after >= 'a'));
    if (lav_ascii_is_one_of(c, NEVER_BY_LETTERS)) return follows || precedes;
    return follows && precedes && !is_letter(c) && !lav_ascii_is_one_of(c, WITHIN_WORDS);
}

/* Other scripts come out as whole words of accented letters. */
static bool is_foreign(LavStr run, char before, char after) {
    size_t letters = 0;
    for (size_t i = 0; i < run.length; i++) {
        if (is_misplaced(run.data[i], before, after)) return true;
        if (i && is_letter(run.data[i - 1]) && is_sign(run.data[i])) return true;
        letters += is_letter(run.data[i]);
    }
    return letters > (lav_ascii_is_letter(before) || lav_ascii_is_letter(after) ? 3 : 1);
}

LavEncodingClues lav_gather_evidence(LavStr bytes, LavLastBytes before) {
    LavEncodingClues evidence = {0};
    for (;;) {
        LavStr ascii = lav_take(&bytes, lav_ascii_span(bytes)), run = lav_take_while(&bytes, is_high);
        if (!run.length) return evidence;
        before = lav_last_bytes(before, ascii);
        weigh_as_utf8(&evidence, before, run);
        if (is_foreign(run, before.last, (char)(bytes.length ? bytes.data[0] : ' '))) {
            note(&evidence.foreign, run);
        } else {
            evidence.western_runs++;
        }
        before = lav_last_bytes(before, run);
    }
}
