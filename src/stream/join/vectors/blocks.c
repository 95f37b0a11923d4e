/* The vectors of a partition's cells, in blocks. A cell's inner records are those that it stores. Its outer ones only
 * visit: all that do in one batch are held against each block while that is in the cache. */
#include "base/heap.h"
#include "stream/join/index.h"
#include "stream/join/vectors/point.h"
#include "stream/join/vectors/tile.h"

typedef struct {
    LavJoinRecord *record; /* NULL if the handle is free */
    uint32_t cell, position;
} Member;

/* Here and below, all lists are on the heap. */
typedef struct {
    LAV_VEC(uint32_t) handles; /* by position */
    LAV_VEC(float) blocks;
    LAV_VEC(uint32_t) visitors; /* among the arrivals */
} Cell;

typedef struct {
    LavJoinIndex index; /* first, so that a pointer to it is one to the whole */
    LavTileKernel *kernel;
    size_t dimensions;
    LAV_VEC(Member) members; /* by handle */
    Cell cells[LAV_MOST_CELLS];

    const LavJoinOrder *arrivals;
    LAV_VEC(float) points, bounds; /* of those */
    LAV_VEC(uint16_t) visited;
    LAV_VEC(LavTile) tiles; /* of one cell's visitors */
} Blocks;

/* The first number of the point at `position`. The others are LAV_TILE_LANES apart. */
static float *lane_at(const Blocks *b, const Cell *cell, size_t position) {
    size_t lane = position % LAV_TILE_LANES;
    return cell->blocks.items + (position - lane) * b->dimensions + lane;
}

/* A new block's lanes all start as its first point, so an empty one never keeps a tile going by itself. */
static bool store(Blocks *b, const LavJoinOrder *order, const float *point) {
    Cell *cell = &b->cells[order->cell];
    size_t position = cell->handles.count, lanes = position % LAV_TILE_LANES ? 1 : LAV_TILE_LANES;
    if (order->handle == b->members.count && !LAV_HEAP_PUSH(&b->members, (Member){0})) return false;
    if (lanes > 1 && !LAV_HEAP_RESERVE(&cell->blocks, LAV_TILE_LANES * b->dimensions)) return false;
    if (lanes > 1) cell->blocks.count += LAV_TILE_LANES * b->dimensions;
    float *numbers = lane_at(b, cell, position);
    for (size_t i = 0; i < b->dimensions; i++)
        for (size_t lane = 0; lane < lanes; lane++) numbers[i * LAV_TILE_LANES + lane] = point[i];
    Member *member = &b->members.items[order->handle];
    *member = (Member){lav_record_copy(order->record), order->cell, (uint32_t)position};
    return member->record && LAV_HEAP_PUSH(&cell->handles, order->handle);
}

/* Gives back the room of a cell that has shrunk. Failing to is harmless. */
static void trim(Cell *cell) {
    size_t capacity = 2 * cell->blocks.count + 1;
    float *fitting =
        2 * capacity < cell->blocks.capacity ? realloc(cell->blocks.items, capacity * sizeof *fitting) : NULL;
    if (fitting) cell->blocks.items = fitting, cell->blocks.capacity = capacity;
}

/* The cell's last member takes its place. */
static void forget(LavJoinIndex *index, uint32_t handle) {
    Blocks *b = (Blocks *)index;
    Member *member = &b->members.items[handle];
    Cell *cell = &b->cells[member->cell];
    size_t last = --cell->handles.count;
    float *to = lane_at(b, cell, member->position), *from = lane_at(b, cell, last);
    for (size_t i = 0; i < b->dimensions; i++) to[i * LAV_TILE_LANES] = from[i * LAV_TILE_LANES];
    uint32_t moved = cell->handles.items[member->position] = cell->handles.items[last];
    b->members.items[moved].position = member->position;
    free(member->record);
    member->record = NULL;
    if (last % LAV_TILE_LANES) return;
    cell->blocks.count -= LAV_TILE_LANES * b->dimensions;
    trim(cell);
}

/* The last tile is filled up with a point that nothing is near. */
static bool lay_tiles(Blocks *b, const Cell *cell) {
    b->tiles.count = 0;
    for (size_t first = 0; first < cell->visitors.count; first += LAV_TILE_POINTS) {
        LavTile tile;
        for (size_t i = 0; i < LAV_TILE_POINTS; i++) {
            bool is_real = first + i < cell->visitors.count;
            size_t visitor = cell->visitors.items[is_real ? first + i : first];
            tile.points[i] = b->points.items + visitor * b->dimensions;
            tile.bounds[i] = is_real ? b->bounds.items[visitor] : -1;
        }
        if (!LAV_HEAP_PUSH(&b->tiles, tile)) return false;
    }
    return true;
}

