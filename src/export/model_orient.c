#include "export/model.h"

#include "base/partition.h"

typedef struct {
    Model *model;
    Partition parts;
    HashTable known;
    Sets edges;
    Indices waiting; /* for an edge, 2 * the face that awaits a partner there + its direction */
    Indices leaders;
    Doubles volumes; /* six times that of each part, under its leader */
    Memberships memberships;
    Sets members; /* the faces of each part, under its leader */
} Orienter;

static bool join_faces(Orienter *orienter, bool *closed) {
    const Sets *faces = &orienter->model->faces;
    TRY(partition_reset(&orienter->parts, sets_count(faces)));
    long unpaired = 0;
    for (uint32_t face = 0; face < sets_count(faces); face++) {
        const Span corners = sets_get(faces, face);
        for (size_t i = 0; i < corners.count; i++) {
            const uint32_t a = corners.items[i], b = corners.items[(i + 1) % corners.count];
            uint32_t edge = 0;
            TRY(intern(&orienter->known, &orienter->edges,
                       (Span){(uint32_t[]){MIN(a, b), MAX(a, b)}, 2}, &edge));
            TRY(edge < orienter->waiting.count || PUSH(&orienter->waiting, NO_INDEX));
            uint32_t *waiting = &orienter->waiting.items[edge];
            if (*waiting != NO_INDEX)
                partition_join(&orienter->parts, face, *waiting / 2, *waiting % 2 == (a < b));
            unpaired += *waiting == NO_INDEX ? 1 : -1;
            *waiting = *waiting == NO_INDEX ? 2 * face + (a < b) : NO_INDEX;
        }
    }
    *closed = unpaired == 0;
    return true;
}

/* Over a face's fan as seen from `point`: six times the signed volume, and the solid angle. */
static void sum_face(const Model *model, uint32_t face, const double *point, double *volume,
                     double *angle) {
    const Span corners = sets_get(&model->faces, face);
    for (size_t i = 2; i < corners.count; i++) {
        double a[3], b[3], c[3], cross[3];
        vector_subtract(a, model_position(model, corners.items[0]), point, 3);
        vector_subtract(b, model_position(model, corners.items[i - 1]), point, 3);
        vector_subtract(c, model_position(model, corners.items[i]), point, 3);
        const double lengths =
            vector_normalize(a, 3) * vector_normalize(b, 3) * vector_normalize(c, 3);
        vector_cross(cross, b, c);
        *volume += vector_dot(a, cross, 3) * lengths;
        *angle += 2 * atan2(vector_dot(a, cross, 3),
                            1 + vector_dot(a, b, 3) + vector_dot(b, c, 3) + vector_dot(c, a, 3));
    }
}

static void reverse_part(Orienter *orienter, uint32_t leader, bool only_flipped) {
    const Span faces = sets_get(&orienter->members, leader);
    Sets *all = &orienter->model->faces;
    for (size_t i = 0; i < faces.count; i++) {
        if (only_flipped && !partition_find(&orienter->parts, faces.items[i]).flipped)
            continue;
        /* The first corner stays, so that the fan stays the same. */
        uint32_t *low = all->members.items + sets_start(all, faces.items[i]) + 1,
                 *high = all->members.items + all->ends.items[faces.items[i]] - 1;
        for (; low < high; low++, high--)
            SWAP(uint32_t, *low, *high);
    }
}

static double sum_part(const Orienter *orienter, uint32_t leader, const double *point,
                       double *angle) {
    const Span faces = sets_get(&orienter->members, leader);
    double volume = 0;
    for (size_t i = 0; i < faces.count; i++)
        sum_face(orienter->model, faces.items[i], point, &volume, angle);
    return volume;
}

/* Whether corners from all over one part lie inside another. */
static bool lies_within(const Orienter *orienter, uint32_t inner, uint32_t outer) {
    const Span faces = sets_get(&orienter->members, inner);
    for (size_t i = 0; i < faces.count; i += 1 + faces.count / 16) {
        double angle = 0;
        sum_part(orienter, outer,
                 model_position(orienter->model,
                                sets_get(&orienter->model->faces, faces.items[i]).items[0]),
                 &angle);
        if (fabs(angle) < 3 * M_PI)
            return false;
    }
    return true;
}

static bool turn_parts(Orienter *orienter, bool closed) {
    const Model *model = orienter->model;
    const size_t count = sets_count(&model->faces);
    TRY(RESIZE(&orienter->memberships, count) && FILL(&orienter->volumes, count, 0));
    for (uint32_t face = 0; face < count; face++)
        orienter->memberships.items[face] =
            (Membership){partition_find(&orienter->parts, face).next, face};
    TRY(sets_group(&orienter->members, &orienter->memberships, count));
    const Ball ball = cloud_ball((Cloud){model->positions.items, model->vertex_colors.count, 3, 3});
    Indices *leaders = &orienter->leaders;
    for (uint32_t leader = 0; leader < count; leader++) {
        reverse_part(orienter, leader, true);
        orienter->volumes.items[leader] = sum_part(orienter, leader, ball.center, &(double){0});
        TRY(!sets_get(&orienter->members, leader).count || PUSH(leaders, leader));
    }
    /* A part inside an odd number of others is a cavity. Hundreds of parts are shrunk cells. */
    for (size_t i = 0; i < leaders->count; i++) {
        const double volume = orienter->volumes.items[leaders->items[i]];
        bool cavity = false;
        for (size_t k = 0; k < leaders->count && closed && leaders->count < 100; k++)
            cavity ^= fabs(orienter->volumes.items[leaders->items[k]]) > 1.001 * fabs(volume) &&
                      lies_within(orienter, leaders->items[i], leaders->items[k]);
        if ((volume < 0) != cavity)
            reverse_part(orienter, leaders->items[i], false);
    }
    return true;
}

bool model_orient(Model *model, bool *closed) {
    Orienter orienter = {.model = model};
    const bool ok = join_faces(&orienter, closed) && turn_parts(&orienter, *closed);
    RELEASE(&orienter.parts);
    hash_table_free(&orienter.known);
    sets_free(&orienter.edges);
    RELEASE(&orienter.waiting);
    RELEASE(&orienter.leaders);
    RELEASE(&orienter.volumes);
    RELEASE(&orienter.memberships);
    sets_free(&orienter.members);
    return ok;
}
