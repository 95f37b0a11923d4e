/* Times a MinHash signature of the lines of a file: signature FILE [portable]. For each line of standard input, it
 * prints the milliseconds from the lines in memory to their signature. */
#include "base/file.h"
#include "base/map.h"
#include "clock.h"
#include "sketch/minhash.h"

typedef LAV_VEC(LavStr) Lines;

static void sign(const LavMinHasher *hasher, Lines lines, uint32_t *signature) {
    uint64_t hashes[256];
    lav_minhash_clear(signature, hasher->size);
    for (size_t done = 0; done < lines.count;) {
        size_t count = 0;
        while (count < LAV_COUNT(hashes) && done < lines.count) hashes[count++] = lav_hash(0, lines.items[done++]);
        lav_minhash_add(hasher, signature, hashes, count);
    }
}

int main(int argc, char **argv) {
    LavArena *arena = lav_arena_new();
    LavMinHasher hasher;
    LavStr text;
    if (argc < 2 || !arena || lav_file_read(arena, argv[1], &text, NULL) != LAV_OK) {
        fputs("usage: signature FILE [portable]\n", stderr);
        lav_arena_free(arena);
        return 2;
    }
    Lines lines = {0};
    for (const char *start = text.data, *end; (end = strchr(start, '\n')); start = end + 1)
        LAV_PUSH(arena, &lines, (LavStr){start, (size_t)(end - start)});
    bool is_ready = lav_minhasher_init(arena, LAV_MINHASH_SIZE, 0, &hasher) && !lav_arena_failed(arena);
    hasher.vectorised &= argc == 2;
    for (char line[16]; is_ready && fgets(line, sizeof line, stdin);) {
        uint32_t signature[LAV_MINHASH_SIZE];
        double start = milliseconds();
        sign(&hasher, lines, signature);
        printf("%.4f\n", milliseconds() - start);
        fflush(stdout);
    }
    lav_arena_free(arena);
    return !is_ready;
}
