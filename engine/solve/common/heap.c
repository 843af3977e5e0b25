#include "solve/common/heap.h"

#include "support/memory.h"

#include <assert.h>

void heap_push(Heap *heap, HeapEntry entry) {
    RESERVE(heap->items, heap->capacity, heap->count + 1);
    size_t place = heap->count++;
    for (; place > 0 && heap_precedes(entry, heap->items[(place - 1) / 2]); place = (place - 1) / 2)
        heap->items[place] = heap->items[(place - 1) / 2];
    heap->items[place] = entry;
}

HeapEntry heap_pop(Heap *heap) {
    assert(heap->count > 0);
    HeapEntry top = heap->items[0], last = heap->items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && heap_precedes(heap->items[child + 1], heap->items[child]);
        if (!heap_precedes(heap->items[child], last))
            break;
        heap->items[place] = heap->items[child];
    }
    heap->items[place] = last;
    return top;
}