static bool verify(const Blocks *b, uint32_t handle, uint32_t visitor, LavJoinYield yield) {
    const Member *member = &b->members.items[handle];
    const LavJoinRecord *record = b->arrivals[visitor].record;
    double score;
    if (!lav_rule_admits(b->index.rule, member->record, record)) return true;
    yield.work[member->cell] += 2 * b->dimensions;
    return !lav_vectors_pass(b->index.rule, member->record, record, &score) ||
           lav_pairs_add(yield.pairs, member->record, record, score);
}

static bool search_cell(Blocks *b, size_t number, LavJoinYield yield) {
    Cell *cell = &b->cells[number];
    if (!lay_tiles(b, cell)) return false;
    uint64_t work = 0;
    for (size_t first = 0; first < cell->handles.count; first += LAV_TILE_LANES) {
        const float *block = lane_at(b, cell, first);
        for (size_t tile = 0; tile < b->tiles.count; tile++) {
            for (uint64_t near = b->kernel(&b->tiles.items[tile], block, b->dimensions, &work); near;
                 near &= near - 1) {
                size_t bit = (size_t)__builtin_ctzll(near), position = first + bit % LAV_TILE_LANES;
                uint32_t visitor = cell->visitors.items[tile * LAV_TILE_POINTS + bit / LAV_TILE_LANES];
                if (position < cell->handles.count && !verify(b, cell->handles.items[position], visitor, yield))
                    return false;
            }
        }
    }
    yield.work[number] += work;
    cell->visitors.count = 0;
    return true;
}

static bool admit(Blocks *b, uint32_t arrival, LavJoinYield yield) {
    const LavJoinOrder *order = &b->arrivals[arrival];
    float *point = b->points.items + arrival * b->dimensions;
    double reach = lav_point_of(b->index.rule, order->record, point);
    b->bounds.items[arrival] = (float)(reach * reach * (1 + lav_sum_error(b->dimensions)) + LAV_UNDERFLOW);
    for (size_t i = 0; i < order->visit_count; i++) {
        Cell *cell = &b->cells[order->visits[i]];
        if (!cell->visitors.count && !LAV_HEAP_PUSH(&b->visited, order->visits[i])) return false;
        if (!LAV_HEAP_PUSH(&cell->visitors, arrival)) return false;
    }
    if (order->handle == LAV_NO_HANDLE) return true;
    yield.work[order->cell] += 8 * b->dimensions;
    return store(b, order, point);
}

/* All are stored before any is compared. The rule then admits each pair of them one way round. */
static bool receive(LavJoinIndex *index, const LavJoinOrder *arrivals, size_t count, LavJoinYield yield) {
    Blocks *b = (Blocks *)index;
    if (!b->dimensions) b->dimensions = arrivals->record->size;
    b->arrivals = arrivals;
    b->visited.count = 0;
    if (!LAV_HEAP_RESERVE(&b->points, count * b->dimensions) || !LAV_HEAP_RESERVE(&b->bounds, count)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (arrivals[i].record->size != b->dimensions || !admit(b, i, yield)) return false;
    LAV_EACH (cell, b->visited)
        if (!search_cell(b, cell, yield)) return false;
    return true;
}

static void free_index(LavJoinIndex *index) {
    Blocks *b = (Blocks *)index;
    LAV_EACH (member, b->members) free(member.record);
    for (Cell *cell = b->cells; cell < b->cells + LAV_MOST_CELLS; cell++) {
        free(cell->handles.items);
        free(cell->blocks.items);
        free(cell->visitors.items);
    }
    free(b->members.items);
    free(b->points.items);
    free(b->bounds.items);
    free(b->visited.items);
    free(b->tiles.items);
    free(b);
}

LavJoinIndex *lav_block_index_new(const LavJoinRule *rule) {
    Blocks *b = lav_calloc(sizeof *b);
    if (!b) return NULL;
    b->index = (LavJoinIndex){receive, forget, free_index, rule};
    b->kernel = lav_best_tile_kernel();
    return &b->index;
}
