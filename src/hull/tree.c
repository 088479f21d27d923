#include "hull/tree.h"

enum { LEAF_SIZE = 24 };

typedef struct {
    size_t index;
    size_t start, end; /* its run of `order` */
} Branch;

static bool is_leaf(Branch node) {
    return node.end - node.start <= LEAF_SIZE;
}

static Branch child(Branch node, int which) {
    const size_t middle = (node.start + node.end) / 2;
    if (which == 0)
        return (Branch){2 * node.index + 1, node.start, middle};
    return (Branch){2 * node.index + 2, middle, node.end};
}

static Interval *box_of(const Tree *tree, Branch node) {
    return tree->boxes.items + node.index * (size_t)tree->cloud.dimension;
}

static double coordinate(const Tree *tree, ptrdiff_t place, int axis) {
    return cloud_point(tree->cloud, tree->order.items[place])[axis];
}

/* Puts the lower half of a node's points first, by Hoare's selection. */
static void split_at_median(Tree *tree, Branch node, int axis) {
    const ptrdiff_t middle = (ptrdiff_t)child(node, 1).start;
    ptrdiff_t low = (ptrdiff_t)node.start, high = (ptrdiff_t)node.end - 1;
    for (size_t round = 0; low < high; round++) {
        const ptrdiff_t sample = low + (ptrdiff_t)(generic_fraction(round) * (double)(high - low));
        const double pivot = coordinate(tree, sample, axis);
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (coordinate(tree, left, axis) < pivot)
                left++;
            while (coordinate(tree, right, axis) > pivot)
                right--;
            if (left <= right) {
                SWAP(uint32_t, tree->order.items[left], tree->order.items[right]);
                left++;
                right--;
            }
        }
        if (right < middle)
            low = left;
        if (middle < left)
            high = right;
    }
}

static void build_node(Tree *tree, Branch node) {
    Interval *box = box_of(tree, node);
    int widest = 0;
    for (int axis = 0; axis < tree->cloud.dimension; axis++) {
        box[axis] = EMPTY_INTERVAL;
        for (size_t place = node.start; place < node.end; place++)
            interval_include(&box[axis], coordinate(tree, (ptrdiff_t)place, axis));
        if (box[axis].high - box[axis].low > box[widest].high - box[widest].low)
            widest = axis;
    }
    if (is_leaf(node))
        return;
    split_at_median(tree, node, widest);
    build_node(tree, child(node, 0));
    build_node(tree, child(node, 1));
}

bool tree_build(Tree *tree, Cloud cloud) {
    tree->cloud = cloud;
    const size_t nodes = 1 + 4 * cloud.count / LEAF_SIZE;
    TRY(RESIZE(&tree->order, cloud.count) && RESIZE(&tree->boxes, nodes * (size_t)cloud.dimension));
    for (uint32_t i = 0; i < cloud.count; i++)
        tree->order.items[i] = i;
    build_node(tree, (Branch){.end = cloud.count});
    return true;
}

void tree_free(Tree *tree) {
    RELEASE(&tree->order);
    RELEASE(&tree->boxes);
}

static bool reaches_above(const Tree *tree, Branch node, const Form *plane) {
    const Interval *box = box_of(tree, node);
    double highest = plane->offset;
    for (int axis = 0; axis < tree->cloud.dimension; axis++)
        highest += MAX(plane->slope[axis] * box[axis].low, plane->slope[axis] * box[axis].high);
    return highest > 0;
}

static double squared_distance(const Tree *tree, Branch node, const double *point) {
    const Interval *box = box_of(tree, node);
    double sum = 0;
    for (int axis = 0; axis < tree->cloud.dimension; axis++) {
        const double gap = point[axis] - CLAMP(point[axis], box[axis].low, box[axis].high);
        sum += gap * gap;
    }
    return sum;
}

static void search_node(const Tree *tree, Branch node, TreeSearch *search) {
    if (!reaches_above(tree, node, &search->plane))
        return;
    if (is_leaf(node)) {
        for (size_t place = node.start; place < node.end; place++) {
            const uint32_t point = tree->order.items[place];
            if (form_value(&search->plane, cloud_point(tree->cloud, point), tree->cloud.dimension) >
                0)
                search->visit(search, point);
        }
        return;
    }
    const int nearer = search->start && squared_distance(tree, child(node, 1), search->start) <
                                            squared_distance(tree, child(node, 0), search->start);
    search_node(tree, child(node, nearer), search);
    search_node(tree, child(node, !nearer), search);
}

void tree_search(const Tree *tree, TreeSearch *search) {
    search_node(tree, (Branch){.end = tree->cloud.count}, search);
}
